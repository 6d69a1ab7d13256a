//! The parts of a ZXpand that are not on the bus: its card, and the work of its overlay ROM.
//!
//! The overlay cannot ship, so the host does that work at traps. What needs no file happens in the
//! session's state. What does is done once by the [`CardServer`], and reaches it as recorded inputs.

mod card;
mod drive;
mod guard;
mod listing;
mod names;
pub(crate) mod overlay;
mod server;
mod settings;

use std::io;

pub(crate) use card::Card;
pub(crate) use drive::{Drive, Reply, Service};
use guard::Guard;
pub use guard::is_zx81_file;
use names::{Request, text_of};
pub(crate) use server::CardServer;
pub(crate) use settings::asks_for_parameter;

/// The status of a command that has worked. A refusal adds its number.
const SUCCESS: u8 = 0x40;

/// Why the card has refused a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{}", zeddy_host::describe_io_error(&io::Error::from(*.0)))]
    Fault(io::ErrorKind),
    #[error("the card's folder is missing")]
    NoCard,
    #[error("there is no such file")]
    NoFile,
    #[error("there is no such folder")]
    NoPath,
    #[error("a card cannot hold that name")]
    BadName,
    #[error("a program may not do that")]
    Denied,
    /// The program is given the number that it would get if the file were not there.
    #[error("a program sees only ZX81 programs and their data")]
    Unseen(u8),
    #[error("a program may make only ZX81 programs and their data")]
    OtherKind,
    #[error("a program may change only what it has made")]
    NotItsOwn,
    #[error("the program has used up its allowance of {} MB", card::ALLOWANCE >> 20)]
    OverAllowance,
    #[error("the file exists; a name that begins with > replaces it")]
    Exists,
    #[error("that makes no sense to a ZXpand")]
    BadArgument,
}

impl Refusal {
    /// The ZXpand's number for it.
    pub(crate) fn number(self) -> u8 {
        use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
        match self {
            Self::Fault(PermissionDenied | ReadOnlyFilesystem) => 7,
            Self::Fault(_) => 1,
            Self::Unseen(number) => number,
            Self::NoCard => 3,
            Self::NoFile => 4,
            Self::NoPath => 5,
            Self::BadName => 6,
            Self::Denied | Self::OtherKind | Self::NotItsOwn | Self::OverAllowance => 7,
            Self::Exists => 8,
            Self::BadArgument => 9,
        }
    }

    /// Whether it is the guard's, which the user can lift.
    pub(crate) fn needs_whole_card(self) -> bool {
        matches!(self, Self::Unseen(_) | Self::OtherKind | Self::NotItsOwn)
    }

    /// Whether a real card would have done as asked, so that the program cannot be ready for it.
    pub(crate) fn is_unexpected(self) -> bool {
        self.needs_whole_card() || matches!(self, Self::Fault(_) | Self::OverAllowance)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::*;
        match error.kind() {
            NotFound => Self::NoFile,
            NotADirectory => Self::NoPath,
            AlreadyExists => Self::Exists,
            DirectoryNotEmpty | IsADirectory => Self::Denied,
            kind => Self::Fault(kind),
        }
    }
}
