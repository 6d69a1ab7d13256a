// The user's files: those that they bring, and those that the workbench saves for them.

import readerScript from "zeddy-reader";
import { isSlowToRead, isTape } from "zeddy-wasm";
import { messageOf } from "../elements";
import { bytesOf, download, fetchFile, nameIn, tooLarge } from "../files";
import type { Change, Mirror } from "../mirror";
import { show, showProgress } from "./messages";
import type { Answer, Question } from "./reader";

/** A recording is held whole while it is read, and a module has only 4 GB. */
export const LARGEST_FILE = 1024 * 1024 * 1024;
/** Any other file is held for as long as the page is open. */
const LARGEST_DATA = 64 * 1024 * 1024;
const OPENED = "/opened/";
/** These two are as in src/workbench/mod.rs. */
const PLAYER = "player.js";
const SAVED = "/saved/";
/** What the user has asked to save under a name. */
const DOWNLOADS = "/downloads/";

/** Pictures and exports are only downloaded. Everything else is wanted after a reload. */
function isToStore({ path }: Change): boolean {
  return !path.startsWith(DOWNLOADS) && !(path.startsWith(SAVED) && /\.(png|gif)$/.test(path));
}

export class Documents {
  #offered = new Set<string>();
  #hasFailed = false;

  constructor(
    private readonly mirror: Mirror,
    private readonly module: WebAssembly.Module,
  ) {}

  /** Stores what has changed, and offers what has been saved. Call it after each tick. */
  follow(): void {
    const changes = this.mirror.takeChanges();
    this.#store(changes.filter(isToStore));
    for (const { path } of changes) {
      const isAsked = path.startsWith(DOWNLOADS);
      if (!(isAsked || path.startsWith(SAVED)) || this.#offered.has(path)) continue;
      const [name, bytes] = [nameIn(path), this.mirror.storage.read(path)];
      if (!bytes) continue;
      this.#offered.add(path);
      // A GIF or a trace goes on growing, so it is read when the button is used.
      const give = (): void => download(name, this.mirror.storage.read(path) ?? bytes);
      if (isAsked && bytes.length > 0) give();
      else show(`${name} is ready to download.`, ["Download", give]);
    }
  }

  /** A path for the workbench to write a download to. */
  async nameDownload(name: string): Promise<string> {
    const path = DOWNLOADS + name;
    if (name.endsWith(".html")) {
      const player = await fetchFile(PLAYER, LARGEST_DATA);
      this.mirror.storage.apply(`/${PLAYER}`, await bytesOf(player), Date.now());
    }
    // This makes the folder, and clears away the last file of that name.
    this.mirror.storage.apply(path, new Uint8Array(), Date.now());
    this.mirror.storage.apply(path, undefined, Date.now());
    this.#offered.delete(path);
    return path;
  }

  /** Takes in some files, and gives the path of the one to open: the first program by name. */
  async bring(files: File[], areTapes: boolean): Promise<string | undefined> {
    const sorted = [...files].sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
    const main = sorted.find((file) => isTape(file.name)) ?? sorted[0];
    for (const file of sorted) {
      const isSlow = areTapes && file === main && isSlowToRead(file.name, file.size);
      if (!isSlow && file.size > LARGEST_DATA) throw tooLarge(file.name, LARGEST_DATA);
      const bytes = isSlow ? await this.read(file) : await this.#bytesOf(file);
      if (!bytes) return undefined;
      const change = { path: OPENED + file.name, time: Date.now(), isNew: false };
      this.mirror.storage.apply(change.path, bytes, change.time);
      this.#store([change]);
    }
    return main && OPENED + main.name;
  }

  /** Reads a tape in a worker, and gives a file that opens at once, or nothing if the user cancels. */
  read(file: File): Promise<Uint8Array | undefined> {
    if (file.size > LARGEST_FILE) throw tooLarge(file.name, LARGEST_FILE);
    const script = URL.createObjectURL(new Blob([readerScript], { type: "text/javascript" }));
    const worker = new Worker(script);
    let endProgress: () => void;
    return new Promise<Uint8Array | undefined>((resolve, reject) => {
      const progress = showProgress(`Reading ${file.name}`, () => resolve(undefined));
      endProgress = progress.end;
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if ("share" in data) progress.report(data.share);
        else if ("tape" in data) resolve(data.tape);
        else reject(new Error(data.failure));
      };
      worker.onerror = worker.onmessageerror = () => reject(new Error(`${file.name}: this browser could not start on it`));
      worker.postMessage({ module: this.module, file } satisfies Question);
    }).finally(() => {
      endProgress();
      worker.terminate();
      URL.revokeObjectURL(script);
    });
  }

  #bytesOf(file: File): Promise<Uint8Array> {
    return bytesOf(file).catch(() => {
      throw new Error(`${file.name}: it cannot be read. If it is a folder, choose the files in it`);
    });
  }

  #store(changes: Change[]): void {
    this.mirror.write(changes).catch((error) => {
      if (!this.#hasFailed) show(`Your work is not being kept. ${messageOf(error)}`);
      this.#hasFailed = true;
    });
  }
}
