//! Sound devices, as streams of samples from -1 to 1. Only this module knows of cpal.

#[cfg(not(feature = "device"))]
mod absent;
mod description;
#[cfg(feature = "device")]
mod health;
#[cfg(feature = "device")]
mod speaker;
#[cfg(feature = "device")]
mod system;

#[cfg(not(feature = "device"))]
pub use absent::{Speaker, Stream, list, play, record};
pub use description::{Direction, Format, Listed};
#[cfg(feature = "device")]
pub use {
    speaker::Speaker,
    system::{Stream, list, play, record},
};
