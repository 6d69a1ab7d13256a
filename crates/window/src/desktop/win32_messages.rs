//! What Windows' messages say that minifb does not pass on. It calls nothing, so any system can test it.

use egui::{MouseWheelUnit, PointerButton, Vec2, pos2};
use minifb::Key;

use super::reports::Report;

pub(super) const KEY_DOWN: u32 = 0x100;
pub(super) const KEY_UP: u32 = 0x101;
/// The same two while Alt is held.
pub(super) const SYSTEM_KEY_DOWN: u32 = 0x104;
pub(super) const SYSTEM_KEY_UP: u32 = 0x105;
pub(super) const LEFT_DOWN: u32 = 0x201;
const RIGHT_DOWN: u32 = 0x204;
const MIDDLE_DOWN: u32 = 0x207;
pub(super) const WHEEL: u32 = 0x20A;
const SIDEWAYS_WHEEL: u32 = 0x20E;

pub(super) const ALT: u8 = 0x12;
pub(super) const F4: u8 = 0x73;
/// In a key's `lparam`: it is the right-hand one of a pair.
pub(super) const EXTENDED: isize = 1 << 24;
pub(super) const ALT_IS_DOWN: isize = 1 << 29;
const NOTCH: f32 = 120.0;

#[derive(Clone, Copy)]
pub(super) struct Message {
    pub(super) kind: u32,
    pub(super) wparam: usize,
    pub(super) lparam: isize,
}

impl Message {
    /// minifb swallows Alt+F4, which Windows would turn into a request to close.
    pub(super) fn closes_window(self) -> bool {
        self.kind == SYSTEM_KEY_DOWN && self.wparam == F4.into() && self.lparam & ALT_IS_DOWN != 0
    }

    /// `unshifted` gives the character on a virtual key, in the present layout.
    pub(super) fn report(self, unshifted: impl Fn(u8) -> Option<char>) -> Option<Report> {
        let (virtual_key, notches) = (
            self.wparam as u8,
            f32::from((self.wparam >> 16) as i16) / NOTCH,
        );
        let alt = if self.lparam & EXTENDED == 0 {
            Key::LeftAlt
        } else {
            Key::RightAlt
        };
        match self.kind {
            KEY_DOWN | SYSTEM_KEY_DOWN if virtual_key == ALT => Some(Report::Key(alt, true)),
            KEY_UP | SYSTEM_KEY_UP if virtual_key == ALT => Some(Report::Key(alt, false)),
            // A letter's virtual key is its capital, whatever the alphabet.
            KEY_DOWN | SYSTEM_KEY_DOWN if virtual_key.is_ascii_uppercase() => {
                Some(Report::Label(virtual_key.into()))
            }
            KEY_DOWN | SYSTEM_KEY_DOWN => unshifted(virtual_key).map(Report::Label),
            WHEEL => Some(Report::Wheel(MouseWheelUnit::Line, Vec2::DOWN * notches)),
            SIDEWAYS_WHEEL => Some(Report::Wheel(MouseWheelUnit::Line, Vec2::LEFT * notches)),
            _ => self.button(),
        }
    }

    fn button(self) -> Option<Report> {
        let buttons = [
            (LEFT_DOWN, PointerButton::Primary),
            (RIGHT_DOWN, PointerButton::Secondary),
            (MIDDLE_DOWN, PointerButton::Middle),
        ];
        // Each release is numbered straight after its press.
        let (down, button) = buttons
            .into_iter()
            .find(|&(down, _)| (down..=down + 1).contains(&self.kind))?;
        let [x, y] = [self.lparam, self.lparam >> 16].map(|word| f32::from(word as i16));
        Some(Report::Button(button, self.kind == down, pos2(x, y)))
    }
}
