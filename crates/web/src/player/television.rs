//! Keeps a canvas in step with the picture, and draws only the lines that change.

use zeddy_machine::{Machine, Picture, View};

use crate::canvas::Surface;

#[derive(Default)]
pub(super) struct Television {
    shown: Option<(Picture, View)>,
    pixels: Vec<u32>,
}

impl Television {
    pub(super) fn draw(&mut self, machine: &Machine, surface: &Surface) {
        let (picture, view) = (machine.picture(), View::bordered(machine.config().standard));
        let changed = match &self.shown {
            Some((shown, shown_view)) if *shown_view == view => picture.changes_from(shown, view),
            _ => {
                surface.resize(view.width, view.height);
                self.pixels.resize(view.width * view.height, 0);
                Some(view)
            }
        };
        if let Some(lines) = changed {
            let pixels = &mut self.pixels[..lines.width * lines.height];
            picture.render(lines, pixels);
            surface.show(pixels, [0, lines.top - view.top], lines.width);
            self.shown = Some((picture.clone(), view));
        }
    }
}
