// The keys on the screen: the few that a game reads, or all forty.

import { make } from "../elements";

const KEYS_IN_A_ROW = 10;
/** Each key has a name, a keyword and a shifted legend. */
const LEGENDS = 3;

/** The real key has this on two lines too. */
function printed(chord: string): string {
  return chord.replace("NEWLINE", "NEW LINE");
}

export class TouchKeys {
  /** The chord that each finger is holding, and its button. */
  #held = new Map<number, [string, HTMLElement]>();
  /** The whole keyboard's SHIFT, which stays down for the next key. */
  #shift?: HTMLElement;

  constructor(
    private readonly root: HTMLElement,
    private readonly press: (chord: string, isDown: boolean) => void,
  ) {
    root.onpointerdown = (event) => {
      // The keyboard's focus stays where it is, and a finger may slide on to another key.
      event.preventDefault();
      (event.target as Element).releasePointerCapture(event.pointerId);
      this.#touch(event);
    };
    root.onpointerover = (event) => {
      if (event.buttons && root.classList.contains("few")) this.#touch(event);
    };
    root.onpointerout = root.onpointerup = root.onpointercancel = (event) => {
      const isWithinKey = (event.relatedTarget as Element | null)?.closest("button") === this.#held.get(event.pointerId)?.[1];
      if (!isWithinKey) this.#release(event.pointerId);
    };
    root.oncontextmenu = (event) => event.preventDefault();
    // A keyboard or a screen reader clicks with no pointer.
    root.onclick = (event) => {
      if (event.detail !== 0) return;
      this.#touch({ target: event.target, pointerId: -1 });
      this.#release(-1);
    };
  }

  /** Half of them go under each thumb. */
  showFew(chords: string[]): void {
    const buttons = chords.map((chord) => this.#button(chord, printed(chord)));
    const half = 2 * Math.ceil(buttons.length / 4);
    this.#show("few", [buttons.slice(0, half), buttons.slice(half)]);
  }

  showAll(legends: string[]): void {
    const rows: HTMLElement[][] = [[], [], [], []];
    for (let place = 0; place < legends.length / LEGENDS; place++) {
      const [name = "", keyword = "", shifted = ""] = legends.slice(place * LEGENDS);
      const label = make("span", { className: name.length > 1 ? "word" : "" }, printed(name));
      const button = this.#button(name, make("small", {}, keyword), label, make("small", {}, shifted));
      button.ariaLabel = [name, keyword, shifted && `with SHIFT ${shifted}`].filter(Boolean).join(", ");
      rows[Math.floor(place / KEYS_IN_A_ROW)]?.push(button);
    }
    this.#show("all", rows);
    this.#shift = rows.flat().find((button) => button.dataset.keys === "SHIFT");
    if (this.#shift) this.#shift.ariaPressed = "false";
  }

  hide(): void {
    this.#show("", []);
  }

  #show(kind: string, groups: HTMLElement[][]): void {
    [...this.#held.keys()].forEach((finger) => this.#release(finger));
    this.#shift = undefined;
    this.root.className = `keys ${kind}`;
    this.root.replaceChildren(...groups.map((group) => make("div", {}, ...group)));
  }

  #button(chord: string, ...label: (Node | string)[]): HTMLElement {
    const button = make("button", { className: label.length === 1 && chord.length > 1 ? "word" : "" }, ...label);
    button.dataset.keys = chord;
    return button;
  }

  #touch({ target, pointerId }: Pick<PointerEvent, "target" | "pointerId">): void {
    const button = (target as Element).closest("button");
    if (!button || this.#held.has(pointerId)) return;
    const isShifted = this.#shift?.ariaPressed === "true";
    if (this.#shift) this.#shift.ariaPressed = String(button === this.#shift && !isShifted);
    if (button === this.#shift) return;
    const chord = `${isShifted ? "SHIFT+" : ""}${button.dataset.keys}`;
    this.#held.set(pointerId, [chord, button]);
    button.classList.add("down");
    this.press(chord, true);
  }

  #release(finger: number): void {
    const [chord, button] = this.#held.get(finger) ?? [];
    this.#held.delete(finger);
    const isStillHeld = [...this.#held.values()].some(([other]) => other === chord);
    if (chord === undefined || isStillHeld) return;
    button?.classList.remove("down");
    this.press(chord, false);
  }
}
