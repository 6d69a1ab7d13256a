//! The images that egui draws from: its fonts, and the panes' pictures.

use std::collections::BTreeMap;
use std::rc::Rc;

use egui::{ImageData, Pos2, TextureFilter, TextureId, TexturesDelta, vec2};

use super::pixels::{WHOLE, mix, over, pixel_of};

#[derive(Clone)]
pub(super) struct Texture {
    /// No other image has had this number.
    pub(super) serial: u32,
    pub(super) size: [usize; 2],
    pixels: Vec<u32>,
    /// Whether it is mixed between its pixels.
    is_smooth: bool,
    /// Whether it is all white, more or less faint, as fonts are.
    pub(super) is_stencil: bool,
}

impl Texture {
    /// Beyond the edge, the last row is repeated.
    pub(super) fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y.min(self.size[1] - 1) * self.size[0]..][..self.size[0]]
    }

    /// Puts its colours over a row of pixels, going right from `start`.
    pub(super) fn paint_along(
        &self,
        start: Pos2,
        step: f32,
        row: &mut [u32],
        tint: impl Fn(u32) -> u32,
    ) {
        const ONE: f32 = 65536.0;
        let paint = |pixel: &mut u32, colour| *pixel = over(tint(colour), *pixel);
        if self.is_smooth {
            for (pixel, steps) in row.iter_mut().zip(0..) {
                paint(pixel, self.at(start + vec2(steps as f32 * step, 0.0)));
            }
            return;
        }
        let source = self.row(start.y as usize);
        let (mut place, step) = ((start.x * ONE) as u32, (step * ONE) as i32);
        for pixel in row {
            paint(pixel, source[(place as usize >> 16).min(source.len() - 1)]);
            place = place.wrapping_add_signed(step);
        }
    }

    /// The colour at a place, which is measured in the texture's pixels.
    pub(super) fn at(&self, place: Pos2) -> u32 {
        let pixel = |x: usize, y| self.row(y)[x.min(self.size[0] - 1)];
        if !self.is_smooth {
            return pixel(place.x as usize, place.y as usize);
        }
        let split = |place: f32| {
            let fine = ((place - 0.5) * f32::from(WHOLE)) as u32;
            ((fine / u32::from(WHOLE)) as usize, fine as u16 % WHOLE)
        };
        let ((x, across), (y, down)) = (split(place.x), split(place.y));
        let between = |y| mix(pixel(x, y), pixel(x + 1, y), across);
        mix(between(y), between(y + 1), down)
    }
}

#[derive(Default)]
pub(super) struct Textures {
    all: BTreeMap<TextureId, Rc<Texture>>,
    serial: u32,
    /// Those that egui has freed. The layout that freed them may still draw from them.
    freed: Vec<TextureId>,
}

impl Textures {
    pub(super) fn get(&self, id: TextureId) -> Option<&Rc<Texture>> {
        self.all.get(&id).filter(|it| !it.pixels.is_empty())
    }

    pub(super) fn update(&mut self, changes: TexturesDelta) {
        for id in std::mem::replace(&mut self.freed, changes.free) {
            self.all.remove(&id);
        }
        for (id, change) in changes.set {
            let ImageData::Color(image) = change.image;
            let pixels = Vec::from_iter(image.pixels.iter().copied().map(pixel_of));
            let is_stencil = image.pixels.iter().all(|it| it.to_array() == [it.a(); 4]);
            self.serial = self.serial.wrapping_add(1);
            let Some([left, top]) = change.pos else {
                let texture = Texture {
                    serial: self.serial,
                    size: image.size,
                    pixels,
                    is_stencil,
                    is_smooth: change.options.magnification == TextureFilter::Linear,
                };
                self.all.insert(id, Rc::new(texture));
                continue;
            };
            let Some(texture) = self.all.get_mut(&id).map(Rc::make_mut) else {
                continue;
            };
            for (row, y) in pixels.chunks(image.width().max(1)).zip(top..) {
                texture.pixels[y * texture.size[0] + left..][..row.len()].copy_from_slice(row);
            }
            texture.is_stencil &= is_stencil;
            // New glyphs in the font's texture leave the old ones as they were.
            if id != TextureId::default() {
                texture.serial = self.serial;
            }
        }
    }
}
