//! Paints pieces. Red ones are smooth and bear the tape's O; black ones are milled and bear its X.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use zeddy_checkers::{Piece, Side};

use crate::widgets;

const SHADOW: Color32 = Color32::from_black_alpha(0x70);
const GOLD: Color32 = Color32::from_rgb(0xFF, 0xD2, 0x5E);
const MILLS: usize = 16;
/// On a smaller piece the milling would be a blur.
const LEAST_MILLED_RADIUS: f32 = 8.0;

// Lengths are in radii of the piece.
const THICKNESS: f32 = 0.13;
const FACE: f32 = 0.72;
const EMBLEM: f32 = 0.3;
const EMBLEM_LINE: f32 = 0.14;
const RIM_LINE: f32 = 0.07;
/// The crown's three points, each a triangle with its tip first.
const CROWN_POINTS: [[Vec2; 3]; 3] = [
    [vec2(-0.5, -0.24), vec2(0.1, 0.2), vec2(-0.38, 0.2)],
    [vec2(0.0, -0.42), vec2(0.28, 0.2), vec2(-0.28, 0.2)],
    [vec2(0.5, -0.24), vec2(0.38, 0.2), vec2(-0.1, 0.2)],
];
const CROWN_BAND: [Vec2; 2] = [vec2(-0.38, 0.33), vec2(0.38, 0.33)];
const JEWEL: f32 = 0.085;

struct Palette {
    edge: Color32,
    body: Color32,
    face: Color32,
    rim: Color32,
    emblem: Color32,
}

const RED: Palette = Palette {
    edge: Color32::from_rgb(0x8A, 0x1A, 0x14),
    body: Color32::from_rgb(0xEE, 0x4B, 0x3E),
    face: Color32::from_rgb(0xCF, 0x30, 0x26),
    rim: Color32::from_rgb(0xFF, 0x8E, 0x80),
    emblem: Color32::from_rgb(0xFF, 0xE6, 0xDE),
};

const BLACK: Palette = Palette {
    edge: Color32::from_rgb(0x02, 0x02, 0x03),
    body: Color32::from_rgb(0x17, 0x18, 0x1C),
    face: Color32::from_rgb(0x0B, 0x0B, 0x0E),
    rim: Color32::from_rgb(0x8D, 0x92, 0x9E),
    emblem: Color32::from_rgb(0xD5, 0xD9, 0xE0),
};

pub(super) fn paint(painter: &Painter, centre: Pos2, radius: f32, piece: Piece) {
    let palette = match piece.side {
        Side::Red => RED,
        Side::Black => BLACK,
    };
    let depth = vec2(0.0, radius * THICKNESS / 2.0);
    let top = centre - depth;
    let rim = Stroke::new((radius * RIM_LINE).max(1.0), palette.rim);
    painter.circle_filled(centre + 2.0 * depth, radius, SHADOW);
    painter.circle_filled(centre + depth, radius, palette.edge);
    painter.circle_filled(top, radius, palette.body);
    painter.circle_stroke(top, radius - rim.width, rim);
    painter.circle_filled(top, radius * FACE, palette.face);
    if piece.side == Side::Black && radius >= LEAST_MILLED_RADIUS {
        for mill in 0..MILLS {
            let outwards = Vec2::angled(TAU * mill as f32 / MILLS as f32);
            let ends = [radius * FACE, radius - rim.width];
            painter.line_segment(ends.map(|length| top + outwards * length), rim);
        }
    }
    let line = Stroke::new(radius * EMBLEM_LINE, palette.emblem);
    if piece.is_king {
        paint_crown(painter, top, radius);
    } else if piece.side == Side::Red {
        painter.circle_stroke(top, radius * EMBLEM, line);
    } else {
        widgets::paint_cross(painter, top, radius * EMBLEM, line);
    }
}

fn paint_crown(painter: &Painter, centre: Pos2, radius: f32) {
    let place = |point: Vec2| centre + point * radius;
    for point in CROWN_POINTS {
        let corners = point.map(place);
        painter.add(Shape::convex_polygon(corners.into(), GOLD, Stroke::NONE));
        painter.circle_filled(corners[0], radius * JEWEL, GOLD);
    }
    let band = Stroke::new(radius * EMBLEM_LINE, GOLD);
    painter.line_segment(CROWN_BAND.map(place), band);
}
