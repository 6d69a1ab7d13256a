// Small helpers for the page. Whatever comes from a user or a program goes in as text.

/** A button's label, and what it does. */
export type Choice = [label: string, act: () => void];

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function find<Kind extends Element = HTMLElement>(root: ParentNode, selector: string): Kind {
  const element = root.querySelector<Kind>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

export function messageOf(error: unknown): string {
  if (error instanceof WebAssembly.RuntimeError) return "Zeddy has a fault here, and has stopped. Reload the page.";
  return error instanceof Error ? error.message : String(error);
}

/** Lets the browser draw and take input. */
export function rest(milliseconds = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A screen that keeps changing is still passed on, but silently, after this many looks. */
const LOOKS_WHILE_MOVING = 4;

/** Passes the screen's text to a screen reader, which speaks it only once it has stood still. */
export function readerOf(element: HTMLElement): (screen: string, isHeard: boolean) => void {
  let [last, movingLooks] = ["", 0];
  return (screen, isHeard) => {
    const text = screen.trimEnd();
    movingLooks = text === last ? 0 : movingLooks + 1;
    last = text;
    if (movingLooks % LOOKS_WHILE_MOVING === 0 && element.textContent !== text) {
      element.ariaLive = movingLooks === 0 && isHeard ? "polite" : "off";
      element.textContent = text;
    }
  };
}
