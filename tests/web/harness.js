// The native program, a folder to work in, a server on loopback, and Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const checkout = fileURLToPath(new URL("../../", import.meta.url));
export const SITE = process.env.ZEDDY_TEST_SITE ?? join(checkout, "target/web");
export const PLAYER = join(checkout, "crates/library/player/player.js");
export const CHECKERS = join(checkout, "tapes/checkers.p");
const ZEDDY = process.env.ZEDDY_TEST_PROGRAM ?? join(checkout, "target/debug/zeddy");

export const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1200, height: 800 } };
/** Only a failing test waits this long, in milliseconds. */
const PATIENCE = 60_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
/** With these, Chromium talks to nobody by itself. */
const QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

function findChromium() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? places.find(existsSync);
}

export class Rig {
  folder = mkdtempSync(join(tmpdir(), "zeddy-web-"));
  #contexts = [];
  /** The exceptions that no page caught. */
  errors = [];

  /** The server has the files of the rig's folder, and those of `others` below them. */
  static async start(...others) {
    const rig = new Rig();
    rig.server = createServer((request, response) => {
      const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
      const file = [rig.folder, ...others].map((root) => join(root, path)).find((it) => existsSync(it) && statSync(it).isFile());
      response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
      response.end(file && readFileSync(file));
    });
    await new Promise((resolve) => rig.server.listen(0, "127.0.0.1", resolve));
    rig.browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
    return rig;
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, contents) {
    writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  served(name = "") {
    return `http://127.0.0.1:${this.server.address().port}/${name}`;
  }

  onDisk(name) {
    return pathToFileURL(this.path(name)).href;
  }

  /** Runs the native program, and gives what it prints. */
  zeddy(...args) {
    const env = { ...process.env, ZEDDY_CONFIG_DIR: this.path("config") };
    return execFileSync(ZEDDY, args, { cwd: this.folder, env, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
  }

  /** Publishes a listing, and gives the page's name. */
  publish(name, listing, ...flags) {
    this.write(`${name}.bas`, listing);
    this.zeddy("publish", `${name}.bas`, `${name}.html`, ...flags);
    return `${name}.html`;
  }

  /** A browser that has stored nothing yet. */
  async visitor(device = DESKTOP) {
    const context = await this.browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (it) => this.errors.push(it.error().stack));
    this.#contexts.push(context);
    return context;
  }

  /** Closes every page, and gives the exceptions that they did not catch. */
  async tidy() {
    await Promise.all(this.#contexts.splice(0).map((context) => context.close()));
    return this.errors.splice(0);
  }

  async stop() {
    await this.browser.close();
    this.server.close();
    rmSync(this.folder, { recursive: true });
  }
}

export async function visit(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

/** Waits until a function gives something true, and gives that. */
export async function until(look) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; ) {
    const seen = await look();
    if (seen) return seen;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`It never came true: ${look}`);
}

export const afterFrames = (page, count) => page.evaluate(async (left) => { while (left--) await new Promise(requestAnimationFrame); }, count);

/** Gives the name and the bytes of the download that an action starts. */
export async function downloadOf(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

export async function chooseFiles(page, act, ...paths) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), act()]);
  await chooser.setFiles(paths);
}

/** Waits for a key, and then has a Quicksilva board play a steady note. */
export const TONE = `10 PRINT "PRESS A KEY"
20 IF INKEY$="" THEN GOTO 20
30 POKE 32767,7
40 POKE 32766,62
50 POKE 32767,0
60 POKE 32766,100
70 POKE 32767,8
80 POKE 32766,15
90 GOTO 90
`;

/** Joins an analyser to whatever a page plays. Call it before the page is opened. */
export function listenTo(context) {
  return context.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
      globalThis.ear ??= new AnalyserNode(this.context, { fftSize: 8192 });
      connect.call(this, globalThis.ear);
      return connect.call(this, target);
    };
  });
}

/** The loudest pitch that a page is playing, in hertz, if it is loud. */
export function pitchOf(page) {
  return page.evaluate(() => {
    const { ear } = globalThis;
    if (!ear) return undefined;
    const levels = new Float32Array(ear.frequencyBinCount);
    ear.getFloatFrequencyData(levels);
    const loudest = Math.max(...levels);
    return loudest > -45 ? (levels.indexOf(loudest) * ear.context.sampleRate) / ear.fftSize : undefined;
  });
}

/** Types a line once a program waits for one at a prompt. Keys that come sooner are lost, as on a real ZX81. */
export async function answer(page, screenOf, prompt, line) {
  await until(async () => ((screen) => screen.includes(prompt) && /\n"?L"?\s*$/.test(screen))(await screenOf()));
  // The cursor is drawn a frame before the editor starts to read keys.
  await afterFrames(page, 6);
  await page.keyboard.type(`${line}\n`);
}

/** Moves the man on square 68, which is free to move whatever the computer's first move was. */
export async function moveAtCheckers(page, screenOf) {
  await answer(page, screenOf, "FROM ?", "68");
  await answer(page, screenOf, "TO ?", "59");
  await answer(page, screenOf, "AGAIN ?", "");
}
