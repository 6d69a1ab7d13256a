//! The panes that are no part of Checkers or the debugger.

pub(crate) mod deck;
pub(crate) mod kept;
pub(crate) mod keyboard;
pub(crate) mod machine;
pub(crate) mod paper;
pub(crate) mod settings;
pub(crate) mod television;
