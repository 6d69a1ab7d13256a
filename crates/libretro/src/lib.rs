//! Zeddy as a libretro core: a thin host over a session.
//!
//! [`Core`] is all that it does, in safe Rust, for any [`Frontend`]. `abi` is libretro's C
//! interface to it.

#[expect(unsafe_code, reason = "libretro is a C interface")]
mod abi;
mod cheats;
mod core;
mod frontend;
mod input;
mod keyboard;
mod on_screen;
mod options;
mod saves;

pub use self::core::{Core, STATE_SIZE};
pub use cheats::parse_cheat;
pub use frontend::{Button, Frontend, Timing};
