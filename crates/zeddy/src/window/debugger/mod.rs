//! The debugger's panes.

pub(super) mod changes;
pub(super) mod display_grid;
pub(super) mod grid;
mod text;

use super::host::Host;
use super::pane::Pane;

pub(super) fn panes(_host: &mut Host) -> Vec<Box<dyn Pane>> {
    Vec::new()
}
