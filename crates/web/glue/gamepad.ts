// Reads gamepads as a joystick of the period with a few more buttons.

/** The browser's number for each button, in the order of the session's `Control::ALL`. */
const BUTTONS = [14, 13, 12, 15, 0, 1, 2, 3, 9];
/** The left stick's axis for each of the first four, and the way that it leans. */
const LEANS = [[0, -1], [1, 1], [1, -1], [0, 1]] as const;
/** How far a stick must lean to count. */
const LEAST_LEAN = 0.5;

let hasSeenGamepad = false;
addEventListener("gamepadconnected", () => (hasSeenGamepad = true));

export function connectedPads(): Gamepad[] {
  return hasSeenGamepad ? navigator.getGamepads().filter((pad) => pad !== null) : [];
}

export class Pads {
  #down = new Set<number>();

  /** Reports each control that has gone down or come up. With no pads, all come up. */
  poll(pads: Gamepad[], report: (place: number, isDown: boolean) => void): void {
    if (pads.length === 0 && this.#down.size === 0) return;
    BUTTONS.forEach((button, place) => {
      const [axis, way] = LEANS[place] ?? [0, 0];
      const isDown = pads.some((pad) => pad.buttons[button]?.pressed || (pad.axes[axis] ?? 0) * way >= LEAST_LEAN);
      if (isDown === this.#down.has(place)) return;
      this.#down[isDown ? "add" : "delete"](place);
      report(place, isDown);
    });
  }
}
