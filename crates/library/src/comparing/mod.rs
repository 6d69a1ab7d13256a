//! Compares programs: two in detail, or thousands by how many lines they share.

mod difference;
mod likeness;

pub use difference::Difference;
pub(crate) use difference::hex;
pub use likeness::likest;
pub(crate) use likeness::{Likeness, Outline, sha1};
