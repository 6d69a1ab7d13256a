//! Small widgets that give the panes one look.

use egui::{
    Frame, InnerResponse, Response, RichText, Sense, StrokeKind, TextStyle, Ui, pos2, vec2,
};

use super::theme;

/// A small heading over a group of controls.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    let text = RichText::new(title.to_uppercase()).small().weak();
    ui.label(text.extra_letter_spacing(1.0));
}

/// A raised box as wide as the pane.
pub(crate) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    let frame = Frame::new().fill(theme::CARD).corner_radius(theme::CORNER);
    frame.inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    })
}

/// An on/off switch with its label.
pub(crate) fn switch(ui: &mut Ui, is_on: &mut bool, label: &str) -> Response {
    let track = vec2(30.0, 16.0);
    let gap = ui.spacing().icon_spacing;
    let font = TextStyle::Body.resolve(ui.style());
    let text = ui.painter().layout_no_wrap(label.into(), font, theme::TEXT);
    let size = vec2(track.x + gap + text.size().x, ui.spacing().interact_size.y);
    let (rect, mut response) = ui.allocate_exact_size(size, Sense::click());
    if response.clicked() {
        *is_on = !*is_on;
        response.mark_changed();
    }

    let radius = track.y / 2.0;
    let track = egui::Rect::from_min_size(rect.left_center() - vec2(0.0, radius), track);
    let visuals = ui.style().interact(&response);
    let (fill, knob) = match *is_on {
        true => (theme::ACCENT, track.right() - radius),
        false => (visuals.bg_fill, track.left() + radius),
    };
    let painter = ui.painter();
    painter.rect(track, radius, fill, visuals.bg_stroke, StrokeKind::Outside);
    painter.circle_filled(pos2(knob, track.center().y), radius - 2.0, theme::TEXT);
    let text_corner = track.right_center() + vec2(gap, -text.size().y / 2.0);
    painter.galley(text_corner, text, theme::TEXT);
    response
}

/// For text that was worded to follow "zeddy: " on a terminal.
pub(crate) fn sentence_case(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}
