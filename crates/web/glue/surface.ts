import type { Surface } from "zeddy-wasm";

export function surfaceOf(canvas: HTMLCanvasElement): Surface {
  const context = canvas.getContext("2d", { alpha: false });
  return {
    resize(width, height) {
      [canvas.width, canvas.height] = [width, height];
    },
    draw(pixels, left, top, width) {
      context?.putImageData(new ImageData(pixels, width), left, top);
    },
  };
}
