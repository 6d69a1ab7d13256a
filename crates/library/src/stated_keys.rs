//! Reads the keys that a game's own instructions name, as in `O LEFT, P RIGHT` or `LEFT: 5`.

use std::collections::BTreeMap;

use zeddy_basic::charset;
use zeddy_machine::Key;
use zeddy_session::Control::{self, A, Down, Left, Right, Start, Up};

const CONTROLS: [(&str, Control); 8] = [
    ("LEFT", Left),
    ("RIGHT", Right),
    ("UP", Up),
    ("FORWARD", Up),
    ("DOWN", Down),
    ("FIRE", A),
    ("JUMP", A),
    ("START", Start),
];
/// Words that may stand between a key and what it does.
const FILLERS: [&str; 7] = ["KEY", "MOVE", "TURN", "GO", "TO", "FOR", "IS"];
/// What may stand between words, and the most characters of it.
const PUNCTUATION: &str = " \"=:.-()";
const WIDEST_GAP: usize = 12;
/// One list of keys is no longer than this many characters each way from its first pair.
const REACH: usize = 160;

#[derive(Clone, Copy)]
enum Word {
    Key(Key),
    Control(Control),
    /// Anything that parts a key from a control.
    Other,
}

/// A control, its key and where in memory it is named.
type Naming = (Control, Key, usize);

/// The keys of the first list that has two opposite directions. `codes` may be all of a program.
pub(crate) fn stated_keys(codes: &[u8]) -> BTreeMap<Control, Key> {
    let (mut key_first, mut key_last) = (Vec::new(), Vec::new());
    for pair in words(codes).array_windows() {
        match *pair {
            [(Word::Key(key), _), (Word::Control(control), at)] => {
                key_first.push((control, key, at))
            }
            [(Word::Control(control), at), (Word::Key(key), _)] => {
                key_last.push((control, key, at))
            }
            _ => {}
        }
    }
    // `O LEFT P RIGHT Q UP` can also be read as `LEFT P`, `RIGHT Q`, but that gives fewer keys.
    let [first, last] = [key_first, key_last].map(|it| list(&it));
    match first.len().cmp(&last.len()) {
        std::cmp::Ordering::Greater => first,
        std::cmp::Ordering::Less => last,
        std::cmp::Ordering::Equal => BTreeMap::new(),
    }
}

fn list(namings: &[Naming]) -> BTreeMap<Control, Key> {
    let around = |(place, &(.., middle)): (usize, &Naming)| {
        let start = namings[..place].partition_point(|it| it.2 + REACH < middle);
        let mut keys = BTreeMap::new();
        for &(control, key, _) in namings[start..]
            .iter()
            .take_while(|it| it.2 <= middle + REACH)
        {
            let is_free = !keys.values().any(|&taken| taken == key);
            let is_rival = is_free && *keys.entry(control).or_insert(key) != key;
            if is_rival && Control::DIRECTIONS.contains(&control) {
                return BTreeMap::new();
            }
        }
        keys
    };
    let steers = |keys: &BTreeMap<Control, Key>| {
        [[Left, Right], [Up, Down]]
            .iter()
            .any(|pair| pair.iter().all(|it| keys.contains_key(it)))
    };
    let directions = namings
        .iter()
        .enumerate()
        .filter(|(_, it)| Control::DIRECTIONS.contains(&it.0));
    directions.map(around).find(steers).unwrap_or_default()
}

fn words(codes: &[u8]) -> Vec<(Word, usize)> {
    let character = |&code: &u8| match charset::glyph(code) {
        Some(glyph) if glyph.character.is_ascii() => glyph.character as u8,
        Some(_) if code == charset::SPACE | charset::INVERSE => b' ',
        _ if code == zeddy_basic::keyword::QUOTE_IMAGE => b'"',
        _ => b'|',
    };
    let text: Vec<u8> = codes.iter().map(character).collect();
    let (mut words, mut at) = (Vec::new(), 0);
    for run in text.chunk_by(|a, b| a.is_ascii_alphanumeric() == b.is_ascii_alphanumeric()) {
        let run = str::from_utf8(run).unwrap_or_default();
        words.extend(read(run).into_iter().map(|word| (word, at)));
        at += run.len();
    }
    words
}

fn read(run: &str) -> Vec<Word> {
    let is_gap = run.len() <= WIDEST_GAP && run.chars().all(|it| PUNCTUATION.contains(it));
    if is_gap || FILLERS.contains(&run) {
        return Vec::new();
    }
    for (name, control) in CONTROLS {
        // Messages often lie end to end, so the next one's key may follow with no space.
        match run.strip_prefix(name) {
            Some("") => return vec![Word::Control(control)],
            Some(rest) if rest.len() == 1 && rest != "S" => {
                return [Word::Control(control)]
                    .into_iter()
                    .chain(read(rest))
                    .collect();
            }
            _ => {}
        }
    }
    let key = run.parse().ok().filter(|_| run != ".");
    vec![key.map_or(Word::Other, Word::Key)]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn stated(text: &str) -> String {
        let code = |it| charset::from_char(it).unwrap_or(charset::NEWLINE);
        let keys = stated_keys(&Vec::from_iter(text.chars().map(code)));
        Vec::from_iter(
            keys.iter()
                .map(|(control, key)| format!("{control:?} {key}")),
        )
        .join(", ")
    }

    #[test]
    fn a_key_may_come_before_or_after_what_it_does() {
        let expected = "Left O, Right P, A SPACE";
        assert_eq!(stated("O LEFT P RIGHT SPACE = FIRE"), expected);
        assert_eq!(stated("LEFT: O RIGHT: P FIRE: SPACE"), expected);
        assert_eq!(
            stated("\"O\" TO GO LEFT\nP....TURN RIGHT, SPACE FIRE"),
            expected
        );
        assert_eq!(stated("O=LEFTP=RIGHT\nPRESS SPACE TO JUMP"), expected);
    }

    #[test]
    fn prose_and_lists_that_read_both_ways_name_nothing() {
        assert_eq!(stated("YOU HAVE 3 LEFT. THAT IS RIGHT"), "");
        assert_eq!(stated("1 LEFT AND UP, 2 RIGHT AND UP, 5 LEFT, 8 RIGHT"), "");
        assert_eq!(stated("1 LEFT 2 RIGHT 3"), "");
        assert_eq!(stated("A LEFT TURN OR A RIGHT TURN"), "");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(81),
            ..ProptestConfig::default()
        })]

        #[test]
        fn machine_code_names_nothing(codes in prop::collection::vec(any::<u8>(), 0..4000)) {
            prop_assert!(stated_keys(&codes).is_empty());
        }
    }
}
