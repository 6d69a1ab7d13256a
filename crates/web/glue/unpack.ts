// Compiles a WebAssembly module that pack.js has made into text. A script can hold that, so a page
// works from a disk, where it can fetch nothing.

import { XzReadableStream } from "xz-decompress";

const DIGITS = 91;

/** The printable characters are the digits, but for `"`, `<` and the backslash. */
function digit(code: number): number {
  return code - 33 - Number(code > 34) - Number(code > 60) - Number(code > 92);
}

export async function compile(text: string): Promise<WebAssembly.Module> {
  // An xz stream is a multiple of four bytes, so any more is only the last pair's padding.
  const bytes = new Uint8Array(Math.floor((text.length * 13) / 64) * 4);
  let [bits, count, length] = [0, 0, 0];
  for (let place = 0; place < text.length; place += 2) {
    bits |= (digit(text.charCodeAt(place)) * DIGITS + digit(text.charCodeAt(place + 1))) << count;
    for (count += 13; count >= 8; count -= 8, bits >>= 8) {
      bytes[length++] = bits;
    }
  }
  const module = new Response(new XzReadableStream(new Blob([bytes]).stream()));
  return WebAssembly.compile(await module.arrayBuffer());
}
