//! Fits a grid's rows and columns, and what its cells show, to the room.

use egui::{Rangef, Rect, Vec2, vec2};

use crate::radix::Radix;

/// Room for the rows' addresses and the columns' numbers.
pub(crate) const GUTTER: Vec2 = vec2(38.0, 13.0);
/// A glyph is crisp at multiples of this size, and no cell that shows one is smaller.
pub(super) const GLYPH_DOTS: f32 = 8.0;
const LARGEST_CELL: Vec2 = vec2(56.0, 56.0);
/// What is left of a blank row or column when the others need its room.
const SQUEEZED: Vec2 = vec2(2.0, 1.0);
/// The sizes of type, and the width of a digit as a share of that.
const TYPE_SIZES: [f32; 2] = [8.0, 15.0];
const DIGIT_WIDTH: f32 = 0.61;
/// Between the number in one cell and that in the next.
const GAP: f32 = 4.0;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Face {
    /// The character over its code.
    Stacked,
    /// The character and then its code.
    InLine,
    Code,
    Character,
}

/// Which rows and columns hold something to see.
#[derive(Clone, PartialEq)]
pub(crate) struct Used {
    pub(crate) rows: Vec<bool>,
    pub(crate) columns: Vec<bool>,
}

impl Used {
    pub(crate) fn all(is_used: bool, [rows, columns]: [usize; 2]) -> Self {
        Self {
            rows: vec![is_used; rows],
            columns: vec![is_used; columns],
        }
    }

    /// The room in which each that is used can show a character.
    pub(crate) fn least_size(&self) -> Vec2 {
        let (used, blank) = self.counts();
        GUTTER + used * GLYPH_DOTS + blank * SQUEEZED
    }

    /// Those that are used, and the others, across and down.
    fn counts(&self) -> (Vec2, Vec2) {
        let count = |wanted| {
            let [x, y] = [&self.columns, &self.rows]
                .map(|all| all.iter().filter(|&&it| it == wanted).count());
            vec2(x as f32, y as f32)
        };
        (count(true), count(false))
    }
}

pub(crate) struct Sizes {
    /// The most that a cell has room for.
    pub(crate) face: Face,
    pub(super) cell: Vec2,
    pub(super) type_size: f32,
    /// From the sheet's corner.
    pub(super) rows: Vec<Rangef>,
    pub(super) columns: Vec<Rangef>,
}

impl Sizes {
    /// Blank rows and columns are squeezed, unless every cell has room for character and code.
    pub(crate) fn fitting(room: Vec2, used: &Used, radix: Radix) -> Self {
        let even = Self::sharing(
            room,
            &Used::all(true, [used.rows.len(), used.columns.len()]),
            radix,
        );
        let fits = (room - GUTTER - even.size()).min_elem() >= 0.0;
        match even.face {
            Face::Stacked | Face::InLine if fits => even,
            _ => Self::sharing(room, used, radix),
        }
    }

    fn sharing(room: Vec2, used: &Used, radix: Radix) -> Self {
        let (room, (count, blanks)) = (room - GUTTER, used.counts());
        let one = Vec2::splat(1.0);
        let cell = ((room - blanks * SQUEEZED) / count.max(one)).floor();
        let cell = cell.clamp(Vec2::splat(GLYPH_DOTS), LARGEST_CELL);
        let cell = cell.min(vec2(cell.y * 4.0, cell.x * 1.6)).floor();
        let blank = ((room - count * cell) / blanks.max(one))
            .floor()
            .clamp(SQUEEZED, cell);

        let [smallest, largest] = TYPE_SIZES;
        let type_for =
            |width: f32| ((width - GAP) / (radix.byte_digits() as f32 * DIGIT_WIDTH)).floor();
        // Digits have no tails, so type may be as tall as its cell.
        let tallest_stacked = (cell.y - GLYPH_DOTS - 1.0).min((cell.y * 0.45).floor());
        let faces = [
            (Face::Stacked, type_for(cell.x).min(tallest_stacked)),
            (
                Face::InLine,
                type_for(cell.x - GLYPH_DOTS - GAP / 2.0).min(smallest.max(cell.y - GAP)),
            ),
            (Face::Code, type_for(cell.x).min(cell.y)),
        ];
        let fitting = faces.into_iter().find(|&(_, size)| size >= smallest);
        let (face, type_size) = fitting.unwrap_or((Face::Character, smallest));
        Self {
            face,
            cell,
            type_size: type_size.min(largest),
            rows: lay_out(&used.rows, cell.y, blank.y),
            columns: lay_out(&used.columns, cell.x, blank.x),
        }
    }

    /// The sheet, without its gutter.
    pub(super) fn size(&self) -> Vec2 {
        let [x, y] = [&self.columns, &self.rows].map(|all| all.last().map_or(0.0, |it| it.max));
        vec2(x, y)
    }

    pub(super) fn rect(&self, (row, column): (usize, usize)) -> Rect {
        Rect::from_x_y_ranges(self.columns[column], self.rows[row])
    }

    /// The row and column under a point.
    pub(super) fn at(&self, point: Vec2) -> Option<(usize, usize)> {
        let find = |all: &[Rangef], at| all.iter().position(|it| it.contains(at));
        Some((find(&self.rows, point.y)?, find(&self.columns, point.x)?))
    }
}

fn lay_out(are_used: &[bool], used: f32, blank: f32) -> Vec<Rangef> {
    let mut end = 0.0;
    let next = |&is_used: &bool| {
        let start = end;
        end += if is_used { used } else { blank };
        Rangef::new(start, end)
    };
    are_used.iter().map(next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_grid_fits_any_room_from_its_least_and_numbers_stand_apart() {
        let mut sparse = Used::all(false, [24, 32]);
        sparse.rows[6..16].fill(true);
        sparse.columns[..20].fill(true);
        let extras = (0..40).flat_map(|x| (0..30).map(move |y| vec2(x as f32, y as f32) * 37.0));
        for extra in extras {
            for (used, radix) in [
                (&sparse, Radix::Decimal),
                (&Used::all(true, [24, 32]), Radix::Hex),
            ] {
                let room = used.least_size() + extra;
                let sizes = Sizes::fitting(room, used, radix);
                assert!((room - GUTTER - sizes.size()).min_elem() >= 0.0);
                let digits = radix.byte_digits() as f32 * DIGIT_WIDTH * sizes.type_size;
                assert!(sizes.face == Face::Character || digits + GAP <= sizes.cell.x);
            }
        }
    }
}
