//! The keys of a real keyboard, by libretro's numbers, which for most are their ASCII codes.
//!
//! They are polled, since a front end that runs ahead replays only what is polled. That gives no
//! text, so the symbols are those of a US keyboard, with a British one's `"` and `£`.

use zeddy_session::Stroke;

use crate::Frontend;

const SHIFTS: [u16; 2] = [303, 304];
const ALTS: [u16; 2] = [307, 308];
const NAMED: [(u16, &str); 12] = [
    (8, "Backspace"),
    (9, "Tab"),
    (13, "Enter"),
    (27, "Escape"),
    (127, "Delete"),
    (271, "Enter"),
    (273, "Up"),
    (274, "Down"),
    (275, "Right"),
    (276, "Left"),
    (277, "Insert"),
    (278, "Home"),
];
/// The number pad's keys follow one another from this number.
const NUMBER_PAD: (u16, &str) = (256, "0123456789./*-+");
const PLAIN: &str = "23489 0;'=,./-";
const SHIFTED: &str = "\"£$*( ):\"+<>?-";

/// The keys that are down at one moment.
pub(crate) struct KeysDown {
    pub(crate) codes: Vec<u16>,
    pub(crate) shift: bool,
    alt: bool,
}

impl KeysDown {
    pub(crate) fn poll(frontend: &dyn Frontend) -> Self {
        let is_down = |&code: &u16| frontend.is_key_down(code);
        let symbols = PLAIN.bytes().filter(|it| !it.is_ascii_digit());
        let characters = (b'a'..=b'z')
            .chain(b'0'..=b'9')
            .chain(symbols)
            .map(u16::from);
        let number_pad = (NUMBER_PAD.0..).take(NUMBER_PAD.1.len());
        let codes = characters.chain(number_pad).chain(NAMED.map(|it| it.0));
        Self {
            codes: codes.filter(is_down).collect(),
            shift: SHIFTS.iter().any(is_down),
            alt: ALTS.iter().any(is_down),
        }
    }

    pub(crate) fn is_any(&self) -> bool {
        self.shift || self.alt || !self.codes.is_empty()
    }

    /// Gives one of these keys as the session takes it, with the text that it types.
    pub(crate) fn with_stroke<T>(&self, code: u16, take: impl FnOnce(Stroke, &str) -> T) -> T {
        let on_pad = code
            .checked_sub(NUMBER_PAD.0)
            .and_then(|it| NUMBER_PAD.1.chars().nth(it.into()));
        let plain = on_pad.or(u8::try_from(code).ok().map(char::from));
        let shifted = PLAIN
            .chars()
            .zip(SHIFTED.chars())
            .find(|it| Some(it.0) == plain);
        let typed = shifted
            .filter(|_| self.shift && on_pad.is_none())
            .map(|it| it.1)
            .or(plain);
        let (name, text) = match NAMED.iter().find(|it| it.0 == code) {
            Some((_, name)) => (name.to_string(), String::new()),
            None if plain == Some(' ') => ("Space".into(), " ".into()),
            None => (
                String::from_iter(plain).to_uppercase(),
                String::from_iter(typed),
            ),
        };
        let stroke = Stroke {
            name: &name,
            shift: self.shift,
            alt: self.alt,
            ..Stroke::default()
        };
        take(stroke, &text)
    }
}
