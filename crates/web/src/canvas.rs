//! Hands pixels to a canvas.

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const SURFACE: &str = "
export interface Surface {
  resize(width: number, height: number): void;
  draw(pixels: Uint8ClampedArray<ArrayBuffer>, left: number, top: number, width: number): void;
}";

#[wasm_bindgen]
extern "C" {
    /// The glue's side of a canvas.
    #[wasm_bindgen(typescript_type = "Surface")]
    pub type Surface;

    #[wasm_bindgen(method)]
    pub(crate) fn resize(this: &Surface, width: usize, height: usize);

    #[wasm_bindgen(method)]
    fn draw(this: &Surface, pixels: Clamped<&[u8]>, left: usize, top: usize, width: usize);
}

impl Surface {
    /// Shows rows of `0x00RRGGBB`, which it turns into a canvas's bytes where they lie.
    pub(crate) fn show(&self, pixels: &mut [u32], [left, top]: [usize; 2], width: usize) {
        for pixel in &mut *pixels {
            *pixel = u32::from_be(*pixel << 8 | 0xFF);
        }
        self.draw(Clamped(bytemuck::cast_slice(pixels)), left, top, width);
    }
}
