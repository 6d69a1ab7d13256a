//! The services that are no part of Checkers or the debugger.

pub(crate) mod advice;
pub(crate) mod capture;
#[cfg(feature = "gamepad")]
pub(crate) mod gamepad;
pub(crate) mod keeper;
pub(crate) mod loading;
pub(crate) mod printer;
pub(crate) mod remote;
pub(crate) mod shuttle;
pub(crate) mod signals;
pub(crate) mod sound;
pub(crate) mod watching;
