//! The services that are no part of Checkers or the debugger.

pub(crate) mod advice;
pub(crate) mod capture;
pub(crate) mod edits;
pub(crate) mod fast_forward;
pub(crate) mod gamepad;
pub(crate) mod keeper;
pub(crate) mod loading;
pub(crate) mod remote;
pub(crate) mod sharing;
pub(crate) mod sound;
pub(crate) mod troubles;
pub(crate) mod watching;
