//! Cuts egui's shapes into pieces.
//!
//! Nearly all that the panes draw is upright rectangles, circles and text. Those get pieces of their
//! own, as egui's triangles take many times as long to paint.

use egui::epaint::{
    ClippedShape, Mesh, RectShape, TessellationOptions, Tessellator, Vertex, WHITE_UV,
};
use egui::{Pos2, Rangef, Rect, Shape, StrokeKind, TextureId, Vec2, pos2, vec2};
use std::rc::Rc;

use super::piece::{Corner, Form, Piece};
use super::pixels::{Area, WHOLE, fade, nearest, pixel_of};
use super::textures::{Texture, Textures};

/// In pixels. egui makes a faint line of a thinner rectangle.
const THINNEST: f32 = 2.0;
/// The inner radius of a ring that has no hole.
const NO_HOLE: f32 = -1.0;
/// A texture that is out by less of a pixel than this is copied as it is.
const SLIP: f32 = 0.01;

/// Adds the pieces that are in the window. `zoom` is in pixels per point.
pub(super) fn cut(
    shapes: Vec<ClippedShape>,
    zoom: f32,
    window: &Area,
    textures: &Textures,
    pieces: &mut Vec<Piece>,
) {
    let font_size = textures
        .get(TextureId::default())
        .map_or([1, 1], |it| it.size);
    let mut cutter = Cutter {
        tessellator: Tessellator::new(zoom, TessellationOptions::default(), font_size, Vec::new()),
        mesh: Mesh::default(),
        clip: Area::default(),
        zoom,
        textures,
        pieces,
    };
    for ClippedShape { clip_rect, shape } in shapes {
        cutter.clip = Area::of(clip_rect * zoom).within(window);
        cutter.tessellator.set_clip_rect(clip_rect);
        cutter.add_shape(shape);
    }
}

struct Cutter<'a> {
    tessellator: Tessellator,
    mesh: Mesh,
    clip: Area,
    zoom: f32,
    textures: &'a Textures,
    pieces: &'a mut Vec<Piece>,
}

impl Cutter<'_> {
    fn add_shape(&mut self, shape: Shape) {
        match shape {
            Shape::Noop | Shape::Callback(_) => {}
            Shape::Vec(shapes) => shapes.into_iter().for_each(|it| self.add_shape(it)),
            Shape::Mesh(mesh) => self.add_mesh(&mesh),
            Shape::Rect(shape) if let Some((core, radius)) = self.core_of(&shape) => {
                self.add_rect(&shape, core, radius)
            }
            Shape::Circle(circle) if circle.radius > 0.0 => {
                let (centre, radius) = (circle.center * self.zoom, circle.radius * self.zoom);
                let outer = radius + circle.stroke.width * self.zoom;
                let whole = Rect::from_pos(centre).expand(outer + 0.5);
                // A fill that ended where the line begins would leave a faint gap.
                self.add_ring(
                    whole,
                    centre,
                    [NO_HOLE, radius.midpoint(outer)],
                    pixel_of(circle.fill),
                );
                self.add_ring(
                    whole,
                    centre,
                    [radius, outer],
                    pixel_of(circle.stroke.color),
                );
            }
            other => {
                let mut mesh = std::mem::take(&mut self.mesh);
                mesh.vertices.clear();
                mesh.indices.clear();
                mesh.texture_id = other.texture_id();
                self.tessellator.tessellate_shape(other, &mut mesh);
                self.add_mesh(&mesh);
                self.mesh = mesh;
            }
        }
    }

    /// `form` is given the part of the area that shows.
    fn add(&mut self, area: Area, colour: u32, form: impl FnOnce(&Area) -> Form) {
        let area = area.within(&self.clip);
        if colour != 0 && !area.is_empty() {
            let form = form(&area);
            self.pieces.push(Piece { area, colour, form });
        }
    }

    /// The rectangle between the centres of a shape's corners, and their radius, in whole pixels.
    /// It is none for a shape that only triangles will do for.
    fn core_of(&self, shape: &RectShape) -> Option<(Rect, f32)> {
        let whole = |place: f32| (place * self.zoom + 0.5f32.copysign(place)) as i32 as f32;
        let [min, max] = [shape.rect.min, shape.rect.max].map(|it| pos2(whole(it.x), whole(it.y)));
        let radius = whole(shape.corner_radius.nw.into());
        let radius = radius.min(((max - min).min_elem() as i32 / 2) as f32);
        let is_line_round = shape.stroke_kind != StrokeKind::Middle
            && (1.0..radius).contains(&(shape.stroke.width * self.zoom));
        let is_simple = shape.brush.is_none()
            && (shape.blur_width, shape.angle) == (0.0, 0.0)
            && shape.corner_radius.is_same()
            && shape.rect.size().min_elem() * self.zoom > THINNEST
            && (shape.stroke.is_empty() || is_line_round);
        is_simple.then(|| (Rect { min, max }.shrink(radius), radius))
    }

    fn add_rect(&mut self, shape: &RectShape, core: Rect, radius: f32) {
        let fill = pixel_of(shape.fill);
        self.add(Area::of(core), fill, |_| Form::Fill);
        if radius > 0.0 {
            self.add_border(core, [NO_HOLE, radius], fill);
        }
        let width = shape.stroke.width * self.zoom;
        let radii = match shape.stroke_kind {
            _ if shape.stroke.is_empty() => return,
            StrokeKind::Outside => [radius, radius + width],
            _ => [radius - width, radius],
        };
        self.add_border(core, radii, pixel_of(shape.stroke.color));
    }

    /// Adds all that lies between two distances from a rectangle.
    fn add_border(&mut self, core: Rect, radii: [f32; 2], colour: u32) {
        let [inner, outer] = radii.map(|it| it.max(0.0));
        for corner in [
            Rect::left_top,
            Rect::right_top,
            Rect::left_bottom,
            Rect::right_bottom,
        ] {
            let (centre, far) = (corner(&core), corner(&core.expand(outer + 0.5)));
            self.add_ring(Rect::from_two_pos(centre, far), centre, radii, colour);
        }
        // The sides have whole pixels, and a faint line where they end within one.
        let whole = outer.floor();
        for (near, far, share) in [
            (inner.floor(), inner.ceil(), inner.ceil() - inner),
            (inner.ceil(), whole, 1.0),
            (whole, outer.ceil(), outer - whole),
        ] {
            let colour = fade(colour, (share * f32::from(WHOLE)) as u16);
            let before = |it: Rangef| Rangef::new(it.min - far, it.min - near);
            let after = |it: Rangef| Rangef::new(it.max + near, it.max + far);
            let (x, y) = (core.x_range(), core.y_range());
            for (x, y) in [(before(x), y), (after(x), y), (x, before(y)), (x, after(y))] {
                self.add(Area::of(Rect::from_x_y_ranges(x, y)), colour, |_| {
                    Form::Fill
                });
            }
        }
    }

    fn add_ring(&mut self, part: Rect, centre: Pos2, radii: [f32; 2], colour: u32) {
        self.add(Area::of(part), colour, |_| Form::Ring { centre, radii });
    }

    fn add_mesh(&mut self, mesh: &Mesh) {
        let Some(texture) = self.textures.get(mesh.texture_id) else {
            return;
        };
        let is_font = mesh.texture_id == TextureId::default();
        let is_plain = |corners: &[&Vertex]| is_font && corners.iter().all(|it| it.uv == WHITE_UV);
        let vertex = |index: u32| &mesh.vertices[index as usize];
        let mut indices = &mesh.indices[..];
        while let [a, b, c, rest @ ..] = indices {
            let corners = [vertex(*a), vertex(*b), vertex(*c)];
            if let [c_again, b_again, d, rest @ ..] = rest
                && (b, c) == (b_again, c_again)
                && are_upright(corners, vertex(*d))
            {
                let ends = [corners[0], vertex(*d)];
                self.add_upright(ends, Some(texture).filter(|_| !is_plain(&ends)));
                indices = rest;
            } else {
                self.add_triangle(corners, Some(texture).filter(|_| !is_plain(&corners)));
                indices = rest;
            }
        }
    }

    fn add_upright(&mut self, [first, last]: [&Vertex; 2], texture: Option<&Rc<Texture>>) {
        let rect = Rect::from_min_max(first.pos, last.pos) * self.zoom;
        self.add(Area::of(rect), pixel_of(first.color), |area| {
            let Some(texture) = texture.cloned() else {
                return Form::Fill;
            };
            let [from, to] = [first, last].map(|it| in_pixels(it.uv, &texture));
            let step = (to - from) / rect.size();
            let origin = from - rect.min.to_vec2() * step;
            let shift =
                vec2(area.columns.start as f32, area.rows.start as f32) - rect.min.to_vec2();
            let corner = from + shift;
            let whole = [nearest(corner.x), nearest(corner.y)];
            let slips = [
                corner - pos2(whole[0] as f32, whole[1] as f32),
                to - from - rect.size(),
            ];
            if slips.iter().all(|it: &Vec2| it.abs().max_elem() < SLIP)
                && texture.is_stencil
                && whole[0] < texture.size[0]
            {
                Form::Copy(texture, whole)
            } else {
                Form::Image {
                    texture,
                    origin,
                    step,
                }
            }
        });
    }

    fn add_triangle(&mut self, vertices: [&Vertex; 3], texture: Option<&Rc<Texture>>) {
        let mut corners = vertices.map(|it| Corner {
            at: it.pos * self.zoom,
            in_texture: texture.map_or(Pos2::ZERO, |texture| in_pixels(it.uv, texture)),
            colour: pixel_of(it.color),
        });
        let area = Area::of(Rect::from_points(&corners.map(|it| it.at)));
        let any_colour = corners.iter().fold(0, |all, it| all | it.colour);
        self.add(area, any_colour, |_| {
            corners.sort_unstable_by(|one, other| one.at.y.total_cmp(&other.at.y));
            Form::Triangle(Box::new(corners), texture.cloned())
        });
    }
}

/// Whether these are the corners of a rectangle of one colour, in the order of reading.
fn are_upright([a, b, c]: [&Vertex; 3], d: &Vertex) -> bool {
    let are_corners = |[a, b, c, d]: [Pos2; 4]| b == pos2(d.x, a.y) && c == pos2(a.x, d.y);
    are_corners([a.pos, b.pos, c.pos, d.pos])
        && are_corners([a.uv, b.uv, c.uv, d.uv])
        && a.pos.x <= d.pos.x
        && a.pos.y <= d.pos.y
        && [b.color, c.color, d.color] == [a.color; 3]
}

fn in_pixels(share: Pos2, texture: &Texture) -> Pos2 {
    pos2(
        share.x * texture.size[0] as f32,
        share.y * texture.size[1] as f32,
    )
}
