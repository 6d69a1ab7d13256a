//! Tests of the whole way from shapes to pixels.

use egui::epaint::{
    CircleShape, ClippedShape, ImageDelta, RectShape, TessellationOptions, Tessellator,
};
use egui::{
    Color32, ColorImage, Mesh, Rect, Shape, StrokeKind, TextureId, TextureOptions, TexturesDelta,
    pos2, vec2,
};
use proptest::prelude::*;

use super::*;

const WHITE: u32 = 0x00FF_FFFF;
const SIZE: [usize; 2] = [150, 100];
const IMAGE: TextureId = TextureId::Managed(1);

/// A canvas over a picture of stripes, with a host that copies only what is said to have changed.
struct Window {
    canvas: Canvas,
    scaler: Scaler,
    shown: Vec<u32>,
}

impl Window {
    fn new() -> Self {
        let mut window = Self {
            canvas: Canvas::default(),
            scaler: Scaler::default(),
            shown: vec![0; SIZE[0] * SIZE[1]],
        };
        window.canvas.resize(SIZE);
        window.set_texture(
            TextureId::default(),
            [Color32::WHITE; 2],
            TextureOptions::LINEAR,
        );
        window.set_texture(
            IMAGE,
            [Color32::RED, Color32::BLUE],
            TextureOptions::NEAREST,
        );
        window.set_stripes(0);
        window
    }

    fn set_texture(&mut self, id: TextureId, colours: [Color32; 2], options: TextureOptions) {
        let image = ImageDelta::full(ColorImage::new([2, 1], colours.into()), options);
        let changes = TexturesDelta {
            set: vec![(id, image)],
            free: Vec::new(),
        };
        self.canvas
            .scene
            .set(Vec::new(), changes, 1.0, &Area::default());
    }

    fn set_stripes(&mut self, black_row: usize) {
        self.scaler.show([8, 8], |pixels| {
            pixels.fill(WHITE);
            pixels[black_row * 8..][..8].fill(0);
        });
    }

    fn draw(&mut self, shapes: &[Shape], zoom: f32, hole: Area) -> Vec<u32> {
        let clip_rect = Rect::EVERYTHING;
        let shapes = shapes
            .iter()
            .cloned()
            .map(|shape| ClippedShape { clip_rect, shape });
        self.canvas
            .scene
            .set(shapes.collect(), TexturesDelta::default(), zoom, &hole);
        self.scaler.place(hole);
        self.canvas.compose(&mut self.scaler);
        let screen = self.canvas.take_screen();
        for area in &screen.changed {
            for y in area.rows.clone() {
                for x in area.columns.clone() {
                    self.shown[y * SIZE[0] + x] = screen.row(y)[x] & WHITE;
                }
            }
        }
        self.shown.clone()
    }
}

fn drawn(shape: impl Into<Shape>, zoom: f32) -> Vec<u32> {
    Window::new().draw(&[shape.into()], zoom, Area::default())
}

fn image(rect: Rect, tint: Color32) -> Shape {
    Shape::image(
        IMAGE,
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        tint,
    )
}

fn any_shape() -> impl Strategy<Value = Shape> {
    let place = || (-20.0..170.0f32, -20.0..120.0f32).prop_map(|(x, y)| pos2(x, y));
    let colours = vec![Color32::RED, Color32::GRAY, Color32::from_white_alpha(90)];
    (
        0..5,
        [place(), place(), place()],
        prop::sample::select(colours),
    )
        .prop_map(|(kind, [a, b, c], colour)| {
            let rect = Rect::from_two_pos(a, b);
            match kind {
                0 => Shape::rect_filled(rect, 0.0, colour),
                1 => Shape::rect_stroke(rect, 9.0, (2.5, colour), StrokeKind::Inside),
                2 => Shape::circle_filled(a, c.x / 4.0, colour),
                3 => Shape::convex_polygon(vec![a, b, c], colour, (1.0, Color32::GREEN)),
                _ => image(rect, colour),
            }
        })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(81),
        ..ProptestConfig::default()
    })]

    #[test]
    fn painting_what_has_changed_is_as_good_as_painting_all(
        mut shapes in prop::collection::vec(any_shape(), 6),
        steps in prop::collection::vec((0..9usize, any_shape(), 0..2usize, 0..3usize), 6),
    ) {
        let mut window = Window::new();
        for (place, shape, shift, black_row) in steps {
            shapes.iter_mut().skip(place).take(1).for_each(|it| *it = shape.clone());
            let hole = Area { columns: 50 + shift * 30..130 + shift * 30, rows: 10..90 };
            let [old, new] = [&mut window, &mut Window::new()].map(|it| {
                it.set_stripes(black_row * 3);
                it.draw(&shapes, 1.0, hole.clone())
            });
            prop_assert!(old == new);
        }
    }
}

#[test]
fn round_shapes_look_as_their_triangles_do() {
    let rect = Rect::from_min_size(pos2(8.3, 6.6), vec2(70.2, 45.0));
    let (fill, line) = (Color32::from_gray(100), (2.5, Color32::WHITE));
    let shapes: [Shape; 4] = [
        RectShape::filled(rect, 0.0, Color32::WHITE).into(),
        RectShape::new(rect, 8.0, fill, line, StrokeKind::Inside).into(),
        RectShape::new(rect, 8.0, fill, line, StrokeKind::Outside).into(),
        CircleShape {
            center: rect.center(),
            radius: 20.0,
            fill,
            stroke: line.into(),
        }
        .into(),
    ];
    for (shape, zoom) in shapes.iter().flat_map(|it| [(it, 1.0), (it, 1.5)]) {
        let mut mesh = Mesh::default();
        Tessellator::new(zoom, TessellationOptions::default(), [2, 1], Vec::new())
            .tessellate_shape(shape.clone(), &mut mesh);
        let pairs = drawn(shape.clone(), zoom)
            .into_iter()
            .zip(drawn(mesh, zoom));
        let gaps = Vec::from_iter(pairs.map(|(ours, theirs)| (ours as u8).abs_diff(theirs as u8)));
        // egui makes corners a little rounder than it is asked to, by less than half a pixel.
        let (worst, many) = (gaps.iter().max(), gaps.iter().filter(|&&it| it > 8).count());
        assert!(
            worst < Some(&128) && many < 400,
            "{shape:?}: {worst:?}, {many}"
        );
    }
}

#[test]
fn triangles_that_meet_paint_each_pixel_once() {
    let mut mesh = Mesh::default();
    for (x, y) in [
        (70.5, 40.5),
        (0.0, 0.0),
        (150.0, 0.0),
        (150.0, 100.0),
        (0.0, 100.0),
    ] {
        mesh.colored_vertex(pos2(x, y), Color32::from_white_alpha(100));
    }
    (1..=4).for_each(|corner| mesh.add_triangle(0, corner, corner % 4 + 1));
    assert!(drawn(mesh, 1.0).iter().all(|&it| it == 0x64_6464));
}

#[test]
fn an_image_is_stretched_and_follows_its_texture() {
    let shapes = [image(
        Rect::from_min_size(pos2(0.0, 0.0), vec2(4.0, 1.0)),
        Color32::WHITE,
    )];
    let mut window = Window::new();
    let shown = window.draw(&shapes, 1.0, Area::default());
    assert_eq!(shown[..5], [0xFF_0000, 0xFF_0000, 0xFF, 0xFF, 0]);
    window.set_texture(
        IMAGE,
        [Color32::BLACK, Color32::from_rgb(0, 0, 200)],
        TextureOptions::LINEAR,
    );
    let shown = window.draw(&shapes, 1.0, Area::default());
    assert_eq!(shown[..5], [0, 50, 150, 200, 0]);
}

#[test]
fn only_what_changed_is_damaged() {
    let (mut canvas, mut scaler) = (Canvas::default(), Scaler::default());
    canvas.resize([300, 100]);
    scaler.show([100, 20], |pixels| pixels.fill(WHITE));
    scaler.place(Area {
        columns: 64..264,
        rows: 10..50,
    });
    canvas.compose(&mut scaler);
    canvas.take_screen();

    scaler.show([100, 20], |pixels| pixels.fill(WHITE));
    canvas.compose(&mut scaler);
    assert_eq!(canvas.take_screen().changed, []);

    scaler.show([100, 20], |pixels| {
        pixels.fill(WHITE);
        pixels[5 * 100 + 20] = 0;
    });
    canvas.compose(&mut scaler);
    let (columns, rows) = (96..128, 20..22);
    let screen = canvas.take_screen();
    assert_eq!(screen.changed, [Area { columns, rows }]);
    assert_eq!(screen.row(21)[103..107], [WHITE, 0, 0, WHITE]);
}
