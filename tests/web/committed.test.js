// The committed player against the native program. If these fail, run scripts/build-player.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { CHECKERS, PLAYER, Rig, checkout, visit } from "./harness.js";

const ADVICE = "the player differs from the native program: run scripts/build-player";
/** The answer that stands for the STOP key. */
const STOP = "\\{227}";

let rig, page;
before(async () => {
  rig = await Rig.start(checkout);
  copyFileSync(PLAYER, rig.path("player.js"));
  rig.write("index.html", '<!doctype html><script src="player.js"></script>');
  page = await visit(await rig.visitor(), rig.served());
});
after(() => rig.stop());

function cases(kind) {
  const names = readdirSync(join(checkout, "tests/cases", kind)).filter((name) => name.endsWith(".json"));
  assert.ok(names.length > 0);
  return names.map((name) => [`tests/cases/${kind}/${name}`, JSON.parse(readFileSync(join(checkout, "tests/cases", kind, name)))]);
}

/** Gives both the same commands, and compares the screen and every byte of memory, the firmware's included. */
async function compare(name, file, commands) {
  const lines = [...commands.map((words) => words.join(" ")), "screen", "save-bytes memory.bin 0 32768"];
  rig.write("script", lines.join("\n"));
  const screen = rig.zeddy("run", ...(file ? [join(checkout, file)] : []), "--script", "script", "--limit", "100000");
  const play = async ([file, commands]) => {
    const player = document.createElement("zeddy-player");
    await (file ? player.load(file) : player.ready);
    for (const [command, ...args] of commands) await player[command](...args);
    const memory = Array.from({ length: 32768 }, (_, address) => String.fromCharCode(player.peek(address)));
    return [player.screen(), btoa(memory.join(""))];
  };
  const [shown, memory] = await page.evaluate(play, [file, commands]);
  assert.equal(shown, screen, `${name}: ${ADVICE}`);
  assert.ok(Buffer.from(memory, "base64").equals(readFileSync(rig.path("memory.bin"))), `${name}: ${ADVICE}`);
}

const WAIT = ["wait", 600];
const answering = (text) => (text === STOP ? [["key", "SHIFT+A"], WAIT, ["enter"], WAIT] : [["enter", text], WAIT]);

test("recorded programs", async () => {
  for (const [name, { enter }] of cases("basic")) await compare(name, name.replace(/json$/, "p"), [WAIT, ...enter.flatMap(answering)]);
});

test("recorded key sequences", async () => {
  for (const [name, { keys }] of cases("editor")) {
    await compare(name, undefined, [WAIT, ...keys.flatMap((key) => [["key", key], ["wait", 5]])]);
  }
});

test("recorded games", async () => {
  for (const [name, { board, seed, steps }] of cases("games")) {
    const pokes = [...Buffer.from(board, "hex")].map((byte, place) => ["poke", 16517 + place, byte]);
    pokes.push(["poke", 16434, seed % 256], ["poke", 16435, seed >> 8]);
    await compare(name, "tapes/checkers.p", [WAIT, ...pokes, ...steps.slice(0, 12).flatMap((step) => answering(step.enter))]);
  }
});

test("pictures, with hi-res and colour fitted on the way", async () => {
  for (const name of ["slow", "wrx", "pseudo", "chroma"]) {
    const file = `tests/workloads/${name}.p`;
    await compare(name, file, [["wait", 5]]);
    rig.zeddy("run", join(checkout, file), "-e", "wait 5", "-e", `screenshot ${name}.png`);
    const differences = async ([file, picture]) => {
      const player = document.createElement("zeddy-player");
      await player.load(file);
      await player.wait(5);
      const image = await createImageBitmap(await (await fetch(picture)).blob());
      const native = new OffscreenCanvas(320, 240).getContext("2d");
      native.imageSmoothingEnabled = false;
      native.drawImage(image, 0, 0, 320, 240);
      const [ours, theirs] = [player.shadowRoot.querySelector("canvas").getContext("2d"), native].map((it) => it.getImageData(0, 0, 320, 240).data);
      return ours.filter((byte, place) => byte !== theirs[place]).length;
    };
    assert.equal(await page.evaluate(differences, [file, `${name}.png`]), 0, `${name}: ${ADVICE}`);
  }
});

test("it opens what this program publishes: a tape of several, and a snapshot", async () => {
  rig.zeddy("convert", CHECKERS, "named.tzx");
  rig.zeddy("run", CHECKERS, "-e", "wait", "-e", "save-state waiting.zxs");
  for (const file of ["named.tzx", "waiting.zxs"]) {
    rig.zeddy("publish", file, "published.html");
    const published = await visit(page.context(), rig.onDisk("published.html"));
    const screen = await published.locator("zeddy-player").evaluate(async (it) => (await it.wait(), it.screen()));
    assert.match(screen, /^FROM \?/, `${file}: ${ADVICE}`);
    await published.close();
  }
});

test("it names no computer or registry, carries its licences, and can stand inside a page", () => {
  const script = readFileSync(PLAYER, "utf8");
  const packed = script.match(/"[^"]{100000,}"/)[0].slice(1, -1);
  const digits = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index)).filter((it) => !'"<\\'.includes(it));
  const bits = packed.match(/../g).map(([high, low]) => [...(digits.indexOf(high) * 91 + digits.indexOf(low)).toString(2).padStart(13, "0")].reverse().join(""));
  const bytes = bits.join("").match(/.{8}/g).map((byte) => parseInt([...byte].reverse().join(""), 2));
  const module = execFileSync("xz", ["-d", "--single-stream"], { input: Buffer.from(bytes), maxBuffer: Infinity }).toString("latin1");
  assert.ok(module.startsWith("\0asm"));
  assert.doesNotMatch(module + script.replace(packed, ""), /\/(root|home|Users|work|tmp)\/|\.cargo|\.rustup|registry|crates\.io/);
  assert.match(script, /^\/\*!.*Permission is hereby granted.*Apache License/s);
  assert.doesNotMatch(script, /<\/script|<!--/i);
});
