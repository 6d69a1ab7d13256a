// The workbench's loop, and all that it asks of the browser.

import type { Browser, Page, Surface } from "zeddy-wasm";
import { find, messageOf, readerOf } from "../elements";
import { chooseFiles } from "../files";
import { Pads, connectedPads } from "../gamepad";
import type { Mirror } from "../mirror";
import { Sound } from "../sound";
import { surfaceOf } from "../surface";
import { linkInAddress, noteKeptMachine, setAddress } from "./address";
import { showCover } from "./cover";
import type { Documents } from "./documents";
import { listen } from "./input";
import { show } from "./messages";

/** The longest that a hurry, or slow work, keeps the page busy at a time, in milliseconds. */
const SLICE = 12;
const WORK_SLICE = 5;
const READING_INTERVAL = 250;

export class Host implements Browser {
  readonly #canvas = find<HTMLCanvasElement>(document, "canvas");
  readonly #textBox = find<HTMLTextAreaElement>(document, "textarea");
  readonly #surface: Surface = surfaceOf(this.#canvas);
  readonly #sound = new Sound();
  readonly #pads = new Pads();
  /** What has been asked for in this tick, and needs the workbench to answer. */
  #afterTick: (() => void)[] = [];
  #nextTick = 0;
  #lastTickTook = 0;
  #takesText = false;
  #hasStopped = false;

  constructor(
    private readonly page: Page,
    private readonly mirror: Mirror,
    private readonly documents: Documents,
  ) {}

  start(): void {
    const { page } = this;
    listen(page, this.#canvas, this.#textBox, () => {
      this.#guard(() => this.#tick(performance.now()));
      // A phone's keyboard may have been put away while the box kept the focus.
      if (this.#takesText) this.#textBox.focus();
    });
    for (const type of ["keydown", "pointerup"]) addEventListener(type, () => this.#sound.unlock(), true);
    for (const type of ["gamepadconnected", "gamepaddisconnected"]) {
      addEventListener(type, () => page.pads(connectedPads().map((pad) => pad.id)));
    }
    this.#canvas.addEventListener("contextrestored", () => page.expose());
    document.onfullscreenchange = () => document.fullscreenElement ?? page.leaveFullScreen();
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      event.preventDefault();
      this.#bring([...(event.dataTransfer?.files ?? [])], true, (path) => page.openFile(path));
    };
    onhashchange = () => {
      const link = linkInAddress();
      if (link) page.follow(link);
    };
    // A hidden page may be thrown away with no further word.
    document.onvisibilitychange = () => document.hidden && this.#keep();
    onpagehide = () => this.#keep();
    // A page that has been put aside has not heard what other tabs have stored.
    onpageshow = (event) => event.persisted && location.reload();

    const read = readerOf(find(document, "#screen"));
    setInterval(() => this.#guard(() => document.hidden || read(page.screen(), true)), READING_INTERVAL);
    this.#canvas.focus();
    this.#frame(performance.now());
  }

  chooseFile(extensions: string[]): void {
    const areTapes = extensions.includes("p");
    // A game's data files may have any name.
    void chooseFiles(areTapes ? [] : extensions, areTapes).then((files) => this.#bring(files, areTapes, (path) => this.page.answer(path)));
  }

  nameDownload(name: string): void {
    const named = async (): Promise<void> => this.page.answer(await this.documents.nameDownload(name));
    this.#afterTick.push(() => void named().catch((error) => show(messageOf(error))));
  }

  copy(text: string): void {
    const write = async (): Promise<void> => navigator.clipboard.writeText(text);
    write().catch(() => show("The browser did not allow the copy.", ["Copy again", () => this.#copyBySelection(text)]));
  }

  copyLink(text: string): void {
    this.copy(setAddress(text));
  }

  paste(): void {
    const read = async (): Promise<void> => this.page.paste(await navigator.clipboard.readText());
    read().catch(() => show("The browser did not allow the paste. Press Ctrl+V, or Cmd+V on a Mac."));
  }

  takeText(isWanted: boolean): void {
    this.#takesText = isWanted;
    this.#afterTick.push(() => (isWanted ? this.#textBox : this.#canvas).focus());
  }

  setTitle(title: string): void {
    document.title = title;
  }

  setCursor(name: string): void {
    this.#canvas.style.cursor = name;
  }

  fillScreen(isOn: boolean): void {
    // Where the browser refuses, the picture still fills the page.
    if (isOn && document.fullscreenEnabled) document.body.requestFullscreen().catch(() => undefined);
    else if (document.fullscreenElement) void document.exitFullscreen();
  }

  quit(): void {
    this.#afterTick.push(() => {
      this.#keep();
      this.#stop("Your work is kept, and you can close this tab. Reload it to go on.");
    });
  }

  readonly #frame = (time: number): void => {
    this.#guard(() => {
      const { page } = this;
      requestAnimationFrame(this.#frame);
      this.#pads.poll(connectedPads(), (place, isDown) => page.pad(place, isDown));
      const started = performance.now();
      let now = Math.max(time, started);
      while (now >= this.#nextTick && now - started < SLICE && !this.#hasStopped) {
        this.#tick(now);
        // It asks for its own time again only while it is in a hurry.
        if (this.#nextTick > now + 0.01) break;
        now = Math.max(performance.now(), this.#nextTick);
      }
      this.#sound.play(page);
      for (const due = performance.now() + WORK_SLICE; page.work() && performance.now() < due; );
    });
  };

  #tick(time: number): void {
    const started = performance.now();
    // One pixel of the canvas is one of the screen's, so nothing is blurred.
    const box = document.body.getBoundingClientRect();
    const [width, height] = [Math.round(box.width * devicePixelRatio), Math.round(box.height * devicePixelRatio)];
    this.#nextTick = this.page.tick(time, Date.now(), this.#lastTickTook, width, height, devicePixelRatio, this.#surface, this);
    this.#canvas.style.width = `${this.#canvas.width / devicePixelRatio}px`;
    this.#lastTickTook = performance.now() - started;
    this.documents.follow();
    this.#afterTick.splice(0).forEach((act) => act());
  }

  #keep(): void {
    this.#guard(() => {
      noteKeptMachine(this.page.keep());
      this.documents.follow();
      this.#sound.rest();
    });
    this.mirror.writeJournal();
  }

  #bring(files: File[], areTapes: boolean, use: (path: string) => void): void {
    const open = (path?: string): void => {
      if (path === undefined) return;
      if (areTapes) setAddress("");
      use(path);
    };
    this.documents.bring(files, areTapes).then(open, (error) => show(messageOf(error)));
  }

  /** This works on a site with no HTTPS, which has no other way to the clipboard. */
  #copyBySelection(text: string): void {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    document.execCommand("copy");
  }

  /** After a panic the module cannot be trusted, so nothing more is run or stored. */
  #guard(act: () => unknown): void {
    if (this.#hasStopped) return;
    try {
      act();
    } catch (error) {
      this.#stop(messageOf(error));
      throw error;
    }
  }

  #stop(why: string): void {
    this.#hasStopped = true;
    onkeydown = null;
    this.#sound.rest();
    showCover(why);
  }
}
