//! The services that are no part of Checkers or the debugger.

pub(crate) mod advice;
pub(crate) mod capture;
pub(crate) mod full_screen;
pub(crate) mod keeper;
pub(crate) mod loading;
pub(crate) mod printer;
pub(crate) mod remote;
pub(crate) mod shuttle;
pub(crate) mod signals;
pub(crate) mod sound;
pub(crate) mod watching;
