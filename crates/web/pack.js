// Compresses a WebAssembly module, and prints it as text that glue/unpack.ts reads.
//
// Two characters hold 13 bits. With base64's 12, or with gzip, a published page would be over 500 KB.

import { execFileSync } from "node:child_process";
import { argv, stdout } from "node:process";

const options = ["--stdout", "--check=crc32", "--lzma2=preset=9e,dict=8MiB,lc=4,pb=0"];
const bytes = execFileSync("xz", [...options, argv[2]], { maxBuffer: Infinity });

const printable = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
const digits = printable.filter((character) => !'"<\\'.includes(character));
const pair = (value) => digits[Math.floor(value / digits.length)] + digits[value % digits.length];

let [text, bits, count] = ["", 0, 0];
for (const byte of bytes) {
  bits |= byte << count;
  count += 8;
  if (count >= 13) {
    text += pair(bits & 0x1fff);
    bits >>= 13;
    count -= 13;
  }
}
stdout.write(count > 0 ? text + pair(bits) : text);
