// <zeddy-player>, as a page's own scripts see it. docs/web.md lists its members.

import type { Player } from "zeddy-wasm";
import { messageOf } from "../elements";
import { Sound } from "../sound";
import { Inputs } from "./inputs";
import { Play } from "./play";
import { type Program, readGame, startEmulator, startGame } from "./starting";
import { View } from "./view";

export class ZeddyPlayer extends HTMLElement {
  static readonly observedAttributes = ["src"];

  readonly #view = new View(this);
  readonly #inputs = new Inputs(this.#view, () => this.#play?.player);
  readonly #sound = new Sound();
  readonly #sight = new IntersectionObserver((entries) => {
    this.#isInSight = entries.at(-1)?.isIntersecting ?? false;
    this.#update();
  });
  #play?: Play;
  #loading?: Promise<Play>;
  /** Ends the wait of a load that another has taken the place of. */
  #handOver?: (later: Promise<Play>) => void;
  #isPaused = false;
  #isInSight = false;
  #isMuted = false;

  constructor() {
    super();
    const view = this.#view;
    const onClick = (name: string, act: () => void): void => view.button(name).addEventListener("click", act);
    onClick("pause", () => (this.#isPaused ? this.resume() : this.pause()));
    onClick("save", () => this.#play?.save());
    onClick("mute", () => {
      this.#isMuted = view.toggle("mute");
      this.#play?.player.mute(this.#isMuted);
    });
    for (const name of ["restart", "restore"] as const) {
      onClick(name, () => {
        this.#play?.[name]();
        this.resume();
      });
    }
    for (const type of ["keydown", "pointerup"]) view.root.addEventListener(type, () => this.#sound.unlock(), true);
  }

  connectedCallback(): void {
    this.#sight.observe(this);
    document.addEventListener("visibilitychange", this.#update);
    // A browser would do this only for an element that was defined before it was read.
    if (this.autofocus) this.#view.focus();
    this.ready.catch(() => undefined);
  }

  disconnectedCallback(): void {
    this.#sight.unobserve(this);
    document.removeEventListener("visibilitychange", this.#update);
    this.#isInSight = false;
    this.#update();
  }

  attributeChangedCallback(_name: string, before: string | null, src: string | null): void {
    if (src !== null && src !== before) this.load(src).catch(() => undefined);
  }

  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(src: string) {
    this.setAttribute("src", src);
  }

  get ready(): Promise<void> {
    return this.#loaded().then(() => undefined);
  }

  async load(program: Program): Promise<void> {
    await this.#open(program);
  }

  screen(): string {
    return this.#player().screen();
  }

  peek(address: number): number {
    return this.#player().peek(address);
  }

  poke(address: number, byte: number): void {
    this.#player().poke(address, byte);
  }

  type(text: string): Promise<void> {
    return this.#command(`type ${text}`);
  }

  enter(text = ""): Promise<void> {
    return this.#command(`enter ${text}`);
  }

  key(name: string, frames?: number): Promise<void> {
    return this.#command(`key ${name} ${frames ?? ""}`);
  }

  wait(seconds = 60): Promise<void> {
    return this.#command(`wait ${seconds}`);
  }

  pause(): void {
    this.#isPaused = true;
    this.#update();
  }

  resume(): void {
    this.#isPaused = false;
    this.#update();
  }

  #player(): Player {
    if (!this.#play) throw new Error("The player is not ready yet: await its `ready`");
    return this.#play.player;
  }

  async #command(line: string): Promise<void> {
    await (await this.#loaded()).command(line);
  }

  #loaded(): Promise<Play> {
    const text = this.getAttribute("program");
    return this.#loading ?? this.#open(text === null ? undefined : { text });
  }

  #open(program?: Program): Promise<Play> {
    const handOver = this.#handOver;
    const loading: Promise<Play> = new Promise((resolve, reject: (error: Error) => void) => {
      this.#handOver = resolve;
      const isWanted = (): boolean => this.#loading === loading;
      this.#start(program, isWanted).then(resolve, (error: Error) => {
        if (!isWanted()) return;
        this.#view.warn(messageOf(error));
        // A game that was playing goes on.
        if (this.#play) this.#loading = Promise.resolve(this.#play);
        reject(error);
      });
    });
    handOver?.(loading);
    return (this.#loading = loading);
  }

  async #start(program: Program | undefined, isWanted: () => boolean): Promise<Play> {
    const view = this.#view;
    const check = (): void => {
      if (!isWanted()) throw new Error("Another program has been loaded");
    };
    const [game, mirror] = await Promise.all([readGame(program), startEmulator()]);
    check();
    view.ask("");
    const [player, usesRom] = await startGame(game, view);
    check();
    player.mute(this.#isMuted);
    this.#play?.end();
    const play = new Play(player, game, usesRom, { view, mirror, inputs: this.#inputs, sound: this.#sound });
    this.#play = play;
    this.#inputs.showKeys();
    const loaded = play.load();
    this.#update();
    await loaded;
    return play;
  }

  readonly #update = (): void => {
    this.#view.button("pause").textContent = this.#isPaused ? "Resume" : "Pause";
    this.#view.root.classList.toggle("paused", this.#isPaused);
    this.#play?.run(this.#isInSight && !document.hidden && !this.#isPaused);
  };
}
