//! A program that could not be read whole, and what survives of it.
//!
//! Two things are kept. The *salvage* is for the user: a program that loads, made of the lines and
//! variables that survive. The [`ClearBits`] are for [`join`], which may complete them from another copy.

mod clear_bits;
mod fault;
mod file;
mod join;
mod losses;
mod program;

pub(crate) use self::clear_bits::{ClearBits, FRAYED_BITS, Piece, SHORTEST_PIECE, are_named_alike};
pub use self::fault::{Excerpt, Fault, FaultKind, Faults, HeardBit};
pub use self::file::is_named_damaged;
pub(crate) use self::file::stored_damage;
pub(crate) use self::join::{Failure, Joined, Joiner};
pub(crate) use self::losses::Loss;
pub use self::program::Damage;
