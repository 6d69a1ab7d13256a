// One game, from its start until another takes its place: its loop, its commands and its buttons.

import type { Game, Player } from "zeddy-wasm";
import { messageOf, rest } from "../elements";
import { download, nameIn } from "../files";
import type { Mirror } from "../mirror";
import type { Sound } from "../sound";
import type { Inputs } from "./inputs";
import { askForRom } from "./starting";
import type { View } from "./view";

/** The longest that the page is kept busy at a time, in milliseconds. */
const SLICE = 8;
/** The time between looks at the screen's text and at the messages. */
const LOOK_INTERVAL = 250;
/** A screen that has been black for this many looks gets an explanation. */
const WORRYING_LOOKS = 6;
const WORKING = "The program is working, and a ZX81 shows no picture meanwhile.";

/** What stays the same from one game to the next. */
export interface Stage {
  view: View;
  inputs: Inputs;
  sound: Sound;
  mirror: Mirror;
}

export class Play {
  #isRunning = false;
  #frameRequest = 0;
  #lookTimer?: number;
  #blackLooks = 0;
  #hasEnded = false;
  /** Commands run one at a time, and hold the loop while they do. */
  #commands: Promise<unknown> = Promise.resolve();
  #isBusy = false;

  constructor(
    readonly player: Player,
    private readonly game: Game,
    private usesRom: boolean,
    private readonly stage: Stage,
  ) {}

  /** Kept once the program is in memory. */
  async load(): Promise<void> {
    await this.command();
    while (!this.#hasEnded && !this.player.isLoaded()) await rest(LOOK_INTERVAL);
  }

  /** Carries out a monitor command flat out, paused or not. With none, it finishes the first load. */
  command(line?: string): Promise<void> {
    const done = this.#commands.then(async () => {
      this.#isBusy = true;
      try {
        if (line !== undefined) this.player.begin(line);
        for (let due = performance.now() + SLICE; this.player.work(); ) {
          if (performance.now() < due) continue;
          this.player.draw(this.stage.view.surface);
          await rest();
          due = performance.now() + SLICE;
        }
        this.player.draw(this.stage.view.surface);
        this.#look();
      } catch (error) {
        throw this.#hasEnded ? new Error("Another program has been loaded") : error;
      } finally {
        this.#isBusy = false;
      }
    });
    this.#commands = done.catch(() => undefined);
    return done;
  }

  /** A game that is not running costs nothing. */
  run(isRunning: boolean): void {
    if (isRunning === this.#isRunning) return;
    this.#isRunning = isRunning;
    cancelAnimationFrame(this.#frameRequest);
    clearInterval(this.#lookTimer);
    if (isRunning) {
      this.#frameRequest = requestAnimationFrame(this.#frame);
      this.#lookTimer = setInterval(() => this.#look(), LOOK_INTERVAL);
    } else {
      this.stage.sound.rest();
      this.#look();
    }
  }

  end(): void {
    this.run(false);
    this.#hasEnded = true;
    this.player.free();
    this.game.free();
  }

  restart(): void {
    this.#change("Restarted.", () => this.player.restart(this.game, this.usesRom));
    this.command().catch(() => undefined);
  }

  restore(): void {
    this.#change("Back at the saved game.", () => this.player.restore(this.game));
  }

  save(): void {
    const { view, mirror } = this.stage;
    this.player.save(this.game);
    mirror.write(mirror.takeChanges()).then(
      () => view.tell("Saved in this browser."),
      (error) => view.warn(messageOf(error)),
    );
    this.#look();
  }

  #change(news: string, act: () => void): void {
    try {
      act();
      this.stage.view.tell(news, ["Undo", () => this.player.undo()]);
    } catch (error) {
      this.stage.view.warn(messageOf(error));
    }
  }

  readonly #frame = (time: number): void => {
    const { player, stage } = this;
    this.#frameRequest = requestAnimationFrame(this.#frame);
    if (this.#isBusy) return;
    try {
      stage.inputs.pollPads(player);
      if (player.tick(time, stage.view.surface)) {
        const due = performance.now() + SLICE;
        while (player.tick(time, stage.view.surface) && performance.now() < due);
      }
      stage.sound.play(player);
    } catch (error) {
      cancelAnimationFrame(this.#frameRequest);
      clearInterval(this.#lookTimer);
      stage.view.ask(messageOf(error));
      throw error;
    }
  };

  #look(): void {
    const { player, game } = this;
    const { view, mirror } = this.stage;
    view.read(player.screen(), view.root.matches(":focus-within"));
    if (!this.#isRunning) view.read(player.screen(), false);
    view.button("restore").disabled = !player.hasSavedGame(game);
    mirror.write(mirror.takeChanges()).catch((error) => view.warn(messageOf(error)));

    this.#blackLooks = player.isWorkingUnseen() ? this.#blackLooks + 1 : 0;
    if (this.#blackLooks === WORRYING_LOOKS && !view.message) view.ask(WORKING, ["Skip the wait", () => player.skip()]);
    if (this.#blackLooks === 0 && view.message === WORKING) view.ask("");

    const message = player.takeMessage(game);
    if (!message) return;
    const { text, file, wantsRom } = message;
    message.free();
    const bytes = file === undefined ? undefined : mirror.storage.read(file);
    if (file && bytes) view.tell(`${text}.`, ["Download", () => download(nameIn(file), bytes)]);
    else if (wantsRom) this.#offerRom();
    else view.warn(`${text}.`);
  }

  #offerRom(): void {
    const reason = `This program may need Sinclair's ${this.game.computer()} ROM`;
    const restart = (): void => {
      this.usesRom = true;
      this.restart();
    };
    // A visitor who has chosen to go without is not asked again.
    if (this.game.needsRom()) return;
    if (this.game.hasRom()) this.stage.view.warn(`${reason}.`, ["Restart with my ROM", restart]);
    else void askForRom(this.game, this.stage.view, reason, "Close").then((hasRom) => hasRom && restart());
  }
}
