// Gets a game ready to play: the emulator, the program, and Sinclair's ROM if it needs that.

import packed from "zeddy-packed";
import start, { Game, Player } from "zeddy-wasm";
import { type Choice, messageOf } from "../elements";
import { bytesOf, chooseFiles, fetchFile, tooLarge } from "../files";
import { Mirror } from "../mirror";
import { compile } from "../unpack";
import type { View } from "./view";

const LARGEST_FILE = 64 * 1024 * 1024;
/** More than any ROM. */
const MOST_ROM_BYTES = 64 * 1024;

/** A file's bytes or its address, or else the text that `zeddy publish` writes. */
export type Program = BufferSource | Blob | string | URL | { text: string };

let starting: Promise<Mirror> | undefined;

/** The players of a page share one emulator, and one set of files. */
export function startEmulator(): Promise<Mirror> {
  return (starting ??= (async () => {
    await start({ module_or_path: compile(packed) });
    const mirror = new Mirror("zeddy-player");
    addEventListener("pagehide", () => mirror.writeJournal());
    await mirror.ready;
    return mirror;
  })());
}

/** With no program, it is a bare machine. */
export async function readGame(program?: Program): Promise<Game> {
  const emulator = startEmulator();
  if (program === undefined) return Game.bare((await emulator).storage);
  if (typeof program === "string" || program instanceof URL) return readGame(await fetchFile(String(program), LARGEST_FILE));
  if (!(program instanceof Blob) && "text" in program) return Game.ofText(program.text, (await emulator).storage);
  const file = program instanceof File ? program : new File([program], "program");
  if (file.size > LARGEST_FILE) throw tooLarge(file.name, LARGEST_FILE);
  return Game.ofFile(file.name, await bytesOf(file), (await emulator).storage);
}

/** Asks for the visitor's own ROM. Gives true once there is one, or false if they go without. */
export function askForRom(game: Game, view: View, reason: string, without?: string): Promise<boolean> {
  return new Promise((resolve) => {
    const ask = (text: string): void => {
      const choices: Choice[] = [["Choose my ROM…", () => void choose()]];
      if (without) choices.push([without, () => resolve(false)]);
      view.ask(`${text}. If you have a copy of the ROM, choose it. It stays in this browser, and is sent nowhere.`, ...choices);
    };
    const choose = async (): Promise<void> => {
      // The question stays, in case the dialog is cancelled.
      ask(reason);
      const [file] = await chooseFiles([], false);
      try {
        if (!file) return;
        game.keepRom(file.name, await bytesOf(file.slice(0, MOST_ROM_BYTES)));
        view.ask("");
        resolve(true);
        const mirror = await startEmulator();
        mirror.write(mirror.takeChanges()).catch((error) => view.warn(messageOf(error)));
      } catch (error) {
        ask(messageOf(error));
      }
    };
    ask(reason);
  });
}

/** Gives the player, and whether it has the visitor's ROM. */
export async function startGame(game: Game, view: View): Promise<[Player, boolean]> {
  if (!game.needsRom()) return [new Player(game, false), false];
  let reason = `This program needs Sinclair's ${game.computer()} ROM, which cannot come with the page`;
  for (let hasRom = game.hasRom(); ; hasRom = false) {
    const without = game.startsWithoutRom() ? "Try without it" : undefined;
    const usesRom = hasRom || (await askForRom(game, view, reason, without));
    try {
      return [new Player(game, usesRom), usesRom];
    } catch (error) {
      // A snapshot needs the very edition that it was made on.
      reason = messageOf(error);
    }
  }
}
