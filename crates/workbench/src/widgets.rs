//! Small widgets that give the panes one look.

use egui::{
    Button, Color32, Context, Frame, Id, InnerResponse, Label, Margin, Modal, Painter, Panel, Pos2,
    Rect, Response, RichText, ScrollArea, Sense, Stroke, StrokeKind, TextStyle, Ui, Vec2, Widget,
    pos2, vec2,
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

/// A panel at the foot of a pane, with a gap above it.
pub(crate) fn foot(name: &'static str) -> Panel {
    let gap = Margin {
        top: 6,
        ..Margin::ZERO
    };
    Panel::bottom(name).frame(Frame::new().inner_margin(gap))
}

/// Shows such a panel. Left to itself, it would draw beyond a pane that is too small for it.
pub(crate) fn show_foot(foot: Panel, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let clip = ui.clip_rect();
    foot.show_inside(ui, |ui| {
        ui.shrink_clip_rect(clip);
        contents(ui);
    });
}

/// A vertical scroll area that has this height whenever its contents are taller.
pub(crate) fn scroll_area_of_height(height: f32) -> ScrollArea {
    ScrollArea::vertical()
        .min_scrolled_height(height)
        .max_height(height)
}

/// A dialog over the whole window.
pub(crate) fn modal(name: &'static str, context: &Context) -> Modal {
    Modal::new(Id::new(name)).frame(Frame::window(&context.global_style()))
}

/// Adds a button with a tooltip, and returns whether it was clicked.
pub(crate) fn hinted(ui: &mut Ui, button: impl Widget, hint: &str) -> bool {
    ui.add(button).on_hover_text(hint).clicked()
}

/// Adds a button that may be shown as the present choice, and returns whether it was clicked.
pub(crate) fn choice(ui: &mut Ui, label: &str, is_chosen: bool) -> bool {
    ui.add(Button::new(label).selected(is_chosen)).clicked()
}

/// Faint text, cut short to fit one line.
pub(crate) fn weak_line(ui: &mut Ui, text: impl Into<RichText>) {
    ui.add(Label::new(text.into().weak()).truncate());
}

/// The sentence over a grid, which says what it is.
pub(crate) fn caption(ui: &mut Ui, text: &str, may_wrap: bool) {
    let label = Label::new(RichText::new(text).size(12.5));
    ui.add(if may_wrap {
        label.wrap()
    } else {
        label.truncate()
    });
}

/// Adds a switch with a tooltip, and returns whether it was clicked.
pub(crate) fn hinted_switch(ui: &mut Ui, mut is_on: bool, label: &str, hint: &str) -> bool {
    switch(ui, &mut is_on, label).on_hover_text(hint).changed()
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
    let track = Rect::from_min_size(rect.left_center() - vec2(0.0, radius), track);
    let visuals = ui.style().interact(&response);
    let (fill, knob) = if *is_on {
        (theme::ACCENT, track.right() - radius)
    } else {
        (visuals.bg_fill, track.left() + radius)
    };
    let painter = ui.painter();
    painter.rect(track, radius, fill, visuals.bg_stroke, StrokeKind::Outside);
    painter.circle_filled(pos2(knob, track.center().y), radius - 2.0, theme::TEXT);
    let text_corner = track.right_center() + vec2(gap, -text.size().y / 2.0);
    painter.galley(text_corner, text, theme::TEXT);
    response
}

/// For text that was worded to follow "zeddy: " on a terminal.
pub(crate) fn sentence_case(text: impl ToString) -> String {
    let text = text.to_string();
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

/// Paints an X whose arms go `reach` each way.
pub(crate) fn paint_cross(painter: &Painter, centre: Pos2, reach: f32, line: Stroke) {
    for arm in [vec2(reach, reach), vec2(reach, -reach)] {
        painter.line_segment([centre - arm, centre + arm], line);
    }
}

/// Paints a line round the inside of a rectangle.
pub(crate) fn paint_outline(painter: &Painter, rect: Rect, width: f32, colour: Color32) {
    painter.rect_stroke(rect, 0.0, Stroke::new(width, colour), StrokeKind::Inside);
}

/// Where the cells of a grid are.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    pub(crate) corner: Pos2,
    pub(crate) size: Vec2,
}

impl Cells {
    /// The row and column under a point, in a grid of so many rows and columns.
    pub(crate) fn at(self, point: Pos2, [rows, columns]: [usize; 2]) -> Option<(usize, usize)> {
        let place = (point - self.corner) / self.size;
        let (row, column) = (place.y as usize, place.x as usize);
        (place.min_elem() >= 0.0 && row < rows && column < columns).then_some((row, column))
    }

    pub(crate) fn rect(self, row: usize, column: usize) -> Rect {
        let corner = self.corner + vec2(column as f32, row as f32) * self.size;
        Rect::from_min_size(corner, self.size)
    }
}
