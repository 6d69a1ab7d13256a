//! What surrounds the panes: bars, tabs and the television's cabinet.

pub(super) mod side;
pub(super) mod status;
pub(super) mod television;
