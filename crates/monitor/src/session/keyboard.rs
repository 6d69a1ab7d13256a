//! The user's keys, and text to be typed.

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::text::tidy;
use zeddy_basic::typed_text;
use zeddy_basic::zx80;
use zeddy_machine::{Joystick, Keys};

use super::Session;
use crate::keymap;
use crate::world::{Input, Item};
use crate::zx80::keymap as zx80_keys;

/// More than any program's listing, in bytes.
const LONGEST_TEXT: usize = 512 * 1024;

/// Why some text cannot be typed. None of it has been.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TypingError {
    /// A character has no key.
    #[error("{}{cause}", line.map(|line| format!("line {line}, ")).unwrap_or_default())]
    Untypable {
        /// Its line, from 1, if there are several.
        line: Option<usize>,
        /// What it is.
        cause: String,
    },
    /// There is more than a ZX81 could hold.
    #[error("too much text: the limit is {} KB", LONGEST_TEXT / 1024)]
    TooLong,
}

impl Session {
    /// A chord goes down. The editor gets every chord in turn, however fast they come;
    /// a running program sees it for as long as it is held, and at least for a moment.
    pub fn press(&mut self, keys: Keys) {
        if !self.is_held(keys) {
            self.input(Input::Press(keys));
        }
    }

    /// A chord comes up.
    pub fn release(&mut self, keys: Keys) {
        if self.is_held(keys) {
            self.input(Input::Release(keys));
        }
    }

    /// Every chord comes up, as when the window loses the keyboard.
    pub fn release_all(&mut self) {
        let held: Vec<Keys> = self.world.assistant.held_keys.held().collect();
        held.into_iter().for_each(|keys| self.release(keys));
        self.set_joystick(Joystick::NONE);
    }

    /// What is printed on each key, for the firmware that is running.
    pub fn legends(&self) -> &'static [keymap::Legends; 40] {
        match self.firmware().is_zx80() {
            true => &zx80_keys::LEGENDS,
            false => &keymap::LEGENDS,
        }
    }

    fn is_held(&self, keys: Keys) -> bool {
        self.world
            .assistant
            .held_keys
            .held()
            .any(|held| held == keys)
    }

    /// Queues a chord to be held for some frames.
    pub fn hold(&mut self, keys: Keys, frames: u32) {
        self.input(Input::Type(vec![Item::Hold { keys, frames }]));
    }

    /// Queues text for the editor, with its keywords spelled out. A line feed is NEWLINE.
    pub fn type_text(&mut self, text: &str) -> Result<(), TypingError> {
        check(text, self.firmware().is_zx80())?;
        let mut items = Vec::new();
        for line in text.split('\n') {
            items.extend((!line.is_empty()).then(|| Item::Text(line.to_owned())));
            items.push(Item::Code(NEWLINE));
        }
        items.pop();
        self.input(Input::Type(items));
        Ok(())
    }

    /// Queues lines as people copy them from pages and files. Each is entered, but text with no
    /// line end at all is left in the editor.
    ///
    /// A line that is not BASIC is left out, and a line that the editor refuses stops the typing.
    /// Either gives a [`Notice`](crate::Notice).
    pub fn paste(&mut self, text: &str) -> Result<(), TypingError> {
        let text = tidy(text);
        check(&text, self.firmware().is_zx80())?;
        if !text.contains('\n') {
            return self.type_text(&text);
        }
        let lines = text
            .lines()
            .map(|line| Item::Pasted(line.trim().to_owned()));
        self.input(Input::Type(lines.collect()));
        Ok(())
    }

    /// Whether any queued key has yet to be pressed and let go.
    pub fn is_typing(&self) -> bool {
        self.world.assistant.typist.is_busy()
    }

    /// Drops whatever is queued.
    pub fn cancel_typing(&mut self) {
        if self.is_typing() {
            self.input(Input::CancelTyping);
        }
    }
}

fn check(text: &str, is_zx80: bool) -> Result<(), TypingError> {
    if text.len() > LONGEST_TEXT {
        return Err(TypingError::TooLong);
    }
    let is_one_line = !text.trim_end().contains('\n');
    for (line, number) in text.split('\n').zip(1..) {
        check_line(line, is_zx80).map_err(|cause| TypingError::Untypable {
            line: (!is_one_line).then_some(number),
            cause,
        })?;
    }
    Ok(())
}

fn check_line(line: &str, is_zx80: bool) -> Result<(), String> {
    let (codes, has_key): (_, fn(u8) -> bool) = match is_zx80 {
        true => (zx80::typed_text(line), |code| {
            zx80_keys::chord(code).is_some()
        }),
        false => (typed_text(line), |code| keymap::chord(code).is_some()),
    };
    let codes = codes.map_err(|error| error.to_string())?;
    match codes.into_iter().find(|&code| !has_key(code)) {
        Some(code) => Err(format!("no key types code {code}")),
        None => Ok(()),
    }
}
