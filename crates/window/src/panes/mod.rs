//! The panes for tapes, typing, paper and settings.

pub(crate) mod deck;
#[cfg(feature = "gamepad")]
pub(crate) mod gamepad;
pub(crate) mod kept;
pub(crate) mod machine;
pub(crate) mod paper;
pub(crate) mod sound;
pub(crate) mod type_basic;
pub(crate) mod window;
