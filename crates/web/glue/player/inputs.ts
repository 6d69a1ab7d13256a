// A player's keyboard, gamepad and keys on the screen.

import type { Player } from "zeddy-wasm";
import { Pads, connectedPads } from "../gamepad";
import { KeysDown, heldIn } from "../keyboard";
import { TouchKeys } from "./touch-keys";
import type { View } from "./view";

/** The keys that stay the browser's. */
const BROWSERS_KEYS = /^(Tab|F\d+)$/;

export class Inputs {
  readonly #keysDown = new KeysDown();
  readonly #pads = new Pads();
  readonly #touchKeys: TouchKeys;
  #wantsWholeKeyboard = false;

  constructor(
    private readonly view: View,
    private readonly player: () => Player | undefined,
  ) {
    this.#touchKeys = new TouchKeys(view.keys, (chord, isDown) => player()?.touch(chord, isDown));
    view.screen.onkeydown = (event) => {
      const { shift, alt, command } = heldIn(event);
      if (command || BROWSERS_KEYS.test(event.key)) return;
      event.preventDefault();
      const { name, text } = this.#keysDown.press(event);
      player()?.keyDown(name, text, event.repeat, shift, alt);
    };
    view.screen.onkeyup = (event) => this.#keysDown.release(event).forEach((name) => player()?.keyUp(name, event.shiftKey));
    view.screen.onblur = () => this.#keysDown.releaseAll().forEach((name) => player()?.keyUp(name, false));
    view.button("keyboard").onclick = () => {
      this.#wantsWholeKeyboard = view.toggle("keyboard");
      this.showKeys();
    };
  }

  /** A touch screen always has keys: the game's own if they are known, or else all. */
  showKeys(): void {
    const player = this.player();
    const [few, hasTouch] = [player?.buttons() ?? [], matchMedia("(pointer: coarse)").matches];
    this.view.button("keyboard").hidden = hasTouch && few.length === 0;
    if (!player || !(hasTouch || this.#wantsWholeKeyboard)) this.#touchKeys.hide();
    else if (this.#wantsWholeKeyboard || few.length === 0) this.#touchKeys.showAll(player.legends());
    else this.#touchKeys.showFew(few);
  }

  /** A gamepad works only the player that has the focus. */
  pollPads(player: Player): void {
    const pads = connectedPads().filter(() => this.view.root.matches(":focus-within"));
    this.#pads.poll(pads, (place, isDown) => player.pad(place, isDown));
  }
}
