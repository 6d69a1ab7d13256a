//! Small pictures of machines, and how long ago they were taken.

use std::collections::HashMap;
use std::time::SystemTime;

use egui::{Color32, ColorImage, Id, Image, Rect, TextureHandle, TextureOptions, Ui};
use zeddy_session::Thumbnail;

use crate::pane::store_changed;

/// Drawn narrower than this many pixels, a picture is halved first, or thin lines would drop out.
const LEAST_FULL_WIDTH: f32 = 240.0;

/// Keeps the textures of the thumbnails that a pane has in sight, and no others.
#[derive(Default)]
pub(crate) struct Thumbnails {
    pass: u64,
    drawn: HashMap<Id, TextureHandle>,
    drawn_before: HashMap<Id, TextureHandle>,
}

impl Thumbnails {
    pub(crate) fn paint(&mut self, ui: &Ui, rect: Rect, thumbnail: &Thumbnail) {
        if store_changed(&mut self.pass, ui.cumulative_pass_nr()) {
            self.drawn_before = std::mem::take(&mut self.drawn);
        }
        let is_small = rect.width() * ui.pixels_per_point() < LEAST_FULL_WIDTH;
        let id = Id::new((thumbnail, is_small));
        let texture = self.drawn.entry(id).or_insert_with(|| {
            self.drawn_before.remove(&id).unwrap_or_else(|| {
                let image = image(thumbnail, if is_small { 2 } else { 1 });
                ui.load_texture("thumbnail", image, TextureOptions::LINEAR)
            })
        });
        Image::new(&*texture).paint_at(ui, rect);
    }
}

/// Each pixel is the mean of a square of the thumbnail's, `side` across.
fn image(thumbnail: &Thumbnail, side: usize) -> ColorImage {
    let (source, size) = (thumbnail.pixels(), Thumbnail::SIZE.map(|it| it / side));
    let pixel = |place: usize| {
        let corner = (place / size[0] * Thumbnail::SIZE[0] + place % size[0]) * side;
        let square = (0..side * side).map(|it| corner + it / side * Thumbnail::SIZE[0] + it % side);
        let [red, green, blue] = [16, 8, 0].map(|shift| {
            let sum: u32 = square.clone().map(|it| source[it] >> shift & 0xFF).sum();
            (sum as usize / (side * side)) as u8
        });
        Color32::from_rgb(red, green, blue)
    };
    ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect())
}

/// Such as "3 hours ago".
pub(crate) fn age(time: SystemTime, date: SystemTime) -> String {
    const MINUTE: u64 = 60;
    const HOUR: u64 = 60 * MINUTE;
    const DAY: u64 = 24 * HOUR;
    let age = date.duration_since(time).unwrap_or_default();
    let mut units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")]
        .into_iter()
        .map(|(length, name)| (age.as_secs() / length, name));
    match units.find(|&(count, _)| count > 0) {
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
        None => "just now".to_owned(),
    }
}
