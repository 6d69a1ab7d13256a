//! What is kept for each game, by its content: its keys, its hardware and its save slots.

mod controls_pane;
mod key_map;
mod key_names;
mod records;
mod saves_pane;
mod slots;

pub(crate) use controls_pane::ControlsPane;
pub(crate) use key_map::{Command as KeyMapCommand, KeyMap, SET_KEYS};
pub(crate) use key_names::{CONTROLS, control_name, key_name, question};
pub(crate) use records::own_keys;
pub(crate) use records::{HardwareChoice, Record, Records};
pub(crate) use saves_pane::SavesPane;
pub(crate) use slots::{Command as SlotsCommand, RESTORE, SAVE, Slots};
