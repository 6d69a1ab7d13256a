// Gives the browser's keys the names that the session and the workbench know.

export interface Stroke {
  name: string;
  /** What it types, if anything. */
  text: string;
}

export interface Held {
  shift: boolean;
  alt: boolean;
  /** Ctrl, or a Mac's Cmd. */
  command: boolean;
}

export function heldIn(event: KeyboardEvent | MouseEvent): Held {
  // Windows reports AltGr as Ctrl with Alt.
  const isTyping = event.getModifierState("AltGraph");
  return { shift: event.shiftKey, alt: event.altKey && !isTyping, command: (event.ctrlKey || event.metaKey) && !isTyping };
}

/** A letter goes by what it types, so that every layout works. A symbol goes by its place. */
function nameOf({ key, code }: KeyboardEvent): string {
  if (/^[a-z0-9]$/i.test(key)) return key.toUpperCase();
  return [...key].length > 1 ? key.replace(/^Arrow/, "") : code.replace(/^(Key|Digit)/, "");
}

/** Remembers each key that is down, since it may have another name by the time that it comes up. */
export class KeysDown {
  #names = new Map<string, string>();

  press(event: KeyboardEvent): Stroke {
    const name = this.#names.get(event.code) ?? nameOf(event);
    this.#names.set(event.code, name);
    const isText = [...event.key].length === 1 && !heldIn(event).command;
    return { name, text: isText ? event.key : "" };
  }

  /** The names of the keys that have come up. A Mac reports none while Cmd is down. */
  release(event: KeyboardEvent): string[] {
    if (event.key === "Meta") return this.releaseAll();
    const name = this.#names.get(event.code);
    this.#names.delete(event.code);
    return name === undefined ? [] : [name];
  }

  releaseAll(): string[] {
    const names = [...this.#names.values()];
    this.#names.clear();
    return names;
  }
}
