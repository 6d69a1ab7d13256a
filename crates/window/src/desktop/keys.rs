//! Turns minifb's key callbacks into egui's events. Unlike polling, callbacks keep the order of
//! keys and miss no tap.

use std::sync::mpsc::{Receiver, Sender, channel};

use egui::{Event, Modifiers};
use minifb::{InputCallback, Key, Window};

enum Report {
    Key(Key, bool),
    Character(char),
}

struct Reporter(Sender<Report>);

// Sending fails only while the window is being dropped.
impl InputCallback for Reporter {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            let _ = self.0.send(Report::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let _ = self.0.send(Report::Key(key, is_down));
    }
}

pub(super) struct KeyReader {
    reports: Receiver<Report>,
    held: Vec<Key>,
}

impl KeyReader {
    pub(super) fn attach(window: &mut Window) -> Self {
        let (sender, reports) = channel();
        window.set_input_callback(Box::new(Reporter(sender)));
        Self {
            reports,
            held: Vec::new(),
        }
    }

    /// A key's text follows straight after its press.
    pub(super) fn take_events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Ok(report) = self.reports.try_recv() {
            // Windows reports AltGr as Ctrl with Alt.
            let Modifiers { command, alt, .. } = self.modifiers();
            match report {
                Report::Key(key, is_down) => events.extend(self.change(key, is_down)),
                Report::Character(_) if command && !alt => {}
                // Programs that type for the user end a line with the Linefeed key.
                Report::Character('\n') => {
                    events.extend(
                        [true, false]
                            .map(|is_down| self.change(Key::Enter, is_down))
                            .into_iter()
                            .flatten(),
                    );
                }
                Report::Character(character) if character.is_control() => {}
                Report::Character(character) => events.push(Event::Text(character.into())),
            }
        }
        events
    }

    pub(super) fn release_all(&mut self, events: &mut Vec<Event>) {
        while let Some(&key) = self.held.last() {
            events.extend(self.change(key, false));
        }
    }

    pub(super) fn modifiers(&self) -> Modifiers {
        let either = |left, right| self.held.contains(&left) || self.held.contains(&right);
        let is_mac = cfg!(target_os = "macos");
        let ctrl = either(Key::LeftCtrl, Key::RightCtrl);
        let mac_cmd = is_mac && either(Key::LeftSuper, Key::RightSuper);
        Modifiers {
            alt: either(Key::LeftAlt, Key::RightAlt),
            shift: either(Key::LeftShift, Key::RightShift),
            command: if is_mac { mac_cmd } else { ctrl },
            ctrl,
            mac_cmd,
        }
    }

    fn change(&mut self, key: Key, pressed: bool) -> Option<Event> {
        let repeat = pressed && self.held.contains(&key);
        self.held.retain(|&held| held != key);
        if pressed {
            self.held.push(key);
        }
        Some(Event::Key {
            key: translate(key)?,
            physical_key: None,
            pressed,
            repeat,
            modifiers: self.modifiers(),
        })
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
