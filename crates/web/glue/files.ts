// Files that come from the user or from an address, and files that go to the user.

import { make } from "./elements";

const MEGABYTE = 1024 * 1024;

export function tooLarge(name: string, limit: number): Error {
  return new Error(`${name}: too large: the limit here is ${limit / MEGABYTE} MB`);
}

export function nameIn(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Opens the browser's dialog. The promise is never kept if the user cancels. */
export function chooseFiles(extensions: string[], multiple: boolean): Promise<File[]> {
  // A phone greys out every file whose kind it does not know.
  const accept = matchMedia("(pointer: coarse)").matches ? "" : extensions.map((it) => `.${it}`).join();
  const input = make("input", { type: "file", accept, multiple });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Fetches a file of up to `limit` bytes, and reports the share that has come. */
export async function fetchFile(address: string, limit: number, report?: (share: number) => void): Promise<File> {
  const failure = (cause: string): Error => new Error(`${address.slice(0, 200)}: ${cause}`);
  const response = await fetch(address).catch(() => {
    throw failure(
      location.protocol === "file:"
        ? "a page on a disk cannot fetch it. `zeddy publish` makes a page that holds its program"
        : "it cannot be fetched. Its server may be down, or may not let other sites read it",
    );
  });
  if (!response.ok) throw failure(response.status === 404 ? "there is no such file" : `its server answers ${response.status}`);

  const path = new URL(response.url).pathname;
  // This undoes the address's escapes, and passes over any that are wrong.
  const unescaped = new URLSearchParams(`name=${path.replace(/[+&]/g, encodeURIComponent)}`).get("name");
  const name = nameIn(unescaped ?? "").replace(/^\.*$/, "program");
  const size = Number(response.headers.get("content-length"));
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let received = 0; reader; ) {
    if (Math.max(size, received) > limit) {
      await reader.cancel();
      throw tooLarge(name, limit);
    }
    const { value } = await reader.read().catch(() => {
      throw failure("the connection was lost");
    });
    if (!value) break;
    chunks.push(value);
    received += value.length;
    if (size) report?.(received / size);
  }
  return new File(chunks, name);
}

export async function bytesOf(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await file.arrayBuffer());
}
