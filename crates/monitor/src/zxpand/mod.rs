//! The parts of a ZXpand that are not on the bus: its card, and the work of its overlay ROM.
//!
//! The overlay cannot ship, so the host does that work at traps. What needs no file happens in the
//! world. What does is done once by the session, and reaches the world as recorded inputs.

mod card;
mod drive;
mod listing;
mod names;
pub(crate) mod overlay;
mod settings;

pub(crate) use card::Card;
pub(crate) use drive::{Drive, Reply, Service};
pub(crate) use names::{Request, text_of};

/// The status of a command that has worked. A refusal adds its number.
const SUCCESS: u8 = 0x40;

/// Why the card has refused a command, by the ZXpand's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the folder cannot be read or written")]
    Fault = 1,
    #[error("the card's folder is missing")]
    NoCard = 3,
    #[error("there is no such file")]
    NoFile = 4,
    #[error("there is no such folder")]
    NoPath = 5,
    #[error("a card cannot hold that name")]
    BadName = 6,
    #[error("a program may not do that")]
    Denied = 7,
    #[error("the file exists; a name that begins with > replaces it")]
    Exists = 8,
    #[error("that makes no sense to a ZXpand")]
    BadArgument = 9,
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::*;
        match error.kind() {
            NotFound => Self::NoFile,
            NotADirectory => Self::NoPath,
            AlreadyExists => Self::Exists,
            PermissionDenied | ReadOnlyFilesystem | DirectoryNotEmpty | IsADirectory => {
                Self::Denied
            }
            _ => Self::Fault,
        }
    }
}
