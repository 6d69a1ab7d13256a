//! A television picture inside a pane.

use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use zeddy_machine::{Picture, View};

pub(super) fn texture(
    context: &Context,
    picture: &Picture,
    view: View,
    options: TextureOptions,
) -> TextureHandle {
    let mut pixels = vec![0; view.width * view.height];
    picture.render(view, &mut pixels);
    let colour = |pixel: u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    };
    let image = ColorImage::new(
        [view.width, view.height],
        pixels.into_iter().map(colour).collect(),
    );
    context.load_texture("picture", image, options)
}
