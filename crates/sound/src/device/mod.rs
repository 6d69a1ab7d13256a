//! Sound devices, as streams of samples from -1 to 1. Only this module knows of cpal.

#[cfg_attr(feature = "device", path = "system.rs")]
#[cfg_attr(not(feature = "device"), path = "absent.rs")]
mod backend;
mod description;
#[cfg(feature = "device")]
mod health;

pub use backend::{Stream, list, play, record};
pub(crate) use description::Changed;
pub use description::{Direction, Format, Listed};
