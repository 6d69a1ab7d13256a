// workbench.js: loads the workbench, and opens what the address asks for.

import start, { Page } from "zeddy-wasm";
import { make, messageOf } from "../elements";
import { Mirror } from "../mirror";
import { compile } from "../unpack";
import { keptMachine, linkInAddress, tapeInAddress } from "./address";
import { hideCover, showCover } from "./cover";
import { Documents } from "./documents";
import { Host } from "./host";

/** Each part is a script that puts its text on its own element. Unlike a fetch, that works from a disk. */
async function loadModule(): Promise<WebAssembly.Module> {
  let loaded = 0;
  const load = (src: string): Promise<string> =>
    new Promise((resolve, reject) => {
      const script = make("script", { src });
      script.onload = () => {
        showCover("Loading the ZX81…", ++loaded / (WORKBENCH_PARTS.length + 1));
        script.remove();
        resolve(script.dataset.text ?? "");
      };
      script.onerror = () => reject(new Error("Part of Zeddy did not arrive. Reload the page."));
      document.head.append(script);
    });
  return compile((await Promise.all(WORKBENCH_PARTS.map(load))).join(""));
}

async function open(): Promise<void> {
  const module = await loadModule();
  await start({ module_or_path: module });
  const mirror = new Mirror("zeddy");
  await mirror.ready;
  mirror.takeChanges();
  const documents = new Documents(mirror, module);

  const kept = keptMachine();
  const isResumed = kept !== undefined && mirror.storage.read(kept) !== undefined;
  const link = isResumed ? undefined : linkInAddress();
  const report = (share: number): void => showCover("Fetching the tape…", share);
  const tape = isResumed || link ? undefined : await tapeInAddress(documents, report);

  const page = new Page(mirror.storage, kept, Boolean(link ?? tape), Date.now());
  if (link) page.follow(link);
  if (tape) page.openFile(tape);
  hideCover();
  new Host(page, mirror, documents).start();
}

open().catch((error) => showCover(messageOf(error)));
