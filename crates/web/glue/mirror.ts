// Mirrors the files in memory to the browser's database, and to the other tabs.
//
// Each tab hears of the others' changes at once, so two tabs behave as two windows on one disk.

import { Storage } from "zeddy-wasm";
import { messageOf } from "./elements";

const TABLE = "files";

/** A row of the database, or with no bytes the removal of one. */
export interface Change {
  path: string;
  bytes?: Uint8Array;
  time: number;
  isNew: boolean;
}

type JournalEntry = Omit<Change, "bytes"> & { text?: string };

function outcomeOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the database failed"));
  });
}

/** An older change never undoes a newer one, and two new files of one name are both kept. */
function store(table: IDBObjectStore, change: Change): void {
  const request = table.get(change.path) as IDBRequest<Change | undefined>;
  request.onsuccess = () => {
    const time = request.result?.time;
    if (time !== undefined && change.isNew && time !== change.time) {
      table.put({ ...change, path: change.path.replace(/(\.[^./]*)?$/, `-${change.time}$1`) });
    } else if (time === undefined || time <= change.time) {
      if (change.bytes) table.put(change);
      else table.delete(change.path);
    }
  };
}

export class Mirror {
  readonly storage = new Storage();
  readonly #journalKey: string;
  readonly #channel: BroadcastChannel;
  #database: Promise<IDBDatabase>;
  /** What the database has yet to confirm. */
  #unwritten = new Set<Change>();
  /** Kept once the stored files are in memory, or cannot be had. */
  readonly ready: Promise<void>;

  constructor(private readonly name: string) {
    this.#journalKey = `${name}.journal.${Math.random()}`;
    this.#database = this.#open();
    this.ready = this.#load().catch(() => undefined);
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = ({ data }: MessageEvent<Change[]>) => void this.ready.then(() => this.#apply(data));
  }

  /** The files that have changed in memory since the last call, without their bytes. */
  takeChanges(): Change[] {
    return this.storage.takeChanges(Date.now()).map((change) => {
      const { path, time, isNew } = change;
      change.free();
      return { path, time, isNew };
    });
  }

  /** Stores those files as they are now. It fails with a message if the browser will not keep them. */
  async write(changed: Change[]): Promise<void> {
    if (changed.length === 0) return;
    const changes = changed.map((change) => ({ ...change, bytes: this.storage.read(change.path) }));
    this.#channel.postMessage(changes);
    changes.forEach((change) => this.#unwritten.add(change));
    try {
      await this.#commit(changes);
    } catch (error) {
      throw new Error(`This browser will not store it (${messageOf(error)}), so it lasts only until the page closes.`);
    }
    changes.forEach((change) => this.#unwritten.delete(change));
    if (this.#unwritten.size === 0) this.writeJournal();
  }

  /** A page that is closing may not get to finish with the database, but can still write here. */
  writeJournal(): void {
    const asText = ({ bytes, ...rest }: Change): JournalEntry => ({
      ...rest,
      text: bytes && Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""),
    });
    try {
      if (this.#unwritten.size === 0) localStorage.removeItem(this.#journalKey);
      else localStorage.setItem(this.#journalKey, JSON.stringify([...this.#unwritten].map(asText)));
    } catch {
      // It has no room, or is forbidden. The database may yet finish.
    }
  }

  async #open(): Promise<IDBDatabase> {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "path" });
    return outcomeOf(request);
  }

  async #load(): Promise<void> {
    const database = await this.#database;
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(`${this.name}.journal.`))) {
      const entries = JSON.parse(localStorage.getItem(key) ?? "[]") as JournalEntry[];
      const asChange = ({ text, ...rest }: JournalEntry): Change => ({
        ...rest,
        bytes: text === undefined ? undefined : Uint8Array.from(text, (character) => character.charCodeAt(0)),
      });
      // If the database is full the journal stays, and what is stored must still be read.
      await this.#commit(entries.map(asChange)).then(() => localStorage.removeItem(key), () => undefined);
    }
    this.#apply(await outcomeOf(database.transaction(TABLE).objectStore(TABLE).getAll() as IDBRequest<Change[]>));
  }

  async #commit(changes: Change[]): Promise<void> {
    const transaction = (await this.#database).transaction(TABLE, "readwrite");
    changes.forEach((change) => store(transaction.objectStore(TABLE), change));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("the database failed"));
    });
  }

  #apply(changes: Change[]): void {
    for (const { path, bytes, time } of changes) this.storage.apply(path, bytes, time);
  }
}
