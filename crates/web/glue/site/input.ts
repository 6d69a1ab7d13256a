// Passes the keys, the pointer and the text of a phone's keyboard to the workbench.

import { type Page, Phase } from "zeddy-wasm";
import { KeysDown, heldIn } from "../keyboard";
import { visitNewMessage } from "./messages";

/** With Ctrl or Cmd, these stay the browser's. V comes back as a paste. */
const BROWSERS_SHORTCUTS = ["v", "l", "f", "+", "-", "=", "R", "I"];
/** In points, for a wheel that counts lines. */
const LINE_HEIGHT = 20;
/** The text box always holds this, or a phone would send no Backspace. */
const FILLER = " ";

/** `hurry` ticks at once, while the browser still takes it for the user's doing. */
export function listen(page: Page, canvas: HTMLCanvasElement, textBox: HTMLTextAreaElement, hurry: () => void): void {
  const hold = (event: KeyboardEvent | MouseEvent): void => {
    const { shift, alt, command } = heldIn(event);
    page.hold(shift, alt, command);
  };
  listenToKeys(page, hold);
  listenToPointer(page, canvas, hold, hurry);
  listenToTextBox(page, textBox);
  document.onpaste = (event) => {
    event.preventDefault();
    page.paste(event.clipboardData?.getData("text") ?? "");
  };
}

function listenToKeys(page: Page, hold: (event: KeyboardEvent) => void): void {
  const keysDown = new KeysDown();
  const release = (name: string): void => page.key(name, false, false);
  onkeydown = (event) => {
    hold(event);
    const isBrowsers = heldIn(event).command && BROWSERS_SHORTCUTS.includes(event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase());
    const isComposing = event.isComposing || ["Unidentified", "Process", "Dead"].includes(event.key);
    if (isBrowsers || isComposing || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (event.key === "Tab" && visitNewMessage()) return;
    const { name, text } = keysDown.press(event);
    page.key(name, true, event.repeat);
    if (text) page.text(text);
  };
  onkeyup = (event) => {
    hold(event);
    keysDown.release(event).forEach(release);
  };
  onblur = () => {
    page.hold(false, false, false);
    keysDown.releaseAll().forEach(release);
  };
}

function listenToPointer(page: Page, canvas: HTMLCanvasElement, hold: (event: MouseEvent) => void, hurry: () => void): void {
  const report = (phase: Phase, event: PointerEvent): void => {
    if (!event.isPrimary) return;
    hold(event);
    const [x, y] = [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
    page.pointer(phase, x, y, event.button, event.pointerType === "touch");
  };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (document.activeElement instanceof HTMLButtonElement) canvas.focus();
    report(Phase.Down, event);
  };
  canvas.onpointermove = (event) => report(Phase.Move, event);
  canvas.onpointerup = (event) => {
    report(Phase.Up, event);
    hurry();
  };
  canvas.onpointercancel = (event) => report(Phase.Up, event);
  canvas.onpointerleave = (event) => report(Phase.Gone, event);
  // Otherwise a click would take the focus from the text box, and close a phone's keyboard.
  canvas.onmousedown = (event) => {
    if (document.hasFocus()) event.preventDefault();
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  const turn = (event: WheelEvent): void => {
    if (event.ctrlKey) return;
    event.preventDefault();
    hold(event);
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -1 : -LINE_HEIGHT;
    page.wheel(event.deltaX * scale, event.deltaY * scale);
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}

/** A phone's keyboard has no keys to report, and may rewrite a word. Only its text can be compared. */
function listenToTextBox(page: Page, textBox: HTMLTextAreaElement): void {
  let known = (textBox.value = FILLER);
  const tap = (name: string): void => [true, false].forEach((isDown) => page.key(name, isDown, false));
  const startAfresh = (): void => void (known = textBox.value = FILLER);
  textBox.addEventListener("input", (event) => {
    const [before, now] = [[...known], [...textBox.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    before.slice(same).forEach(() => tap("Backspace"));
    now.slice(same).forEach((character) => (character === "\n" ? tap("Enter") : page.text(character)));
    known = textBox.value;
    if (!(event as InputEvent).isComposing) startAfresh();
  });
  textBox.addEventListener("compositionend", () => setTimeout(startAfresh));
}
