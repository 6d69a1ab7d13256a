//! What the user reads for each control and its key.

use zeddy_machine::Keys;
use zeddy_session::Control::{self, *};

/// In the order in which they are listed and asked for. The arrows and Tab work the first five.
pub(crate) const CONTROLS: [Control; 9] = [Up, Down, Left, Right, A, B, X, Y, Start];

pub(crate) fn control_name(control: Control) -> String {
    match control {
        A => "Fire".into(),
        B | X | Y | Start => format!("Button {control:?}"),
        _ => format!("{control:?}"),
    }
}

/// The key of the user's own keyboard that works it.
pub(super) fn host_key(control: Control) -> Option<&'static str> {
    let place = CONTROLS.iter().position(|&it| it == control)?;
    ["↑", "↓", "←", "→", "Tab"].get(place).copied()
}

pub(crate) fn key_name(keys: Option<Keys>) -> String {
    keys.map_or("none".into(), |keys| keys.to_string())
}

pub(crate) fn question(control: Control) -> String {
    let name = control_name(control);
    format!(
        "Press the game's key for {name}. Delete is for none, Tab leaves it as it is, and Esc stops."
    )
}
