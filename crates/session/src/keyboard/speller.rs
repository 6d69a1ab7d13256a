//! Lets a user spell keywords out, key by key, on an editor that has a key for each.

use std::collections::VecDeque;

use zeddy_basic::charset::{self, NEWLINE, SPACE};
use zeddy_basic::{keyword, sysvar};
use zeddy_machine::{Key, Keys};

use crate::basic::{self, Context};
use crate::keymap::LEGENDS;
use crate::state::{Input, Item};
use crate::{Session, SessionState, keys_for_char};

/// Keys typed ahead wait this long for the editor to return, and then go to the program.
const TYPE_AHEAD_FRAMES: u32 = 50;

/// Turns the letters of a keyword into the keyword, in the editor's own line.
///
/// A statement appears at its first letter, and is changed if the next letters are another's.
/// Any other keyword replaces its letters when the word ends.
#[derive(Clone, Debug, Default)]
pub struct Speller {
    waiting: VecDeque<Keys>,
    /// The letters of the statement that is being spelled.
    letters: String,
}

impl Speller {
    /// Takes a chord that is meant for the editor, and returns whether it has. A ZX80's editor is left
    /// as it is.
    pub fn take(&mut self, keys: Keys, session: &Session) -> bool {
        let is_for_editor = session.now().activity().is_editor() || !self.waiting.is_empty();
        let is_taken =
            is_for_editor && keys != Key::SHIFT.into() && !session.now().firmware.is_zx80();
        self.waiting.extend(is_taken.then_some(keys));
        is_taken
    }

    /// Types the next chord if the editor is ready for it. It is to be called every frame or so.
    pub fn proceed(&mut self, session: &mut Session) {
        let status = &session.now().automation.status;
        if !status.activity.is_editor() && status.frames >= TYPE_AHEAD_FRAMES {
            for keys in self.waiting.drain(..) {
                session.timeline.input(Input::Type(vec![Item::Tap(keys)]));
            }
        }
        while session.now().is_ready()
            && let Some(keys) = self.waiting.pop_front()
        {
            let items = self.items(keys, session);
            session.timeline.input(Input::Type(items));
        }
    }

    fn items(&mut self, keys: Keys, session: &Session) -> Vec<Item> {
        let machine = session.machine();
        let before = basic::before_cursor(machine).unwrap_or_default();
        let letters = std::mem::take(&mut self.letters);
        let code = (0..=NEWLINE).find(|&code| chord(code) == Some(keys));
        let code = match code {
            // At the F and G cursors, keys do not type their letters.
            Some(code) if machine.peek(sysvar::MODE) == 0 => code,
            _ => return vec![Item::Stroke(keys)],
        };
        let last = before.last().copied();
        let shown = last.filter(|&last| keyword::is_statement(last));
        let spelled = format!("{letters}{}", charset::to_char(code));
        match (basic::context(machine), shown) {
            (Context::Statement, _) if is_letter(code) => {
                let statement = self.complete(spelled, usual_statement(keys));
                vec![statement.map_or(Item::Stroke(keys), Item::Code)]
            }
            (_, Some(_)) if letters == "GO" && code == SPACE => {
                self.letters = letters;
                Vec::new()
            }
            (_, Some(shown)) if !letters.is_empty() => match self.complete(spelled, Some(shown)) {
                Some(statement) if statement == shown => Vec::new(),
                Some(statement) => vec![rubout(), Item::Code(statement)],
                None => in_expression(before, code),
            },
            (Context::Text, None) => vec![Item::Stroke(keys)],
            _ => in_expression(before, code),
        }
    }

    /// The statement that begins with some letters: the likeliest, if that does.
    fn complete(&mut self, letters: String, likeliest: Option<u8>) -> Option<u8> {
        let begins_so = |&code: &u8| spelling(code).starts_with(&letters);
        let statement = likeliest.into_iter().chain(statements()).find(begins_so)?;
        if spelling(statement) != letters {
            self.letters = letters;
        }
        Some(statement)
    }
}

impl SessionState {
    /// The statement that the user seems to be spelling out at the K cursor, where its first letter
    /// has already given a whole keyword: PRINT, if the line begins with `PRINT RINT`.
    pub fn statement_spelled_out(&self) -> Option<&'static str> {
        if !self.activity().is_editor() || self.firmware.is_zx80() {
            return None;
        }
        let before = basic::before_cursor(&self.machine)?;
        let (&given, after) = basic::without_line_number(before).split_first()?;
        let rest = after.split(|&code| !is_letter(code)).next()?;
        let given = keyword::spelling(given)?;
        let key = LEGENDS.iter().find(|key| key.keyword == given)?;
        let word = format!("{}{}", key.plain, charset::to_text(rest));
        // One letter is not enough to go by: `INPUT F` is meant, and is not IF spelled out.
        statements()
            .map(spelling)
            .find(|it| *it == word && rest.len() > 1)
    }
}

/// What types a character after a statement has begun.
fn in_expression(before: &[u8], code: u8) -> Vec<Item> {
    let symbol = [before.last().copied().unwrap_or(SPACE), code];
    let (earlier, word) = split_word(before);
    let (mut replaced, keyword, rest) = if is_letter(code) {
        return vec![Item::Code(code)];
    } else if let Some(pair) = operator(&symbol) {
        (1, pair, None)
    } else if let Some(function) = operator(&[word, &[code]].concat()) {
        (word.len(), function, None)
    } else if let Some(keyword) = operator(word)
        && !ends_in_name(earlier)
    {
        (word.len(), keyword, (code != SPACE).then_some(code))
    } else {
        // A keyword brings its own space.
        let is_needless = code == SPACE && keyword::spelling(symbol[0]).is_some();
        return Vec::from_iter((!is_needless).then_some(Item::Code(code)));
    };
    replaced += usize::from(before[..before.len() - replaced].ends_with(&[SPACE]));
    let typed = [keyword].into_iter().chain(rest).map(Item::Code);
    std::iter::repeat_n(rubout(), replaced)
        .chain(typed)
        .collect()
}

/// The keyword that some characters spell, unless it is a statement.
fn operator(codes: &[u8]) -> Option<u8> {
    let is_plain = codes.iter().all(|&code| keyword::spelling(code).is_none());
    keyword::code(&charset::to_text(codes))
        .filter(|&code| is_plain && !keyword::is_statement(code) && code != keyword::QUOTE_IMAGE)
}

/// Some codes without the letters that they end in, and those letters.
fn split_word(codes: &[u8]) -> (&[u8], &[u8]) {
    let letters = codes.iter().rev().take_while(|&&code| is_letter(code));
    codes.split_at(codes.len() - letters.count())
}

/// Whether some codes end in digits that belong to a name, as in `A1`.
fn ends_in_name(codes: &[u8]) -> bool {
    let is_digit = |code: &&u8| charset::to_char(**code).is_ascii_digit();
    let before_digits = codes.iter().rfind(|code| !is_digit(code));
    before_digits.is_some_and(|&code| is_letter(code))
}

fn is_letter(code: u8) -> bool {
    code < charset::INVERSE && charset::to_char(code).is_ascii_alphabetic()
}

fn chord(code: u8) -> Option<Keys> {
    match code {
        NEWLINE => keys_for_char('\n'),
        _ => keys_for_char(charset::glyph(code)?.character),
    }
}

fn statements() -> impl Iterator<Item = u8> {
    (0..=u8::MAX).filter(|&code| keyword::is_statement(code))
}

fn spelling(statement: u8) -> &'static str {
    keyword::spelling(statement).unwrap_or_default()
}

/// The statement that a key gives by itself.
fn usual_statement(keys: Keys) -> Option<u8> {
    let place = Key::ALL.iter().position(|&key| keys == key.into())?;
    keyword::code(LEGENDS[place].keyword)
}

fn rubout() -> Item {
    Item::Stroke(keys_for_char('0').unwrap_or_default().with(Key::SHIFT))
}
