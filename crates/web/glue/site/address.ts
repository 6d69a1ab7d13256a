// What the page's address asks for, and the machine that a reload goes on with.

import { Link, isSlowToRead } from "zeddy-wasm";
import { messageOf } from "../elements";
import { fetchFile } from "../files";
import { type Documents, LARGEST_FILE } from "./documents";
import { show } from "./messages";

/** In the tab's own storage. */
const KEPT_KEY = "zeddy.kept";

/** The program after the `#`, if there is one. A bad link gets a message. */
export function linkInAddress(): Link | undefined {
  try {
    return location.hash.length > 1 ? new Link(location.hash.slice(1)) : undefined;
  } catch (error) {
    show(`${messageOf(error)}.`);
    return undefined;
  }
}

/** Fetches the file that `?tape=` names, and gives its path. Nothing is stored unless it opens. */
export async function tapeInAddress(documents: Documents, report: (share: number) => void): Promise<string | undefined> {
  const address = new URLSearchParams(location.search).get("tape");
  try {
    if (address === null) return undefined;
    if (address === "") throw new Error("its address is empty");
    const file = await fetchFile(address, LARGEST_FILE, report);
    const opens = isSlowToRead(file.name, file.size) || (await documents.read(file));
    return opens ? await documents.bring([file], true) : undefined;
  } catch (error) {
    show(`The link's tape does not open: ${messageOf(error)}.`);
    return undefined;
  }
}

/** Makes the address name a program, or with no text none. Returns it. */
export function setAddress(text: string): string {
  const address = Object.assign(new URL(location.href), { search: "", hash: text });
  history.replaceState(null, "", address);
  return address.href;
}

export function noteKeptMachine(path: string | undefined): void {
  try {
    sessionStorage.setItem(KEPT_KEY, JSON.stringify([location.href, path]));
  } catch {
    // Where this is forbidden, so is the database, and the user has been told of that.
  }
}

/** The file of this tab's machine, if the page has only been reloaded or come back to. */
export function keptMachine(): string | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    const [address, path] = JSON.parse(sessionStorage.getItem(KEPT_KEY) ?? "[]") as (string | null)[];
    return navigation?.type !== "navigate" && address === location.href ? (path ?? undefined) : undefined;
  } catch {
    return undefined;
  }
}
