//! What is remembered from one run to the next.

use serde::{Deserialize, Serialize};
use zeddy_checkers::Level;

pub(super) const TABLE: &str = "checkers";
pub(super) const TALLY_TABLE: &str = "checkers_tally";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Options {
    /// Whether true speed holds for the program's replies too.
    pub(super) original_pace: bool,
    /// Whether to put line 230 right. `None` until the player has been asked.
    pub(super) fix_crowning: Option<bool>,
    pub(super) level: Level,
}
