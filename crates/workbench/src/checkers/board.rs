//! Paints the board, and finds squares on it.

use std::time::Duration;

use egui::emath::GuiRounding;
use egui::{
    Color32, FontId, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use zeddy_checkers::tape::Thought;
use zeddy_checkers::tape::board::{ORIGIN, WIDTH};
use zeddy_checkers::{Contents, Position, Record, Square, Turn};

use super::animation::Slide;
use super::{pieces, watching};
use crate::{glyphs, theme, widgets};

const LIGHT: Color32 = Color32::from_rgb(0xEB, 0xD9, 0xB6);
pub(super) const DARK: Color32 = Color32::from_rgb(0x9B, 0x70, 0x4C);
const FRAME: Color32 = Color32::from_rgb(0x3A, 0x26, 0x18);
const INLAY: Color32 = Color32::from_rgb(0xB8, 0x93, 0x4A);
const NUMBER: Color32 = Color32::from_rgb(0xFF, 0xFA, 0xF0);
const MOVABLE: Color32 = Color32::from_rgb(0x4A, 0x83, 0xBD);
const LAST_MOVE: Color32 = Color32::from_rgb(0xB3, 0x8F, 0x35);
const PICKED: Color32 = Color32::from_rgb(0x2F, 0x6B, 0x48);
const TARGET: Color32 = Color32::from_rgb(0x42, 0x8C, 0x5B);
const PLATE: Color32 = Color32::from_black_alpha(0xDC);
const HOVER: Color32 = Color32::from_rgba_premultiplied(0x18, 0x18, 0x18, 0x18);
/// How much is left to see of a piece that has just been captured.
const GHOST_OPACITY: f32 = 0.3;
const TINT: f32 = 0.25;

const FRAME_WIDTH: f32 = 8.0;
const INLAY_INSET: f32 = 4.0;
const LINE_WIDTH: f32 = 2.0;
const CURSOR_WIDTH: f32 = 3.0;
const SMALLEST_SQUARE: f32 = 20.0;
const SMALLEST_NUMBER: f32 = 8.0;
const NUMBER_INSET: Vec2 = vec2(1.0, 0.0);

// These lengths are in squares.
const PIECE_RADIUS: f32 = 0.35;
const GHOST_RADIUS: f32 = 0.26;
const DOT_RADIUS: f32 = 0.14;
const NUMBER_HEIGHT: f32 = 0.2;
const GLYPH_SIZE: f32 = 0.5;
const RESULT_HEIGHT: f32 = 0.65;

/// All that the board shows.
pub(super) struct Scene<'a> {
    pub(super) position: Position,
    pub(super) last_move: Option<&'a Record>,
    pub(super) hint: Option<&'a Turn>,
    pub(super) thought: Option<&'a Thought>,
    /// The square whose byte is being pointed at, here or in another pane.
    pub(super) pointed: Option<Square>,
    pub(super) movable: Vec<Square>,
    /// Where the picked piece has been in this turn. It is on the last.
    pub(super) picked: &'a [Square],
    pub(super) targets: Vec<Square>,
    pub(super) cursor: Option<Square>,
    pub(super) hovered: Option<Square>,
    /// A piece that is in the air: its square, and where it is.
    pub(super) lifted: Option<(Square, Pos2)>,
}

/// Where the squares are.
#[derive(Clone, Copy)]
pub(super) struct Board {
    corner: Pos2,
    square: f32,
    /// Whether black is at the bottom.
    is_flipped: bool,
}

impl Board {
    /// Takes a row of the pane, with the largest board that fits in the middle of it.
    pub(super) fn allocate(ui: &mut Ui, most_height: f32, is_flipped: bool) -> (Self, Response) {
        let per_side = f32::from(Square::PER_SIDE);
        let room = ui.available_width().min(most_height) - 2.0 * FRAME_WIDTH;
        let square = (room / per_side).floor().max(SMALLEST_SQUARE);
        let size = Vec2::splat(square * per_side);
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), size.y + 2.0 * FRAME_WIDTH));
        let corner = (row.center() - size / 2.0).round_to_pixels(ui.pixels_per_point());
        let area = Rect::from_min_size(corner, size);
        let response = ui.interact(area, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
        (
            Self {
                corner,
                square,
                is_flipped,
            },
            response,
        )
    }

    pub(super) fn square_at(self, point: Option<Pos2>) -> Option<Square> {
        let point = point?;
        Square::all().find(|&square| self.rect(square).contains(point))
    }

    /// The piece that a slide moves, and where it has got to.
    pub(super) fn lift(self, slide: &Slide, now: Duration) -> (Square, Pos2) {
        let [from, to] = [slide.from, slide.to].map(|square| self.rect(square).center());
        (slide.from, from.lerp(to, slide.progress(now)))
    }

    pub(super) fn paint(self, painter: &Painter, scene: &Scene) {
        painter.rect_filled(self.outside(), theme::CORNER, FRAME);
        widgets::paint_outline(painter, self.outside().shrink(INLAY_INSET), 1.0, INLAY);
        for square in Square::all() {
            painter.rect_filled(self.rect(square), 0.0, scene.colour_of(square));
        }
        if let Some(record) = scene.last_move {
            self.paint_last_move(painter, record);
        }
        Square::all().for_each(|square| self.paint_square(painter, scene, square));
        if let Some(square) = scene.hovered.filter(|&square| scene.is_clickable(square)) {
            painter.rect_filled(self.rect(square), 0.0, HOVER);
        }
        for hop in scene.hint.map_or(&[][..], Turn::path).array_windows() {
            let [from, to] = hop.map(|square| self.rect(square).center());
            painter.arrow(from, to - from, Stroke::new(2.0 * CURSOR_WIDTH, FRAME));
            painter.arrow(from, to - from, Stroke::new(CURSOR_WIDTH, theme::FOCUS));
        }
        for (byte, _, colour) in scene.thought.into_iter().flat_map(watching::tested) {
            self.paint_tested(painter, byte.address, colour);
        }
        if let Some(square) = scene.pointed {
            widgets::paint_outline(painter, self.rect(square), LINE_WIDTH, theme::FOCUS);
        }
        if let Some(square) = scene.cursor {
            let outline = Stroke::new(CURSOR_WIDTH, theme::FOCUS);
            painter.rect_stroke(self.rect(square), 0.0, outline, StrokeKind::Outside);
        }
        if let Some((square, place)) = scene.lifted
            && let Some(piece) = scene.position.piece(square)
        {
            pieces::paint(painter, place, self.square * PIECE_RADIUS, piece);
        }
    }

    /// Says over the board how the game has ended.
    pub(super) fn paint_result(self, painter: &Painter, result: &str, ink: Color32) {
        let font = FontId::proportional(self.square * RESULT_HEIGHT);
        let text = painter.layout_no_wrap(result.to_owned(), font, ink);
        let place = Rect::from_center_size(self.outside().center(), text.size());
        painter.rect_filled(
            place.expand2(vec2(0.5, 0.2) * self.square),
            theme::CORNER,
            PLATE,
        );
        painter.galley(place.min, text, ink);
    }

    fn rect(self, square: Square) -> Rect {
        self.rect_at(square.row().into(), square.column().into())
    }

    fn rect_at(self, row: f32, column: f32) -> Rect {
        let right = column - f32::from(*Square::COLUMNS.start());
        let down = row - f32::from(*Square::ROWS.start());
        let (place, last) = (
            vec2(right, down),
            Vec2::splat(f32::from(Square::PER_SIDE - 1)),
        );
        let corner = self.corner + if self.is_flipped { last - place } else { place } * self.square;
        Rect::from_min_size(corner, Vec2::splat(self.square))
    }

    fn outside(self) -> Rect {
        let size = Vec2::splat(self.square * f32::from(Square::PER_SIDE));
        Rect::from_min_size(self.corner, size).expand(FRAME_WIDTH)
    }

    /// Marks a byte that the program tests. One that lies off the board is marked on the frame.
    fn paint_tested(self, painter: &Painter, address: u16, colour: Color32) {
        let Some(index) = address.checked_sub(ORIGIN + 1).map(usize::from) else {
            return;
        };
        let place = self.rect_at((index / WIDTH) as f32, (index % WIDTH + 1) as f32);
        let place = place.intersect(self.outside());
        if place.is_positive() {
            let tint = colour.gamma_multiply(TINT);
            let outline = Stroke::new(CURSOR_WIDTH, colour);
            painter.rect(place, 0.0, tint, outline, StrokeKind::Inside);
        }
    }

    /// A line along the path, over the ghosts of what it captured.
    fn paint_last_move(self, painter: &Painter, record: &Record) {
        let Some((_, turn)) = &record.played else {
            return;
        };
        let centre = |square| self.rect(square).center();
        let mut faint = painter.clone();
        faint.set_opacity(GHOST_OPACITY);
        for square in turn.captures() {
            if let Some(piece) = record.before.piece(square) {
                pieces::paint(&faint, centre(square), self.square * GHOST_RADIUS, piece);
            }
        }
        let line = Stroke::new(LINE_WIDTH, theme::AMBER);
        for hop in turn.path().array_windows() {
            painter.line_segment(hop.map(centre), line);
            painter.circle_filled(centre(hop[0]), 2.0 * LINE_WIDTH, theme::AMBER);
        }
    }

    fn paint_square(self, painter: &Painter, scene: &Scene, square: Square) {
        let rect = self.rect(square);
        if scene.position[square] != Contents::Unused {
            self.paint_number(painter, square, scene.colour_of(square));
        }
        let is_lifted = scene.lifted.is_some_and(|(lifted, _)| lifted == square);
        match scene.position[square] {
            Contents::Piece(piece) if !is_lifted => {
                pieces::paint(painter, rect.center(), self.square * PIECE_RADIUS, piece);
            }
            Contents::Stray(code) => {
                let place = rect.scale_from_center(GLYPH_SIZE);
                glyphs::paint(painter, place, code, Color32::BLACK, Color32::WHITE);
            }
            _ => {}
        }
        if scene.targets.contains(&square) {
            painter.circle_filled(rect.center(), self.square * DOT_RADIUS, theme::GREEN);
        }
    }

    /// On a patch of the square's own colour, so that the last move's line passes behind it.
    fn paint_number(self, painter: &Painter, square: Square, background: Color32) {
        let font = FontId::proportional((self.square * NUMBER_HEIGHT).round().max(SMALLEST_NUMBER));
        let text = painter.layout_no_wrap(square.to_string(), font, NUMBER);
        let place = Rect::from_min_size(self.rect(square).min + NUMBER_INSET, text.size());
        painter.rect_filled(place, 0.0, background);
        painter.galley(place.min, text, NUMBER);
    }
}

impl Scene<'_> {
    pub(super) fn is_clickable(&self, square: Square) -> bool {
        self.picked.last() == Some(&square)
            || self.movable.contains(&square)
            || self.targets.contains(&square)
    }

    /// A square is light where memory says so, even if an illegal move has put that there.
    fn colour_of(&self, square: Square) -> Color32 {
        let last_turn = self.last_move.and_then(|record| record.played.as_ref());
        if self.position[square] == Contents::Unused {
            LIGHT
        } else if self.targets.contains(&square) {
            TARGET
        } else if self.picked.contains(&square) {
            PICKED
        } else if self.movable.contains(&square) {
            MOVABLE
        } else if last_turn.is_some_and(|(_, turn)| turn.path().contains(&square)) {
            LAST_MOVE
        } else {
            DARK
        }
    }
}
