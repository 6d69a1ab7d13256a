//! The user's real files and folders, and the threads of their computer.
//!
//! These are the desktop's forms of what `zeddy-host` asks for. Nothing that is written through
//! [`Disk`] is ever half a file, and nothing that a user could not make again is destroyed.

mod disk;
mod draft;
mod replaced;
mod replacing;
mod threads;

pub use disk::{Disk, config_folder};
pub use threads::Threads;
