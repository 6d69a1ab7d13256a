// The worker that reads one recording, zip or other slow file, with an emulator of its own.

import start, { readTape } from "zeddy-wasm";
import { messageOf } from "../elements";
import { bytesOf } from "../files";

export interface Question {
  module: WebAssembly.Module;
  file: File;
}

export type Answer = { share: number } | { tape: Uint8Array } | { failure: string };

const answer = (reply: Answer): void => postMessage(reply);

onmessage = async ({ data: { module, file } }: MessageEvent<Question>) => {
  try {
    await start({ module_or_path: module });
    answer({ tape: readTape(file.name, await bytesOf(file), { report: (share) => answer({ share }) }) });
  } catch (error) {
    const isOurs = error instanceof Error && error.message.startsWith(file.name);
    answer({ failure: isOurs ? error.message : `${file.name}: ${messageOf(error)}` });
  }
};
