//! Follows the keyboard, and turns what is reported of it into egui's events. Unlike polling,
//! reports keep the order of keys and miss no tap.

use std::ops::RangeInclusive;

use egui::{Event, Modifiers};
use minifb::Key;

use super::system::System;

/// macOS sends one of these as the text of an arrow or a function key.
const MAC_FUNCTION_KEYS: RangeInclusive<char> = '\u{F700}'..='\u{F8FF}';

pub(super) struct KeyReader {
    system: System,
    /// Each with the name under which it went down.
    held: Vec<(Key, Option<egui::Key>)>,
    /// What the layout has on the next key.
    label: Option<char>,
}

impl KeyReader {
    pub(super) fn new(system: System) -> Self {
        Self {
            system,
            held: Vec::new(),
            label: None,
        }
    }

    pub(super) fn label_next(&mut self, label: char) {
        self.label = Some(label);
    }

    pub(super) fn change(&mut self, key: Key, pressed: bool) -> Option<Event> {
        let label = self.label.take();
        let was_held = self.held.extract_if(.., |(held, _)| *held == key).last();
        let name = was_held.map_or_else(|| name(key, label), |(_, name)| name);
        if pressed {
            self.held.push((key, name));
        }
        Some(Event::Key {
            key: name?,
            physical_key: None,
            pressed,
            repeat: pressed && was_held.is_some(),
            modifiers: self.modifiers(),
        })
    }

    /// A key's text follows straight after its press.
    pub(super) fn type_character(&mut self, character: char, events: &mut Vec<Event>) {
        self.label = None;
        let Modifiers { command, alt, .. } = self.modifiers();
        match character {
            _ if command && !alt => {}
            // Programs that type for the user end a line with the Linefeed key.
            '\n' => events.extend(
                [true, false]
                    .into_iter()
                    .filter_map(|is_down| self.change(Key::Enter, is_down)),
            ),
            _ if character.is_control() => {}
            _ if self.system == System::MacOs && MAC_FUNCTION_KEYS.contains(&character) => {}
            _ => events.push(Event::Text(character.into())),
        }
    }

    pub(super) fn release_all(&mut self, events: &mut Vec<Event>) {
        while let Some(&(key, _)) = self.held.last() {
            events.extend(self.change(key, false));
        }
    }

    pub(super) fn modifiers(&self) -> Modifiers {
        let either = |pair: [Key; 2]| self.held.iter().any(|(key, _)| pair.contains(key));
        let (ctrl, alt) = (
            either([Key::LeftCtrl, Key::RightCtrl]),
            either([Key::LeftAlt, Key::RightAlt]),
        );
        // Windows has AltGr as Ctrl with Alt. It only chooses a key's character.
        let is_alt_gr = self.system == System::Windows && ctrl && alt;
        let (ctrl, alt) = (ctrl && !is_alt_gr, alt && !is_alt_gr);
        let is_mac = self.system == System::MacOs;
        let mac_cmd = is_mac && either([Key::LeftSuper, Key::RightSuper]);
        Modifiers {
            alt,
            shift: either([Key::LeftShift, Key::RightShift]),
            command: if is_mac { mac_cmd } else { ctrl },
            ctrl,
            mac_cmd,
        }
    }
}

/// A key goes by what the layout has on it, so that Ctrl+A is wherever A is.
///
/// Digits go by their place, since a French keyboard has them only with Shift. So do the letters
/// of other alphabets, whose keyboards print the US letter too.
fn name(key: Key, label: Option<char>) -> Option<egui::Key> {
    let by_place = translate(key)?;
    let is = |kind: fn(&u8) -> bool| matches!(by_place.name().as_bytes(), [only] if kind(only));
    match label.filter(char::is_ascii_graphic) {
        Some(label) if !is(u8::is_ascii_digit) => {
            let by_label = egui::Key::from_name(&label.to_string());
            by_label.or((!is(u8::is_ascii_alphabetic)).then_some(by_place))
        }
        _ => Some(by_place),
    }
}

/// The two libraries name nearly all keys alike, once minifb's prefixes are gone.
fn translate(key: Key) -> Option<egui::Key> {
    match key {
        Key::Apostrophe => Some(egui::Key::Quote),
        Key::LeftBracket => Some(egui::Key::OpenBracket),
        Key::RightBracket => Some(egui::Key::CloseBracket),
        Key::NumPadDot => Some(egui::Key::Period),
        _ => {
            let name = format!("{key:?}");
            egui::Key::from_name(name.trim_start_matches("Key").trim_start_matches("NumPad"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_key_has_a_name_in_egui() {
        use egui::Key as To;
        for (from, to) in [
            (Key::Key7, To::Num7),
            (Key::NumPad7, To::Num7),
            (Key::NumPadEnter, To::Enter),
            (Key::NumPadPlus, To::Plus),
            (Key::Q, To::Q),
            (Key::F12, To::F12),
            (Key::Left, To::ArrowLeft),
            (Key::Equal, To::Equals),
            (Key::Backquote, To::Backtick),
            (Key::PageUp, To::PageUp),
            (Key::Escape, To::Escape),
        ] {
            assert_eq!(translate(from), Some(to));
        }
        assert_eq!(translate(Key::LeftShift), None);
    }
}
