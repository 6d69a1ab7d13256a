//! The ZX80's 4K BASIC as data. It has other codes than the ZX81's, whole numbers only, and lines
//! with no length and no hidden numbers.
//!
//! A [`Memory`](crate::Memory) of [`Basic::Zx80`](crate::Basic::Zx80) gives its lines,
//! variables and screen.

pub mod charset;
pub mod image;
pub mod keyword;
pub mod sysvar;
#[cfg(test)]
mod tests;
pub(crate) mod variables;
