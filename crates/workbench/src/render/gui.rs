//! Runs egui, and hands what it draws to the canvas.

use std::time::Duration;

use egui::epaint::ClippedShape;
use egui::{
    Context, Event, Modifiers, PlatformOutput, Pos2, RawInput, Rect, TexturesDelta, Ui, ViewportId,
    vec2,
};

use super::canvas::Canvas;
use super::pixels::Area;
use crate::pane::store_changed;
use crate::theme;

/// The font atlas is as wide as the largest texture, and every copy of it counts.
const LARGEST_TEXTURE: usize = 2048;

pub(crate) struct Gui {
    pub(crate) context: Context,
    /// When egui itself wants to run again, to show a tooltip, say.
    due: Option<Duration>,
    /// Pixels per point.
    zoom: f32,
    /// The last layout's shapes, until the canvas has them.
    shapes: Option<Vec<ClippedShape>>,
    textures: TexturesDelta,
}

impl Default for Gui {
    fn default() -> Self {
        let context = Context::default();
        theme::apply(&context);
        Self {
            context,
            due: Some(Duration::ZERO),
            zoom: 1.0,
            shapes: None,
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
            self.wake();
        }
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
        let is_motion = |event: &Event| matches!(event, Event::PointerMoved(_));
        // What a drag has moved is shown by the next tick's layout, so that each tick makes only one.
        let least_delay =
            Duration::from_nanos((!events.is_empty() && events.iter().all(is_motion)).into());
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
        self.due = now.checked_add(delay.max(least_delay));
        self.shapes = Some(output.shapes);
        self.textures.append(output.textures_delta);
        output.platform_output
    }

    /// Gives the canvas the last layout, with the picture in `hole`. Returns whether there was a new one.
    pub(crate) fn hand_over(&mut self, canvas: &mut Canvas, hole: &Area) -> bool {
        let Some(shapes) = self.shapes.take() else {
            return false;
        };
        let textures = std::mem::take(&mut self.textures);
        canvas.scene.set(shapes, textures, self.zoom, hole);
        true
    }
}
