//! What the core asks of the program that it runs in.

use std::path::PathBuf;

/// A button of libretro's standard pad, in the order of its numbers. B is the lowest on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Button {
    B,
    Y,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
    A,
    X,
}

impl Button {
    pub(crate) const ALL: [Self; 10] = {
        use Button::*;
        [B, Y, Select, Start, Up, Down, Left, Right, A, X]
    };
}

/// The size and the rate of the picture, and the rate of the sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// The width and the height, in pixels.
    pub size: [usize; 2],
    /// In a second.
    pub frames: f64,
    /// In a second.
    pub samples: u32,
}

/// RetroArch, or another program that runs cores.
pub trait Frontend {
    /// Where the user's ROMs are.
    fn system_folder(&self) -> Option<PathBuf>;
    /// Where SAVE's files go.
    fn save_folder(&self) -> Option<PathBuf>;
    /// The value that the user has chosen for an option.
    fn option(&self, key: &str) -> Option<String>;
    /// Whether any option has changed since one was last read.
    fn have_options_changed(&self) -> bool;
    /// Whether a button of the first pad is down.
    fn is_button_down(&self, button: Button) -> bool;
    /// Whether a key is down, by libretro's number for it.
    fn is_key_down(&self, code: u16) -> bool;
    /// Whether this frame's sound will be played. That of most frames that run ahead is not.
    fn is_heard(&self) -> bool;
    /// Whether this is a second copy of the core, all of whose frames run ahead.
    fn is_second_copy(&self) -> bool;

    /// Shows the user a message.
    fn tell(&mut self, message: &str);
    /// Says what each button does.
    fn name_buttons(&mut self, names: &[(Button, String)]);
    /// The machine has changed to another television standard.
    fn set_timing(&mut self, timing: Timing);
    /// Takes a frame: its pixels as 0x00RRGGBB, and its sound as left and right.
    fn present(&mut self, pixels: &[u32], size: [usize; 2], sound: &[[i16; 2]]);
}
