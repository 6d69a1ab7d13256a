//! The simple things that a layout is made of, and how each is painted.

use std::rc::Rc;

use egui::{Pos2, Vec2, pos2, vec2};

use super::pixels::{Area, WHOLE, fade, is_opaque, nearest, over, stencilled, tinted, weighted};
use super::textures::Texture;

/// All its places are in pixels.
pub(super) struct Piece {
    /// It paints nothing outside this.
    pub(super) area: Area,
    pub(super) colour: u32,
    pub(super) form: Form,
}

pub(super) enum Form {
    Fill,
    /// What lies between an inner and an outer radius.
    Ring {
        centre: Pos2,
        radii: [f32; 2],
    },
    /// A stencil's pixels as they are, with this one at the area's corner. Text is drawn so.
    Copy(Rc<Texture>, [usize; 2]),
    /// The window's pixel at x, y has the colour at `origin + (x, y) * step` in the texture.
    Image {
        texture: Rc<Texture>,
        origin: Pos2,
        step: Vec2,
    },
    /// Its corners go from top to bottom, and have colours of their own.
    Triangle(Box<[Corner; 3]>, Option<Rc<Texture>>),
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) at: Pos2,
    pub(super) in_texture: Pos2,
    pub(super) colour: u32,
}

impl Piece {
    /// Whether nothing under its area shows.
    pub(super) fn is_solid(&self) -> bool {
        matches!(self.form, Form::Fill) && is_opaque(self.colour)
    }

    /// A hash of all that decides the colour of any one pixel in its area.
    pub(super) fn fingerprint(&self) -> u64 {
        let start = u64::from(self.colour);
        let with = |hash, [x, y]: [u32; 2]| stir(hash, u64::from(x) << 32 | u64::from(y));
        let with_place = |hash, place: Pos2| with(hash, [place.x.to_bits(), place.y.to_bits()]);
        match &self.form {
            Form::Fill => start,
            Form::Ring { centre, radii } => {
                with_place(with(stir(start, 1), radii.map(f32::to_bits)), *centre)
            }
            Form::Copy(texture, [x, y]) => {
                let shift = [
                    x.wrapping_sub(self.area.columns.start),
                    y.wrapping_sub(self.area.rows.start),
                ];
                with(with(start, [2, texture.serial]), shift.map(|it| it as u32))
            }
            Form::Image {
                texture,
                origin,
                step,
            } => with_place(
                with_place(with(start, [3, texture.serial]), *origin),
                step.to_pos2(),
            ),
            Form::Triangle(corners, texture) => {
                let start = with(start, [4, texture.as_ref().map_or(0, |it| it.serial)]);
                corners.iter().fold(start, |hash, it| {
                    with_place(
                        with_place(stir(hash, it.colour.into()), it.at),
                        it.in_texture,
                    )
                })
            }
        }
    }

    /// Paints a part of its area. `rows` start with that part's first, and are `width` pixels long.
    pub(super) fn paint(&self, part: &Area, rows: &mut [u32], width: usize) {
        let (colour, left) = (self.colour, part.columns.start);
        let rows = rows
            .chunks_mut(width)
            .map(|row| &mut row[part.columns.clone()]);
        let rows = part.rows.clone().zip(rows);
        match &self.form {
            Form::Fill => rows.for_each(|(_, row)| fill(row, colour)),
            Form::Ring {
                centre,
                radii: [inner, outer],
            } => {
                for (y, row) in rows {
                    for (pixel, x) in row.iter_mut().zip(left..) {
                        let distance = (middle(x, y) - *centre).length_sq().sqrt();
                        let within = |radius: f32| (radius + 0.5 - distance).clamp(0.0, 1.0);
                        let cover = (within(*outer) - within(*inner)) * f32::from(WHOLE);
                        *pixel = over(fade(colour, cover as u16), *pixel);
                    }
                }
            }
            Form::Copy(texture, [x, top]) => {
                for (y, row) in rows {
                    let source = texture.row(top + y - self.area.rows.start);
                    let source = &source[x + left - self.area.columns.start..];
                    for (pixel, &source) in row.iter_mut().zip(source) {
                        *pixel = over(stencilled(source, colour), *pixel);
                    }
                }
            }
            Form::Image {
                texture,
                origin,
                step,
            } => {
                for (y, row) in rows {
                    let start = *origin + middle(left, y).to_vec2() * *step;
                    if texture.is_stencil {
                        texture.paint_along(start, step.x, row, |it| stencilled(it, colour));
                    } else {
                        texture.paint_along(start, step.x, row, |it| tinted(it, colour));
                    }
                }
            }
            Form::Triangle(corners, texture) => {
                for (y, row) in rows {
                    paint_triangle(corners, texture.as_deref(), row, [left, y]);
                }
            }
        }
    }
}

/// Adds a word to a hash.
pub(super) fn stir(hash: u64, word: u64) -> u64 {
    /// 2^64 over the golden ratio, which spreads each bit over those above it.
    const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
    let spread = hash.wrapping_add(1).wrapping_mul(SPREAD);
    spread ^ spread >> 29 ^ word
}

fn middle(x: usize, y: usize) -> Pos2 {
    pos2(x as i32 as f32, y as i32 as f32) + vec2(0.5, 0.5)
}

fn fill(row: &mut [u32], colour: u32) {
    if is_opaque(colour) {
        row.fill(colour);
    } else {
        row.iter_mut().for_each(|it| *it = over(colour, *it));
    }
}

/// Paints the pixels of a row whose middles are inside. Two triangles that share an edge work it out
/// alike, so no pixel on it is missed or painted twice.
fn paint_triangle(
    corners: &[Corner; 3],
    texture: Option<&Texture>,
    row: &mut [u32],
    [left, y]: [usize; 2],
) {
    let [top, between, bottom] = corners;
    let level = middle(left, y).y;
    let crossing = |from: &Corner, to: &Corner| {
        let x = from.at.x + (to.at.x - from.at.x) * ((level - from.at.y) / (to.at.y - from.at.y));
        nearest(x).saturating_sub(left).min(row.len())
    };
    let long = crossing(top, bottom);
    let short = if level <= between.at.y {
        crossing(top, between)
    } else {
        crossing(between, bottom)
    };
    let (start, end) = (long.min(short), long.max(short));
    let row = &mut row[start..end];
    if texture.is_none() && top.colour == between.colour && top.colour == bottom.colour {
        return fill(row, top.colour);
    }
    let cross = |one: Vec2, other: Vec2| one.x * other.y - one.y * other.x;
    let (to_between, to_bottom) = (between.at - top.at, bottom.at - top.at);
    for (pixel, x) in row.iter_mut().zip(left + start..) {
        let place = (middle(x, y) - top.at) / cross(to_between, to_bottom);
        let shares = [cross(place, to_bottom), cross(to_between, place)];
        let weight = |share: f32| (share * f32::from(WHOLE) + 0.5) as u16;
        let second = weight(shares[0]).min(WHOLE);
        let third = weight(shares[1]).min(WHOLE - second);
        let colour = weighted([
            (top.colour, WHOLE - second - third),
            (between.colour, second),
            (bottom.colour, third),
        ]);
        let colour = texture.map_or(colour, |texture| {
            let along = |corner: &Corner| corner.in_texture - top.in_texture;
            let place = top.in_texture + along(between) * shares[0] + along(bottom) * shares[1];
            tinted(texture.at(place), colour)
        });
        *pixel = over(colour, *pixel);
    }
}
