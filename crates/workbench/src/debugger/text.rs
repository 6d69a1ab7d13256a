//! How the panes put addresses, bytes and times into words.

use egui::{Response, Tooltip, Ui};
use zeddy_basic::{Memory, charset};
use zeddy_machine::CLOCK_HZ;

use crate::radix::Radix;

/// A byte as a number, and as PRINT shows it.
pub(super) fn byte(memory: Memory, code: u8, radix: Radix) -> String {
    let meaning = match (code, memory.basic().glyph(code)) {
        (charset::SPACE, _) => "space".to_owned(),
        (charset::NEWLINE, _) => "NEWLINE".to_owned(),
        (_, Some(glyph)) if glyph.inverse => format!("inverse {}", glyph.character),
        (_, Some(glyph)) => glyph.character.to_string(),
        (_, None) => memory.basic().text(&[code]).trim().replace('?', ""),
    };
    format!("{}  {meaning}", radix.byte(code))
}

pub(super) fn describe_byte(ui: &mut Ui, memory: Memory, at: u16, radix: Radix) {
    ui.monospace(format!(
        "Address {}\nValue   {}",
        radix.address(at),
        byte(memory, memory.byte(at), radix)
    ));
}

/// A tooltip that follows the pointer and shows at once, for things that are read by sweeping over them.
pub(super) fn tooltip(response: Response, contents: impl FnOnce(&mut Ui)) -> Response {
    Tooltip::for_widget(&response)
        .at_pointer()
        .gap(16.0)
        .show(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            contents(ui);
        });
    response
}

/// Emulated time in seconds, with as many decimals as are worth reading.
pub(super) fn seconds(t_states: u64) -> String {
    let seconds = t_states as f64 / CLOCK_HZ as f64;
    let decimals = match seconds {
        ..1.0 => 3,
        1.0..100.0 => 2,
        _ => 0,
    };
    format!("{seconds:.decimals$} s")
}

/// The window's fonts lack Unicode's half-grey blocks, so plain grey stands in for them.
pub(super) fn printable(character: char) -> char {
    match character {
        '🮎'..='🮒' => '▒',
        _ => character,
    }
}
