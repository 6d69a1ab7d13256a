//! The television's cabinet. The picture itself is put in by the [canvas](crate::render).

use std::time::Duration;

use egui::emath::GuiRounding;
use egui::{Color32, Context, Id, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use zeddy_basic::{DisplayFile, charset};
use zeddy_machine::View;
use zeddy_session::Activity;

use crate::action::{Action, Actions};
use crate::event::Event;
use crate::glyphs::Glyphs;
use crate::pane::{Pane, State, store_changed};
use crate::render::Area;
use crate::widgets::Cells;
use crate::{marks, theme};

const BEZEL: f32 = 6.0;
const GLASS_CORNER: f32 = 8.0;
const BEZEL_COLOUR: Color32 = Color32::from_rgb(0x2B, 0x2E, 0x35);
/// From the picture to the edge of the pane.
const MARGIN: f32 = BEZEL + 3.0;
/// A whole multiple looks best, so it is worth a picture this much smaller.
const LEAST_FILL: f32 = 0.85;
/// A picture that would be smaller than this loses all but a thin border, and so grows.
const SMALL_SCALE: f32 = 2.0;
const THIN_BORDER: usize = 8;
/// A character's width and height in pixels.
const CELL: f32 = 8.0;
/// A screen that stays blank for this long gets an explanation.
const WORRYING_BLANK: Duration = Duration::from_millis(1500);

/// Where the picture goes, and how much of it.
#[derive(Clone, Default)]
pub(crate) struct Placement {
    pub(crate) area: Area,
    /// `None` while the television is out of sight.
    pub(crate) view: Option<View>,
}

impl Placement {
    pub(crate) fn ask_for(context: &Context, pixels: Rect, view: View) {
        let (area, view) = (Area::of(pixels), Some(view));
        context.data_mut(|data| data.insert_temp(Id::NULL, Self { area, view }));
    }

    /// What the television asked for, in the layout that has just been made.
    pub(crate) fn take(context: &Context) -> Self {
        context.data_mut(|data| data.remove_temp(Id::NULL).unwrap_or_default())
    }
}

#[derive(Default)]
pub(crate) struct TelevisionPane {
    badge: Option<&'static str>,
}

impl Pane for TelevisionPane {
    fn is_framed(&self) -> bool {
        false
    }

    fn least_size(&self) -> Vec2 {
        vec2(200.0, 160.0)
    }

    fn watch(&mut self, state: State) -> bool {
        store_changed(&mut self.badge, badge(state))
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let room = ui.max_rect();
        let zoom = ui.pixels_per_point();
        let machine = state.session.machine();
        let text = View::text(machine.config().standard);
        let space = room.shrink(MARGIN).size() * zoom;
        let mut view = state.preferences.view(machine);
        if view == View::bordered(machine.config().standard)
            && (space / extent_of(view)).min_elem() < SMALL_SCALE * zoom
        {
            view = with_thin_border(text);
        }
        let scale = fitting_scale(space / extent_of(view));
        let extent = (extent_of(view) * scale).round();
        let pixels = Rect::from_min_size((room.center() * zoom - extent / 2.0).floor(), extent);
        Placement::ask_for(ui, pixels, view);

        let glass = pixels / zoom;
        paint_cabinet(ui, room, glass, state.has_keyboard);
        let cells = cells_of(glass, view, state);
        paint_display_file(ui, glass, view, state);
        paint_badge(ui, glass, state);
        use_pointer(ui, glass, cells, state, actions);
    }
}

/// Where the 32 x 24 characters are, when a view fills the glass.
fn cells_of(glass: Rect, view: View, state: State) -> Cells {
    let text = View::text(state.session.machine().config().standard);
    let corner_of = |view: View| vec2(view.left as f32, view.top as f32);
    let scale = glass.size() / extent_of(view);
    Cells {
        corner: glass.min + (corner_of(text) - corner_of(view)) * scale,
        size: CELL * scale,
    }
}

fn wants_display_file(state: State) -> bool {
    state.services.iter().any(|it| it.shows_display_file())
}

/// Covers the picture with the display file, if a service wants that.
pub(crate) fn paint_display_file(ui: &Ui, glass: Rect, view: View, state: State) {
    if !wants_display_file(state) {
        return;
    }
    let (painter, cells) = (ui.painter_at(glass), cells_of(glass, view, state));
    painter.rect_filled(glass, GLASS_CORNER, Color32::WHITE);
    let (memory, mut glyphs) = (state.session.memory(), Glyphs::new(&painter));
    for (index, row) in memory.display_file().rows().iter().enumerate() {
        for (column, &code) in row
            .codes
            .iter()
            .enumerate()
            .filter(|(_, it)| **it != charset::SPACE)
        {
            glyphs.add(
                cells.rect(index, column),
                memory.basic().shape(code),
                Color32::BLACK,
            );
        }
    }
    glyphs.paint(&painter);
}

fn use_pointer(ui: &Ui, glass: Rect, cells: Cells, state: State, actions: &mut Actions) {
    let response = ui.interact(glass, ui.id().with("glass"), Sense::CLICK);
    let file = state.session.memory().display_file();
    let shape = [DisplayFile::ROWS, DisplayFile::COLUMNS];
    let place = response.hover_pos().and_then(|at| cells.at(at, shape));
    if let Some(cell) = place.and_then(|(row, column)| file.cell(row, column)) {
        actions.pointed = Some(cell.address);
    }
    if response.double_clicked() {
        actions.push(Action::ToggleFullScreen);
    }
    if response.clicked() {
        actions.push(Action::KeyboardToMachine);
        if let Some((row, column)) = place {
            actions.announce(Event::TelevisionClicked { row, column });
        }
    }

    // Under the pointer, a ring is drawn only for a byte that has a twin. Any other
    // would be in the way of a game.
    let pointed = &state.marks.pointed;
    if response.hovered() && pointed.len() == 1 {
        return;
    }
    for (index, row) in file.rows().iter().enumerate() {
        let columns = pointed.iter().filter_map(|it| it.checked_sub(row.address));
        for column in columns.map(usize::from).filter(|&it| it < row.codes.len()) {
            marks::paint_ring(ui.painter(), cells.rect(index, column));
        }
    }
}

fn extent_of(view: View) -> Vec2 {
    vec2(view.width as f32, view.height as f32)
}

fn with_thin_border(mut view: View) -> View {
    (view.left, view.width) = (view.left - THIN_BORDER, view.width + 2 * THIN_BORDER);
    (view.top, view.height) = (view.top - THIN_BORDER, view.height + 2 * THIN_BORDER);
    view
}

/// Why the picture stands still.
pub(crate) fn badge(state: State) -> Option<&'static str> {
    let is_worrying = state.now - state.blank_since.unwrap_or(state.now) > WORRYING_BLANK;
    if state.session.is_paused() {
        Some("⏸ Paused")
    } else if wants_display_file(state) {
        Some("The display file: FAST makes no picture")
    } else {
        let is_computing = is_worrying && state.session.now().activity() == Activity::Running;
        is_computing.then_some("Running in FAST, which makes no picture")
    }
}

fn fitting_scale(room: Vec2) -> f32 {
    let largest = room.min_elem().max(0.0);
    match largest.floor() {
        whole if whole >= largest * LEAST_FILL => whole,
        _ => largest,
    }
}

fn paint_cabinet(ui: &Ui, room: Rect, glass: Rect, has_keyboard: bool) {
    let painter = ui.painter_at(room);
    let room = room.round_to_pixels(ui.pixels_per_point());
    for surround in [
        room.with_max_y(glass.top()),
        room.with_min_y(glass.bottom()),
        Rect::from_min_max(pos2(room.left(), glass.top()), glass.left_bottom()),
        Rect::from_min_max(glass.right_top(), pos2(room.right(), glass.bottom())),
    ] {
        painter.rect_filled(surround, 0.0, theme::BACKDROP);
    }
    let cabinet = glass.expand(BEZEL);
    let bezel = Stroke::new(BEZEL, BEZEL_COLOUR);
    let corner = GLASS_CORNER + BEZEL;
    painter.rect_stroke(cabinet, corner, bezel, StrokeKind::Inside);
    if has_keyboard {
        let ring = Stroke::new(1.5, theme::FOCUS.gamma_multiply(0.7));
        painter.rect_stroke(cabinet, corner, ring, StrokeKind::Outside);
    }
}

pub(crate) fn paint_badge(ui: &Ui, glass: Rect, state: State) {
    let Some(text) = badge(state) else { return };
    let painter = ui.painter_at(glass);
    let font = egui::FontId::proportional(14.0);
    let text = painter.layout_no_wrap(text.into(), font, Color32::WHITE);
    let corner = glass.right_top() + Vec2::new(-20.0 - text.size().x, 14.0);
    let plate = Rect::from_min_size(corner, text.size()).expand2(Vec2::new(10.0, 4.0));
    painter.rect_filled(plate, theme::CORNER, theme::LINE);
    painter.galley(corner, text, Color32::WHITE);
}
