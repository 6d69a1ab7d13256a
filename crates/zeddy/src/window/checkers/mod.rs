//! The panes for Checkers.

use super::host::Host;
use super::pane::Pane;

pub(super) fn panes(_host: &mut Host) -> Vec<Box<dyn Pane>> {
    Vec::new()
}
