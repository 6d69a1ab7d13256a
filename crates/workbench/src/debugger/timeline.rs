//! A slider over the machine's history.

use egui::{Slider, Ui};
use zeddy_session::Session;

use super::text;
use crate::action::Actions;

/// The slider's scale is this power of the time, so the last seconds get most of its length.
const STRETCH: f64 = 3.0;
const LABEL_WIDTH: f32 = 96.0;

pub(super) fn show(ui: &mut Ui, session: &Session, actions: &mut Actions) {
    let (start, end) = session.debugger().timeline().into_inner();
    let length = (end - start).max(1) as f64;
    let behind = end.saturating_sub(session.machine().clock());
    let mut place = 1.0 - (behind as f64 / length).powf(STRETCH.recip());
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - LABEL_WIDTH).max(0.0);
        let slider = Slider::new(&mut place, 0.0..=1.0)
            .show_value(false)
            .smart_aim(false);
        let hint = format!("Drag to go back, by up to {}", text::seconds(end - start));
        if ui.add(slider).on_hover_text(hint).changed() {
            let behind = (1.0 - place).powf(STRETCH) * length;
            seek(end.saturating_sub(behind as u64), actions);
        }
        match behind {
            0 => ui.weak("now"),
            _ => ui.label(format!("{} ago", text::seconds(behind))),
        };
    });
}

/// Pauses the machine at a moment of its history.
pub(super) fn seek(clock: u64, actions: &mut Actions) {
    actions.change_session(move |session| {
        session.pause();
        session.debugger_mut().seek(clock);
    });
}
