//! Presses the ZX81's keys for the host's.
//!
//! A key goes by the character that it types, not by its place, so every layout works. The ZX81's
//! keys stay down for as long as the host's does.

use egui::{Event, Key as HostKey, Modifiers};
use zeddy_machine::{Key, Keys};
use zeddy_session::{Activity, Session, Speller};

use crate::mapping::Control;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Press(Keys),
    Release(Keys),
    /// Another press of keys that are down, if the editor has finished with the last.
    Repeat(Keys),
    /// BREAK also stops a paste.
    CancelTyping,
}

#[derive(Default)]
pub(crate) struct Typing {
    held: Vec<(HostKey, Keys)>,
    /// The host key whose text comes next, and whether that text is to be ignored, as in a repeat.
    last_pressed: Option<(HostKey, bool)>,
    /// The chord for that key if it is a digit with Shift, whichever symbol the layout has there.
    shifted_digit: Option<Keys>,
    /// What the arrows press in a game: left, down, up and right.
    arrows: [Option<Keys>; 4],
    /// Present while keywords are spelled out.
    speller: Option<Speller>,
    is_shift_down: bool,
    is_program_running: bool,
    is_zx80: bool,
    /// The arrows are to move the joystick and press no keys.
    is_joystick_alone: bool,
    changes: Vec<Change>,
}

impl Typing {
    pub(crate) fn configure(&mut self, arrows: [Option<Keys>; 4], spells_keywords: bool) {
        self.arrows = arrows;
        self.speller = spells_keywords.then(|| self.speller.take().unwrap_or_default());
    }

    pub(crate) fn handle(&mut self, events: &[Event], session: &mut Session) {
        self.is_program_running = session.now().activity() == Activity::Running;
        self.is_zx80 = session.now().firmware().is_zx80();
        self.is_joystick_alone = session.now().has_joystick_keys();
        for event in events {
            work_joystick(event, session);
            self.translate(event, |it| session.now().keys_for_char(it));
        }
        self.apply(session);
    }

    /// A game may read SHIFT alone. To the editor it means nothing.
    pub(crate) fn follow_shift(&mut self, is_held: bool, session: &mut Session) {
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
                Change::Repeat(keys)
                    if session.now().activity() == Activity::Editing
                        && !session.now().is_typing() =>
                {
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
    fn translate(&mut self, event: &Event, typed: impl Fn(char) -> Option<Keys>) {
        let (last_pressed, shifted_digit) = (self.last_pressed.take(), self.shifted_digit.take());
        match *event {
            Event::Key { key, pressed, .. } if !pressed => self.release(key),
            Event::Key {
                key,
                repeat,
                modifiers,
                ..
            } => self.translate_press(key, repeat, modifiers),
            Event::Text(ref text) => {
                let keys_for = |character: char| {
                    // On some layouts, Shift is what gives the digit itself.
                    if shifted_digit.is_some() && !character.is_ascii_digit() {
                        return shifted_digit;
                    }
                    typed(character)
                };
                for keys in text.chars().filter_map(keys_for) {
                    match last_pressed {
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
            _ => {}
        }
    }

    fn translate_press(&mut self, key: HostKey, repeat: bool, modifiers: Modifiers) {
        let arrow = direction(key);
        // A game wants its own keys for the arrows. Only the editor wants SHIFT with 5 to 8.
        let is_for_game = self.is_program_running && !modifiers.shift;
        let keys = match arrow {
            Some(_) if is_for_game && self.is_joystick_alone => None,
            Some(direction) if is_for_game => self.arrows[direction],
            // A ZX80 has HOME and EDIT where a ZX81 has GRAPHICS and FUNCTION.
            _ if self.is_zx80 && key == HostKey::Home => Some(shifted(Key::NEWLINE)),
            _ => by_name(key, modifiers),
        };
        match keys {
            None => {
                let is_digit = key.name().parse::<u8>().is_ok();
                if is_digit && self.is_program_running && modifiers.shift_only() {
                    self.shifted_digit = key.name().parse().ok().map(shifted);
                }
                self.last_pressed = Some((key, repeat));
            }
            Some(keys) if repeat => {
                // The ZX81 has no auto-repeat, but these are tedious without it.
                if arrow.is_some() || matches!(key, HostKey::Backspace | HostKey::Delete) {
                    self.changes.push(Change::Repeat(keys));
                }
                self.last_pressed = Some((key, true));
            }
            Some(keys) => {
                if key == HostKey::Escape {
                    self.changes.push(Change::CancelTyping);
                }
                self.press(key, keys);
                // Alt with a letter also gives that letter as text.
                self.last_pressed = modifiers.alt.then_some((key, true));
            }
        }
    }

    fn press(&mut self, key: HostKey, keys: Keys) {
        self.set_shift(false);
        self.held.push((key, keys));
        self.changes.push(Change::Press(keys));
    }

    fn release(&mut self, key: HostKey) {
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

pub(crate) fn shifted(key: Key) -> Keys {
    Keys::from(key).with(Key::SHIFT)
}

/// The arrows move a ZXpand's joystick as well as pressing their keys.
fn work_joystick(event: &Event, session: &mut Session) {
    let Event::Key { key, pressed, .. } = *event else {
        return;
    };
    let control = match direction(key) {
        Some(direction) => Control::DIRECTIONS[direction],
        None if matches!(key, HostKey::Num0 | HostKey::Space) => Control::A,
        None => return,
    };
    if let Some(switch) = control.joystick_switch() {
        session.keyboard().work_joystick(switch, pressed);
    }
}

/// An arrow key's place in [`Control::DIRECTIONS`].
fn direction(key: HostKey) -> Option<usize> {
    use HostKey::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    let arrows = [ArrowLeft, ArrowDown, ArrowUp, ArrowRight];
    arrows.iter().position(|&arrow| arrow == key)
}

/// The keys for a host key that types no character, or that is held with Alt, the ZX81's SHIFT.
fn by_name(key: HostKey, modifiers: Modifiers) -> Option<Keys> {
    let (name, chord): (_, fn(Key) -> Keys) = match key {
        HostKey::Escape => ("SPACE", Keys::from),
        HostKey::Enter if modifiers.shift || modifiers.alt => ("NEWLINE", shifted),
        HostKey::Enter => ("NEWLINE", Keys::from),
        HostKey::Backspace | HostKey::Delete => ("0", shifted),
        HostKey::Home => ("1", shifted),
        HostKey::Insert => ("9", shifted),
        HostKey::ArrowLeft => ("5", shifted),
        HostKey::ArrowDown => ("6", shifted),
        HostKey::ArrowUp => ("7", shifted),
        HostKey::ArrowRight => ("8", shifted),
        // Ctrl with Alt is AltGr, which types a character.
        _ if modifiers.alt && !modifiers.ctrl => (key.name(), shifted),
        _ => return None,
    };
    name.parse().ok().map(chord)
}

#[cfg(test)]
mod tests {
    use zeddy_session::keys_for_char;

    use super::Change::{Press, Release};
    use super::*;

    fn key(key: HostKey, pressed: bool, modifiers: Modifiers) -> Event {
        Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }
    }

    fn text(text: &str) -> Event {
        Event::Text(text.into())
    }

    fn changes(events: &[Event]) -> Vec<Change> {
        let mut typing = Typing::default();
        events
            .iter()
            .for_each(|event| typing.translate(event, keys_for_char));
        typing.changes
    }

    fn keys(names: &str) -> Keys {
        names.parse().unwrap()
    }

    #[test]
    fn a_key_types_its_character_wherever_the_layout_puts_it() {
        let down = key(HostKey::Num2, true, Modifiers::SHIFT);
        let up = key(HostKey::Num2, false, Modifiers::NONE);
        let quote = keys("SHIFT+P");
        assert_eq!(changes(&[down.clone(), text("\"")]), [Press(quote)]);
        assert_eq!(
            changes(&[down, text("\""), up]),
            [Press(quote), Release(quote)]
        );
    }

    #[test]
    fn a_character_from_a_nameless_key_is_a_tap_even_while_an_arrow_is_held() {
        let events = [key(HostKey::ArrowLeft, true, Modifiers::NONE), text("1")];
        let expected = [Press(keys("SHIFT+5")), Press(keys("1")), Release(keys("1"))];
        assert_eq!(changes(&events), expected);
    }

    #[test]
    fn a_game_gets_shifted_digits_and_its_own_keys_for_the_arrows() {
        let mut typing = Typing {
            is_program_running: true,
            ..Typing::default()
        };
        typing.configure([Some(keys("O")), None, None, None], false);
        let events = [
            key(HostKey::Num1, true, Modifiers::SHIFT),
            text("!"),
            key(HostKey::Num8, true, Modifiers::SHIFT),
            text("*"),
            key(HostKey::ArrowLeft, true, Modifiers::NONE),
            key(HostKey::ArrowUp, true, Modifiers::NONE),
        ];
        events
            .iter()
            .for_each(|event| typing.translate(event, keys_for_char));
        assert_eq!(
            typing.changes,
            ["SHIFT+1", "SHIFT+8", "O"].map(|it| Press(keys(it)))
        );
    }

    #[test]
    fn alt_is_the_zx81s_shift() {
        let events = [key(HostKey::D, true, Modifiers::ALT), text("d")];
        assert_eq!(changes(&events), [Press(keys("SHIFT+D"))]);
    }
}
