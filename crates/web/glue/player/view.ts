// What a player shows: its picture, its buttons and its one message.

import type { Surface } from "zeddy-wasm";
import { type Choice, find, make, readerOf } from "../elements";
import { surfaceOf } from "../surface";
import parts from "./parts.html";
import style from "./style.css";

/** A whole number of the screen's pixels looks best, so it is worth a picture this much smaller. */
const LEAST_FILL = 0.85;
/** How long news stays, in milliseconds. */
const NEWS_TIME = 6000;

export class View {
  readonly root: HTMLElement;
  readonly screen: HTMLElement;
  readonly keys: HTMLElement;
  readonly surface: Surface;
  readonly read: (screen: string, isHeard: boolean) => void;
  readonly #notice: HTMLElement;
  #newsTimer?: number;

  constructor(host: HTMLElement) {
    const shadow = host.attachShadow({ mode: "open", delegatesFocus: true });
    shadow.innerHTML = `<style>${style}</style>${parts}`;
    this.root = find(shadow, ".player");
    this.screen = find(shadow, ".screen");
    this.keys = find(shadow, ".keys");
    this.#notice = find(shadow, ".notice");
    this.read = readerOf(find(shadow, ".text"));
    const canvas = find<HTMLCanvasElement>(shadow, "canvas");
    this.surface = surfaceOf(canvas);
    new ResizeObserver(() => this.#fit(canvas)).observe(this.screen);
    // After a click on a button, the keys should go on working the game.
    this.root.addEventListener("click", (event) => event.detail > 0 && this.focus());
    this.root.onfullscreenchange = () => this.#showFull(shadow.fullscreenElement !== null);
    this.button("full").onclick = () => this.#toggleFull();
  }

  button(name: string): HTMLButtonElement {
    return find(this.root, `button[name=${name}]`);
  }

  /** Turns a button on or off, and returns which. */
  toggle(name: string): boolean {
    const button = this.button(name);
    button.ariaPressed = String(button.ariaPressed !== "true");
    return button.ariaPressed === "true";
  }

  focus(): void {
    this.screen.focus({ preventScroll: true });
  }

  get message(): string {
    return this.#notice.firstChild?.textContent ?? "";
  }

  /** Shows a message until one of its buttons is used, or another message comes. */
  ask(text: string, ...choices: Choice[]): void {
    clearTimeout(this.#newsTimer);
    if (this.#notice.matches(":focus-within")) this.focus();
    const buttonFor = ([label, act]: Choice): HTMLElement => {
      const onclick = (): void => {
        this.ask("");
        act();
      };
      return make("button", { onclick }, label);
    };
    this.#notice.replaceChildren(...(text ? [make("span", {}, text), ...choices.map(buttonFor)] : []));
  }

  warn(text: string, ...choices: Choice[]): void {
    this.ask(text, ...choices, ["Close", () => undefined]);
  }

  tell(text: string, ...choices: Choice[]): void {
    this.ask(text, ...choices);
    this.#newsTimer = setTimeout(() => this.ask(""), NEWS_TIME);
  }

  #fit(canvas: HTMLCanvasElement): void {
    const { clientWidth, clientHeight } = this.screen;
    const largest = Math.min(clientWidth / canvas.width, clientHeight / canvas.height) * devicePixelRatio;
    const scale = Math.floor(largest) >= largest * LEAST_FILL && devicePixelRatio < 2 ? Math.floor(largest) : largest;
    canvas.style.width = `${(canvas.width * scale) / devicePixelRatio}px`;
  }

  /** An iPhone lets no element fill its screen, so there the player fills the page. */
  #toggleFull(): void {
    const isOn = !this.root.classList.contains("full");
    this.#showFull(isOn);
    if (isOn && document.fullscreenEnabled) this.root.requestFullscreen().catch(() => undefined);
    else if (document.fullscreenElement) void document.exitFullscreen();
  }

  #showFull(isOn: boolean): void {
    this.root.classList.toggle("full", isOn);
    this.button("full").textContent = isOn ? "Leave full screen" : "Full screen";
  }
}
