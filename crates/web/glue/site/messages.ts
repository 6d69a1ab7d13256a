// What the page itself has to say, over the workbench: failures, slow reads and downloads.

import { type Choice, find, make } from "../elements";

const MOST_SHOWN = 3;

const list = find(document, "#messages");
let isUnvisited = false;

function remove(message: Element): void {
  if (message.contains(document.activeElement)) find(document, "canvas").focus();
  message.remove();
}

function add(text: string, choices: Choice[], ...extras: Node[]): HTMLElement {
  const buttonFor = ([label, act]: Choice): HTMLElement => {
    const onclick = (): void => {
      remove(message);
      act();
    };
    return make("button", { onclick }, label);
  };
  const message = make("div", {}, make("span", {}, text), ...extras, ...choices.map(buttonFor));
  const others = [...list.children].filter((other) => !other.querySelector("progress"));
  others.filter((other, place) => other.firstChild?.textContent === text || place <= others.length - MOST_SHOWN).forEach(remove);
  list.append(message);
  isUnvisited = true;
  return message;
}

export function show(text: string, ...choices: Choice[]): void {
  add(text, [...choices, ["Close", () => undefined]]);
}

/** Shows a bar until it is ended. */
export function showProgress(text: string, cancel: () => void): { report: (share: number) => void; end: () => void } {
  const bar = make("progress", { ariaLabel: text });
  const message = add(text, [["Cancel", cancel]], bar);
  return { report: (share) => void (bar.value = share), end: () => remove(message) };
}

/** The workbench keeps Tab for itself, but the first after a new message goes to that. Returns whether it has. */
export function visitNewMessage(): boolean {
  const button = isUnvisited ? list.lastElementChild?.querySelector("button") : undefined;
  isUnvisited = false;
  button?.focus();
  return Boolean(button);
}
