//! Runs egui, and rasterises what it draws.

use std::time::{Duration, Instant};

use egui::epaint::{ClippedShape, Primitive};
use egui::{
    ClippedPrimitive, Context, Event, Modifiers, PlatformOutput, Pos2, RawInput, Rect,
    TexturesDelta, Ui, ViewportId, vec2,
};
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};

use super::canvas::Canvas;
use crate::theme;

/// The font atlas is as wide as the largest texture, and every copy of it counts.
const LARGEST_TEXTURE: usize = 2048;

pub(crate) struct Gui {
    context: Context,
    renderer: EguiSoftwareRender,
    started: Instant,
    /// When egui itself wants to run again, to show a tooltip, say.
    due: Option<Instant>,
    /// Pixels per point.
    zoom: f32,
    shapes: Vec<ClippedShape>,
    textures: TexturesDelta,
    is_raster_stale: bool,
}

impl Gui {
    pub(crate) fn new() -> Self {
        let context = Context::default();
        theme::apply(&context);
        Self {
            context,
            renderer: EguiSoftwareRender::new(ColorFieldOrder::Bgra).with_caching(false),
            started: Instant::now(),
            due: Some(Instant::now()),
            zoom: 1.0,
            shapes: Vec::new(),
            textures: TexturesDelta::default(),
            is_raster_stale: true,
        }
    }

    pub(crate) fn context(&self) -> &Context {
        &self.context
    }

    pub(crate) fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= Instant::now())
    }

    pub(crate) fn set_zoom(&mut self, zoom: f32) {
        if std::mem::replace(&mut self.zoom, zoom) != zoom {
            self.start_afresh();
        }
    }

    /// For when the canvas is new.
    pub(crate) fn start_afresh(&mut self) {
        self.is_raster_stale = true;
        self.wake();
    }

    pub(crate) fn wake(&mut self) {
        self.due = Some(Instant::now());
    }

    /// Lays the window out, and lets its widgets act on `events`, whose positions are in pixels.
    pub(crate) fn run(
        &mut self,
        [width, height]: [usize; 2],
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
            time: Some(self.started.elapsed().as_secs_f64()),
            modifiers,
            events,
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.zoom);

        let output = self.context.run_ui(input, contents);
        let viewport = output.viewport_output.get(&ViewportId::ROOT);
        let delay = viewport.map_or(Duration::MAX, |viewport| viewport.repaint_delay);
        self.due = Instant::now().checked_add(delay);
        self.is_raster_stale |= !output.textures_delta.is_empty() || output.shapes != self.shapes;
        self.shapes = output.shapes;
        self.textures.append(output.textures_delta);
        output.platform_output
    }

    /// Draws the last layout into the canvas's layer, unless it is there. Returns whether it drew.
    pub(crate) fn rasterise(&mut self, canvas: &mut Canvas) -> bool {
        if !std::mem::take(&mut self.is_raster_stale) {
            return false;
        }
        let mut primitives = self.context.tessellate(self.shapes.clone(), self.zoom);
        primitives.retain(is_visible);
        let [width, height] = canvas.size();
        let mut layer = BufferMutRef::new(canvas.cleared_layer(), width, height);
        let textures = std::mem::take(&mut self.textures);
        self.renderer
            .render(&mut layer, &primitives, &textures, self.zoom);
        true
    }
}

fn is_visible(clipped: &ClippedPrimitive) -> bool {
    match &clipped.primitive {
        Primitive::Mesh(mesh) => mesh
            .calc_bounds()
            .intersect(clipped.clip_rect)
            .is_positive(),
        Primitive::Callback(_) => false,
    }
}
