//! How the panes put addresses and bytes into words.

use egui::{Response, Tooltip, Ui};
use zeddy_basic::charset;

/// An address both ways, since BASIC counts in decimal and machine code in hex.
pub(super) fn address(address: u16) -> String {
    format!("{address} (${address:04X})")
}

/// A byte in decimal, in hex and as PRINT shows it.
pub(super) fn byte(code: u8) -> String {
    let meaning = match (code, charset::glyph(code)) {
        (charset::SPACE, _) => "space".to_owned(),
        (charset::NEWLINE, _) => "NEWLINE".to_owned(),
        (_, Some(glyph)) if glyph.inverse => format!("inverse {}", glyph.character),
        (_, Some(glyph)) => glyph.character.to_string(),
        (_, None) => charset::to_text(&[code]).trim().replace('?', ""),
    };
    format!("{code} (${code:02X}) {meaning}")
}

pub(super) fn describe_byte(ui: &mut Ui, at: u16, code: u8) {
    ui.monospace(format!("Address {}\nValue   {}", address(at), byte(code)));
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
