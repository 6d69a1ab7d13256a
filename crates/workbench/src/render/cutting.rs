//! Cuts egui's shapes into pieces.
//!
//! Nearly all that the panes draw is upright rectangles and text. Those are kept whole, as egui's
//! triangles take many times as long to paint.

use egui::epaint::{ClippedShape, Mesh, RectShape, TessellationOptions, Tessellator, Vertex, WHITE_UV};
use egui::{Pos2, Rect, Shape, TextureId, Vec2, pos2, vec2};
use std::rc::Rc;

use super::piece::{Corner, Form, Piece};
use super::pixels::{Area, nearest, pixel_of};
use super::textures::{Texture, Textures};

/// In pixels. egui makes a faint line of a thinner rectangle.
const THINNEST: f32 = 2.0;
/// A texture that is out by less of a pixel than this is copied as it is.
const SLIP: f32 = 0.01;

/// Adds the pieces that are in the window. `zoom` is in pixels per point.
pub(super) fn cut(shapes: Vec<ClippedShape>, zoom: f32, window: &Area, textures: &Textures, pieces: &mut Vec<Piece>) {
    let font_size = textures.get(TextureId::default()).map_or([1, 1], |it| it.size);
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
            Shape::Rect(rect) if self.is_plain(&rect) => self.add_rect(&rect),
            Shape::Circle(circle) if circle.stroke.is_empty() => {
                let (centre, radius) = (circle.center * self.zoom, circle.radius * self.zoom);
                let area = Area::of(Rect::from_pos(centre).expand(radius + 0.5));
                self.add(area, pixel_of(circle.fill), |_| Form::Disc { centre, radius });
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

    fn is_plain(&self, shape: &RectShape) -> bool {
        shape.stroke.is_empty()
            && shape.brush.is_none()
            && shape.blur_width == 0.0
            && shape.angle == 0.0
            && shape.corner_radius.is_same()
            && shape.rect.size().min_elem() * self.zoom > THINNEST
    }

    /// With round corners, it is three rectangles and the quarters of four discs.
    fn add_rect(&mut self, shape: &RectShape) {
        let colour = pixel_of(shape.fill);
        let rect = shape.rect * self.zoom;
        if shape.corner_radius.nw == 0 {
            return self.add(Area::of(rect), colour, |_| Form::Fill);
        }
        let rect = Rect::from_min_max(rect.min.round(), rect.max.round());
        let radius = (f32::from(shape.corner_radius.nw) * self.zoom).round();
        let radius = radius.min((rect.size().min_elem() / 2.0).floor());
        let inner = rect.shrink(radius);
        let mut fill = |x, y| self.add(Area::of(Rect::from_x_y_ranges(x, y)), colour, |_| Form::Fill);
        fill(inner.x_range(), rect.top()..=inner.top());
        fill(rect.x_range(), inner.top()..=inner.bottom());
        fill(inner.x_range(), inner.bottom()..=rect.bottom());
        for corner in [Rect::left_top, Rect::right_top, Rect::left_bottom, Rect::right_bottom] {
            let centre = corner(&inner);
            let area = Area::of(Rect::from_two_pos(centre, corner(&rect)));
            self.add(area, colour, |_| Form::Disc { centre, radius });
        }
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
            let shift = vec2(area.columns.start as f32, area.rows.start as f32) - rect.min.to_vec2();
            let corner = from + shift;
            let whole = [nearest(corner.x), nearest(corner.y)];
            let slips = [corner - pos2(whole[0] as f32, whole[1] as f32), to - from - rect.size()];
            if slips.iter().all(|it: &Vec2| it.abs().max_elem() < SLIP) && whole[0] < texture.size[0] {
                Form::Copy(texture, whole)
            } else {
                Form::Image { texture, origin, step }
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
    pos2(share.x * texture.size[0] as f32, share.y * texture.size[1] as f32)
}
