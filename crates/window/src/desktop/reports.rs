//! Input in the order in which it happened, from minifb's callbacks and from the system's.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use egui::{MouseWheelUnit, PointerButton, Pos2, Vec2};
use minifb::{InputCallback, Key};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    all(unix, not(target_os = "macos")),
    allow(dead_code, reason = "X11's link reads the pointer for itself")
)]
pub(super) enum Report {
    /// A key has gone down or up. On Windows and macOS it is named by its place on a US keyboard.
    Key(Key, bool),
    /// What the layout has on the key that goes down next.
    Label(char),
    Character(char),
    Button(PointerButton, bool, Pos2),
    Wheel(MouseWheelUnit, Vec2),
    Dropped(PathBuf),
}

#[derive(Clone)]
pub(super) struct Reporter(pub(super) Sender<Report>);

impl Reporter {
    pub(super) fn send(&self, report: Report) {
        // It fails only while the window is being dropped.
        let _ = self.0.send(report);
    }
}

impl InputCallback for Reporter {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            self.send(Report::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.send(Report::Key(key, is_down));
    }
}
