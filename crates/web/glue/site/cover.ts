// What fills the page while there is no workbench to see.

import { find } from "../elements";

const cover = find(document, "#cover");
const bar = find<HTMLProgressElement>(cover, "progress");

/** With a share, from 0 to 1, it has a progress bar. */
export function showCover(text: string, share?: number): void {
  find(cover, "p").textContent = text;
  [cover.hidden, bar.hidden, bar.value] = [false, share === undefined, share ?? 0];
}

export function hideCover(): void {
  cover.hidden = true;
}
