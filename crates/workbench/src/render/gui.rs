//! Runs egui, and rasterises what it draws.

use std::time::Duration;

use egui::epaint::{ClippedShape, Primitive};
use egui::{
    ClippedPrimitive, Context, Event, Modifiers, PlatformOutput, Pos2, RawInput, Rect, TextureId,
    TexturesDelta, Ui, ViewportId, pos2, vec2,
};
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};

use super::canvas::Canvas;
use super::changed;
use super::pixels::Area;
use crate::pane::store_changed;
use crate::theme;

/// The font atlas is as wide as the largest texture, and every copy of it counts.
const LARGEST_TEXTURE: usize = 2048;

pub(crate) struct Gui {
    pub(crate) context: Context,
    renderer: EguiSoftwareRender,
    /// When egui itself wants to run again, to show a tooltip, say.
    due: Option<Duration>,
    /// Pixels per point.
    zoom: f32,
    /// The last layout's shapes, until they are in the layer.
    shapes: Option<Vec<ClippedShape>>,
    /// What the layer holds, unless all of it must be drawn again.
    drawn: Option<Vec<ClippedShape>>,
    textures: TexturesDelta,
}

impl Default for Gui {
    fn default() -> Self {
        let context = Context::default();
        theme::apply(&context);
        Self {
            context,
            renderer: EguiSoftwareRender::new(ColorFieldOrder::Bgra).with_caching(false),
            due: Some(Duration::ZERO),
            zoom: 1.0,
            shapes: None,
            drawn: None,
            textures: TexturesDelta::default(),
        }
    }
}

impl Gui {
    pub(crate) fn is_due(&self, now: Duration) -> bool {
        self.due.is_some_and(|due| due <= now)
    }

    pub(crate) fn set_zoom(&mut self, zoom: f32) {
        if store_changed(&mut self.zoom, zoom) {
            self.start_afresh();
        }
    }

    /// Has everything drawn again, as when the canvas is new.
    pub(crate) fn start_afresh(&mut self) {
        self.drawn = None;
        self.wake();
    }

    pub(crate) fn wake(&mut self) {
        self.due = Some(Duration::ZERO);
    }

    /// Lays the window out, and lets its widgets act on `events`, whose positions are in pixels.
    pub(crate) fn run(
        &mut self,
        [width, height]: [usize; 2],
        now: Duration,
        mut events: Vec<Event>,
        modifiers: Modifiers,
        contents: impl FnMut(&mut Ui),
    ) -> PlatformOutput {
        for event in &mut events {
            if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = event {
                *pos = *pos / self.zoom;
            }
        }
        let size = vec2(width as f32, height as f32) / self.zoom;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            max_texture_side: Some(LARGEST_TEXTURE),
            time: Some(now.as_secs_f64()),
            modifiers,
            events,
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.zoom);

        let output = self.context.run_ui(input, contents);
        let viewport = output.viewport_output.get(&ViewportId::ROOT);
        let delay = viewport.map_or(Duration::MAX, |viewport| viewport.repaint_delay);
        self.due = now.checked_add(delay);
        // New glyphs in the font's texture leave the old ones as they were.
        let mut changes = output.textures_delta.set.iter();
        if changes.any(|(id, change)| *id != TextureId::default() || change.is_whole()) {
            self.drawn = None;
        }
        self.shapes = Some(output.shapes);
        self.textures.append(output.textures_delta);
        output.platform_output
    }

    /// Brings the canvas's layer up to the last layout. Returns whether that changed it.
    pub(crate) fn rasterise(&mut self, canvas: &mut Canvas) -> bool {
        let Some(shapes) = self.shapes.take() else {
            return false;
        };
        let rects = match &self.drawn {
            Some(drawn) => changed::rects(drawn, &shapes),
            None => vec![Rect::EVERYTHING],
        };
        for &rect in &rects {
            self.draw(&shapes, rect, canvas);
        }
        // Textures are freed last, as any of the rectangles may have needed them.
        let mut nothing = [[0; 4]];
        let mut nothing = BufferMutRef::new(&mut nothing, 1, 1);
        let freed = std::mem::take(&mut self.textures);
        self.renderer.render(&mut nothing, &[], &freed, self.zoom);
        self.drawn = Some(shapes);
        !rects.is_empty()
    }

    /// Draws afresh whatever lies in `rect`.
    fn draw(&mut self, shapes: &[ClippedShape], rect: Rect, canvas: &mut Canvas) {
        let [width, height] = canvas.size();
        let span = |range: egui::Rangef, most: usize| {
            let end = ((range.max * self.zoom).ceil() as usize).min(most);
            ((range.min * self.zoom) as usize).min(end)..end
        };
        let area = Area {
            columns: span(rect.x_range(), width),
            rows: span(rect.y_range(), height),
        };
        let corner = |x: usize, y: usize| pos2(x as f32, y as f32);
        let pixels = Rect::from_min_max(
            corner(area.columns.start, area.rows.start),
            corner(area.columns.end, area.rows.end),
        );
        let points = pixels / self.zoom;

        let is_touching = |shape: &&ClippedShape| changed::reach(shape).intersects(points);
        let touching = shapes.iter().filter(is_touching).cloned().collect();
        let mut primitives = self.context.tessellate(touching, self.zoom);
        // The rasteriser rounds a clip rectangle outwards.
        let clip = pixels.shrink(0.01) / self.zoom;
        for primitive in &mut primitives {
            primitive.clip_rect = primitive.clip_rect.intersect(clip);
        }
        primitives.retain(is_visible);
        let mut layer = BufferMutRef::new(canvas.layer_cleared_in(&area), width, height);
        let textures = TexturesDelta {
            set: std::mem::take(&mut self.textures.set),
            free: Vec::new(),
        };
        self.renderer
            .render(&mut layer, &primitives, &textures, self.zoom);
    }
}

fn is_visible(clipped: &ClippedPrimitive) -> bool {
    let Primitive::Mesh(mesh) = &clipped.primitive else {
        return false;
    };
    let bounds = mesh.calc_bounds();
    bounds.intersect(clipped.clip_rect).is_positive()
}
