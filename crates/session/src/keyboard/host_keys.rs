//! Presses the ZX81's keys for the host's.
//!
//! A key goes by the character that it types, not by its place, so every layout works. The ZX81's
//! keys stay down for as long as the host's does.

use zeddy_machine::{Key, Keys};

use super::{Control, Speller};
use crate::{Activity, Session, SessionState};

/// What happens on the host's keyboard.
///
/// A key's name is its letter or digit, or `Left`, `Down`, `Up`, `Right`, `Enter`, `Space`,
/// `Escape`, `Backspace`, `Delete`, `Home`, `Insert` or `Tab`. Any other key may have any other name.
#[derive(Clone, Copy, Debug)]
pub enum KeyEvent<'a> {
    /// A key goes down, or repeats.
    Down(Stroke<'a>),
    /// The key with this name comes up.
    Up(&'a str),
    /// What the key before it types.
    Text(&'a str),
}

/// A key that goes down, and the modifiers that are held.
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Stroke<'a> {
    pub name: &'a str,
    pub is_repeat: bool,
    pub shift: bool,
    pub alt: bool,
    pub ctrl: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Press(Keys),
    Release(Keys),
    /// Another press of keys that are down, if the editor has finished with the last.
    Repeat(Keys),
    /// BREAK also stops a paste.
    CancelTyping,
}

/// Follows the host's keyboard, and works the ZX81's.
#[derive(Default)]
pub struct HostKeys {
    held: Vec<(String, Keys)>,
    /// The host key whose text comes next, and whether that text is to be ignored, as in a repeat.
    last_pressed: Option<(String, bool)>,
    /// The chord for that key if it is a digit with Shift, whichever symbol the layout has there.
    shifted_digit: Option<Keys>,
    /// What the arrows and Tab press in a game.
    arrows: [Option<Keys>; 5],
    /// Present while keywords are spelled out.
    speller: Option<Speller>,
    is_shift_down: bool,
    is_program_running: bool,
    is_zx80: bool,
    /// The arrows are to move the joystick and press no keys.
    is_joystick_alone: bool,
    changes: Vec<Change>,
}

impl HostKeys {
    /// `arrows` is what they and Tab press in a game, in the order of [`Control::JOYSTICK`].
    pub fn configure(&mut self, arrows: [Option<Keys>; 5], spells_keywords: bool) {
        self.arrows = arrows;
        self.speller = spells_keywords.then(|| self.speller.take().unwrap_or_default());
    }

    /// Presses and releases the session's keys. Call it at every tick, as spelling goes on with no key.
    pub fn handle<'a>(
        &mut self,
        events: impl IntoIterator<Item = KeyEvent<'a>>,
        session: &mut Session,
    ) {
        self.follow(session.now());
        for event in events {
            work_joystick(event, session);
            self.translate(event, |it| session.now().keys_for_char(it));
        }
        self.apply(session);
    }

    /// The chord for one key and the text that it types, for a host that keeps track of its own keys.
    pub fn chord_for(
        stroke: Stroke,
        text: &str,
        arrows: [Option<Keys>; 5],
        now: &SessionState,
    ) -> Option<Keys> {
        let mut keys = Self {
            arrows,
            ..Self::default()
        };
        keys.follow(now);
        for event in [KeyEvent::Down(stroke), KeyEvent::Text(text)] {
            keys.translate(event, |it| now.keys_for_char(it));
        }
        keys.held.first().map(|&(_, chord)| chord)
    }

    fn follow(&mut self, now: &SessionState) {
        self.is_program_running = now.activity() == Activity::Running;
        self.is_zx80 = now.firmware().is_zx80();
        self.is_joystick_alone = now.has_joystick_keys();
    }

    /// A game may read SHIFT alone. To the editor it means nothing.
    pub fn follow_shift(&mut self, is_held: bool, session: &mut Session) {
        let is_alone = is_held && self.held.is_empty();
        self.set_shift(is_alone && session.now().activity() == Activity::Running);
        self.apply(session);
    }

    fn apply(&mut self, session: &mut Session) {
        for change in self.changes.drain(..) {
            match change {
                Change::Press(keys) => {
                    let speller = self.speller.as_mut();
                    if !speller.is_some_and(|it| it.take(keys, session)) {
                        session.keyboard().press(keys);
                    }
                }
                Change::Release(keys) => session.keyboard().release(keys),
                Change::Repeat(keys) if session.now().is_ready() => {
                    session.keyboard().release(keys);
                    session.keyboard().press(keys);
                }
                Change::Repeat(_) => {}
                Change::CancelTyping => {
                    session.keyboard().cancel_typing();
                    self.speller = self.speller.take().map(|_| Speller::default());
                }
            }
        }
        if let Some(speller) = &mut self.speller {
            speller.proceed(session);
        }
    }

    /// `typed` gives the keys for a character, which differ on a ZX80.
    fn translate(&mut self, event: KeyEvent, typed: impl Fn(char) -> Option<Keys>) {
        let (last_pressed, shifted_digit) = (self.last_pressed.take(), self.shifted_digit.take());
        match event {
            KeyEvent::Up(name) => self.release(name),
            KeyEvent::Down(stroke) => self.translate_press(stroke),
            KeyEvent::Text(text) => {
                let keys_for = |character: char| {
                    // On some layouts, Shift is what gives the digit itself.
                    if shifted_digit.is_some() && !character.is_ascii_digit() {
                        return shifted_digit;
                    }
                    typed(character)
                };
                for keys in text.chars().filter_map(keys_for) {
                    match &last_pressed {
                        Some((_, true)) => {}
                        Some((key, false)) => self.press(key, keys),
                        // The host has no name for this key, and will not report its release.
                        None => {
                            self.set_shift(false);
                            self.changes.push(Change::Press(keys));
                            self.changes.push(Change::Release(keys));
                        }
                    }
                }
            }
        }
    }

    fn translate_press(&mut self, stroke: Stroke) {
        let key = stroke.name;
        let arrow = direction(key);
        // A game wants its own keys for the arrows. Only the editor wants SHIFT with 5 to 8.
        let is_for_game = self.is_program_running && !stroke.shift;
        let keys = match arrow {
            Some(_) if is_for_game && self.is_joystick_alone => None,
            Some(direction) if is_for_game => self.arrows[direction],
            // A ZX80 has HOME and EDIT where a ZX81 has GRAPHICS and FUNCTION.
            _ if self.is_zx80 && key == "Home" => Some(Key::NEWLINE.shifted()),
            _ => by_name(stroke),
        };
        match keys {
            None => {
                let is_digit = key.parse::<u8>().is_ok();
                if is_digit
                    && self.is_program_running
                    && stroke.shift
                    && !stroke.alt
                    && !stroke.ctrl
                {
                    self.shifted_digit = key.parse().ok().map(Key::shifted);
                }
                self.last_pressed = Some((key.into(), stroke.is_repeat));
            }
            Some(keys) if stroke.is_repeat => {
                // The ZX81 has no auto-repeat, but these are tedious without it.
                if arrow.is_some() || matches!(key, "Backspace" | "Delete") {
                    self.changes.push(Change::Repeat(keys));
                }
                self.last_pressed = Some((key.into(), true));
            }
            Some(keys) => {
                if key == "Escape" {
                    self.changes.push(Change::CancelTyping);
                }
                self.press(key, keys);
                // Alt with a letter also gives that letter as text.
                self.last_pressed = stroke.alt.then(|| (key.into(), true));
            }
        }
    }

    fn press(&mut self, key: &str, keys: Keys) {
        self.set_shift(false);
        self.held.push((key.into(), keys));
        self.changes.push(Change::Press(keys));
    }

    fn release(&mut self, key: &str) {
        let released = self.held.extract_if(.., |(held, _)| *held == key);
        let changes = released.map(|(_, keys)| Change::Release(keys));
        self.changes.extend(changes);
    }

    fn set_shift(&mut self, is_down: bool) {
        if is_down != self.is_shift_down {
            self.is_shift_down = is_down;
            self.changes.push(if is_down {
                Change::Press(Key::SHIFT.into())
            } else {
                Change::Release(Key::SHIFT.into())
            });
        }
    }
}

/// The arrows move a ZXpand's joystick as well as pressing their keys.
fn work_joystick(event: KeyEvent, session: &mut Session) {
    let (key, is_down) = match event {
        KeyEvent::Down(stroke) => (stroke.name, true),
        KeyEvent::Up(name) => (name, false),
        KeyEvent::Text(_) => return,
    };
    let control = match direction(key) {
        Some(direction) => Control::JOYSTICK[direction],
        None if matches!(key, "0" | "Space") => Control::A,
        None => return,
    };
    if let Some(switch) = control.joystick_switch() {
        session.keyboard().work_joystick(switch, is_down);
    }
}

/// The place of an arrow or of Tab in [`Control::JOYSTICK`].
fn direction(key: &str) -> Option<usize> {
    let arrows = ["Left", "Down", "Up", "Right", "Tab"];
    arrows.iter().position(|&arrow| arrow == key)
}

/// The keys for a host key that types no character, or that is held with Alt, the ZX81's SHIFT.
fn by_name(stroke: Stroke) -> Option<Keys> {
    let (name, chord): (_, fn(Key) -> Keys) = match stroke.name {
        "Escape" => ("SPACE", Keys::from),
        "Enter" if stroke.shift || stroke.alt => ("NEWLINE", Key::shifted),
        "Enter" => ("NEWLINE", Keys::from),
        "Backspace" | "Delete" => ("0", Key::shifted),
        "Home" => ("1", Key::shifted),
        "Insert" => ("9", Key::shifted),
        "Left" => ("5", Key::shifted),
        "Down" => ("6", Key::shifted),
        "Up" => ("7", Key::shifted),
        "Right" => ("8", Key::shifted),
        // Ctrl with Alt is AltGr, which types a character.
        name if stroke.alt && !stroke.ctrl => (name, Key::shifted),
        _ => return None,
    };
    name.parse().ok().map(chord)
}

#[cfg(test)]
mod tests {
    use super::Change::{Press, Release};
    use super::KeyEvent::{Down, Text, Up};
    use super::*;
    use crate::keys_for_char;

    fn plain(name: &str) -> Stroke<'_> {
        Stroke {
            name,
            ..Stroke::default()
        }
    }

    fn with_shift(name: &str) -> KeyEvent<'_> {
        Down(Stroke {
            shift: true,
            ..plain(name)
        })
    }

    fn changes_in(mut host_keys: HostKeys, events: &[KeyEvent]) -> Vec<Change> {
        for &event in events {
            host_keys.translate(event, keys_for_char);
        }
        host_keys.changes
    }

    fn changes(events: &[KeyEvent]) -> Vec<Change> {
        changes_in(HostKeys::default(), events)
    }

    fn keys(names: &str) -> Keys {
        names.parse().unwrap()
    }

    #[test]
    fn a_key_types_its_character_wherever_the_layout_puts_it() {
        let quote = keys("SHIFT+P");
        assert_eq!(changes(&[with_shift("2"), Text("\"")]), [Press(quote)]);
        assert_eq!(
            changes(&[with_shift("2"), Text("\""), Up("2")]),
            [Press(quote), Release(quote)]
        );
    }

    #[test]
    fn a_character_from_a_nameless_key_is_a_tap_even_while_an_arrow_is_held() {
        let expected = [Press(keys("SHIFT+5")), Press(keys("1")), Release(keys("1"))];
        assert_eq!(changes(&[Down(plain("Left")), Text("1")]), expected);
    }

    #[test]
    fn a_game_gets_shifted_digits_and_its_own_keys_for_the_arrows() {
        let mut host_keys = HostKeys {
            is_program_running: true,
            ..HostKeys::default()
        };
        host_keys.configure([Some(keys("O")), None, None, None, Some(keys("M"))], false);
        let events = [
            with_shift("1"),
            Text("!"),
            with_shift("8"),
            Text("*"),
            Down(plain("Left")),
            Down(plain("Up")),
            Down(plain("Tab")),
        ];
        assert_eq!(
            changes_in(host_keys, &events),
            ["SHIFT+1", "SHIFT+8", "O", "M"].map(|it| Press(keys(it)))
        );
    }

    #[test]
    fn alt_is_the_zx81s_shift() {
        let alt_d = Down(Stroke {
            alt: true,
            ..plain("D")
        });
        assert_eq!(changes(&[alt_d, Text("d")]), [Press(keys("SHIFT+D"))]);
    }
}
