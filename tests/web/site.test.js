// The workbench on the site that scripts/web builds.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { CHECKERS, PHONE, Rig, SITE, TONE, answer, checkout, chooseFiles, downloadOf, listenTo, moveAtCheckers, pitchOf, until, visit } from "./harness.js";

const COUNTER = '10 LET N=0\n20 PRINT AT 0,0;"N=";N\n30 INPUT A\n40 LET N=N+A\n50 GOTO 20\n';
/** The squares of Checkers' board that no piece stands on, as the canvas has them. */
const LIGHT_SQUARE = [0xeb, 0xd9, 0xb6];

let rig;
before(async () => {
  rig = await Rig.start(SITE);
  rig.write("counter.bas", COUNTER);
});
afterEach(async () => assert.deepEqual(await rig.tidy(), []));
after(() => rig.stop());

const PLACES = { served: () => rig.served(), onDisk: () => pathToFileURL(join(SITE, "index.html")).href };
const screenOf = (page) => page.textContent("#screen");
const shows = (page, text) => until(async () => (await screenOf(page)).includes(text));
const says = (page, pattern) => until(async () => pattern.test(await page.textContent("#messages")));
const open = (page, ...names) => chooseFiles(page, () => page.keyboard.press("Control+o"), ...names.map((name) => rig.path(name)));
/** The row of Checkers' television that begins with a digit. */
const rowOf = async (page, digit) => (await screenOf(page)).match(new RegExp(`^ +${digit}(.{8})${digit}$`, "m"))?.[1] ?? "";
const hasMoved = (page) => until(async () => /^FROM.*L$/s.test(await screenOf(page)) && (await rowOf(page, 6)).split("O").length === 4);

async function atCheckers(context, address = rig.served()) {
  const page = await visit(context, address);
  await shows(page, "FROM ?");
  return page;
}

async function atCounter(context) {
  const page = await visit(context, rig.served("?tape=counter.bas"));
  await shows(page, "N=0");
  return page;
}

/** Every file in the browser's database, as text. */
function stored(page) {
  return page.evaluate(async () => {
    const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const rows = await outcome((await outcome(indexedDB.open("zeddy"))).transaction("files").objectStore("files").getAll());
    return Object.fromEntries(rows.map(({ path, bytes }) => [path, new TextDecoder("latin1").decode(bytes)]));
  });
}

async function copyLink(page) {
  const before = page.url();
  await page.keyboard.press("Control+Shift+E");
  await until(() => page.url() !== before);
  await until(async () => (await page.evaluate(() => navigator.clipboard.readText())) === page.url());
  return page.url();
}

test("the whole site is within 3 MB gzipped, and names no computer", () => {
  const files = readdirSync(SITE).map((name) => readFileSync(join(SITE, name)));
  const size = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  assert.ok(size <= 3_000_000, `${size} bytes`);
  assert.ok(!files.some((file) => file.includes(checkout)));
});

test("it shows its progress while it loads", async () => {
  const context = await rig.visitor();
  let letThrough;
  const held = new Promise((resolve) => (letThrough = resolve));
  await context.route("**/workbench-*-ab.js", (route) => held.then(() => route.continue()));
  const page = await context.newPage();
  await page.goto(rig.served(), { waitUntil: "commit" });
  await until(() => page.locator("progress").evaluate((bar) => bar.value > 0.5 && bar.value < 1));
  letThrough();
  await shows(page, "FROM ?");
  assert.ok(await page.locator("progress").isHidden());
});

for (const [place, address] of Object.entries(PLACES)) {
  test(`a move of Checkers is typed, and the game survives a reload and a later visit: ${place}`, async () => {
    const context = await rig.visitor();
    const page = await atCheckers(context, address());
    await moveAtCheckers(page, () => screenOf(page));
    await hasMoved(page);
    const screen = await screenOf(page);
    await page.reload();
    await shows(page, screen);
    await page.goto("about:blank");
    await shows(await visit(context, address()), screen);
  });

  test(`a typed program goes into a link, which another visitor follows: ${place}`, async () => {
    const page = await atCheckers(await rig.visitor(), address());
    await page.keyboard.press("Control+r");
    await until(async () => (await screenOf(page)).trim() === "K");
    await page.keyboard.type("10p6*7\n");
    await shows(page, "10>PRINT 6*7");
    await shows(await visit(await rig.visitor(), await copyLink(page)), "42");
  });

  test(`a recording is read by a worker: ${place}`, async () => {
    rig.zeddy("convert", "counter.bas", "side.wav");
    const page = await atCheckers(await rig.visitor(), address());
    await Promise.all([page.waitForEvent("worker"), open(page, "side.wav")]);
    await shows(page, "N=0");
    assert.equal(await page.title(), "side.wav - Zeddy");
  });
}

test("on a phone it is sharp, and a move is made by touch on squares that a finger can hit", async () => {
  const page = await atCheckers(await rig.visitor(PHONE));
  const findBoard = (colour) => {
    const canvas = document.querySelector("canvas");
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [left, top, right] = [width, height, 0];
    for (let at = 0; at < data.length; at += 4) {
      if (colour.some((level, channel) => data[at + channel] !== level)) continue;
      const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
      [left, top, right] = [Math.min(left, x), Math.min(top, y), Math.max(right, x)];
    }
    return right > 0 && { size: [width, height], left: left / 3, top: top / 3, side: (right - left) / 3 / 8 };
  };
  const { size, left, top, side } = await until(() => page.evaluate(findBoard, LIGHT_SQUARE));
  assert.deepEqual(size, [390 * 3, 664 * 3]);
  assert.ok(side >= 32, `a square is ${side} points`);
  const tap = (square) => page.touchscreen.tap(left + ((square % 10) - 1.5) * side, top + (Math.floor(square / 10) - 0.5) * side);
  await until(async () => {
    // A tap during the computer's own move is not taken.
    await page.waitForTimeout(500);
    if ((await rowOf(page, 6)).split("O").length === 4) return true;
    await tap(68);
    await tap(59);
    await page.waitForTimeout(1500);
  });
  await hasMoved(page);
});

test("a tone is heard", async () => {
  const context = await rig.visitor();
  await listenTo(context);
  rig.write("tone.bas", TONE);
  const page = await visit(context, rig.served("?tape=tone.bas"));
  await shows(page, "PRESS A KEY");
  await page.keyboard.down("a");
  await until(async () => Math.abs((await pitchOf(page)) - 1_789_770 / 16 / 100) < 12);
});

test("files that are dropped together find each other, and what is saved is offered", async () => {
  rig.zeddy("convert", rig.write("later.bas", '10 PRINT "SECOND"\n20 SAVE "SCORE"'), "later.p", "--autostart", "10");
  const page = await atCheckers(await rig.visitor());
  const drop = async (first) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch("later.p")).blob()], "later.p"));
    dataTransfer.items.add(new File([first], "game.bas"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  };
  await page.evaluate(drop, '10 LOAD "LATER"');
  await shows(page, "SECOND");
  const [name, bytes] = await downloadOf(page, () => page.getByRole("button", { name: "Download" }).click());
  assert.equal(name, "score.p");
  assert.match(rig.zeddy("list", rig.write(name, bytes)), /PRINT "SECOND"/);
});

test("Share downloads a page that plays", async () => {
  const context = await rig.visitor();
  const page = await atCounter(context);
  const [name, bytes] = await downloadOf(page, () => page.keyboard.press("Control+e"));
  assert.equal(name, "counter.html");
  rig.write(name, bytes);
  const shared = await visit(context, rig.onDisk(name));
  assert.match(await shared.locator("zeddy-player").evaluate(async (it) => (await it.wait(), it.screen())), /^N=0/);
});

test("a slot survives a reload, and two tabs keep each other's settings and slots", async () => {
  const context = await rig.visitor();
  const [first, second] = [await atCounter(context), await atCheckers(context)];
  const settings = async () => (await stored(first))["/zeddy/settings.toml"] ?? "";
  await answer(first, () => screenOf(first), "N=0", "7");
  await shows(first, "N=7");
  await first.keyboard.press("F3");
  await first.keyboard.press("Control+k");
  await until(async () => /keyboard = false/.test(await settings()));
  const firsts = (await settings()).split("\n");
  await second.keyboard.press("F3");
  await second.keyboard.press("Control+b");
  await until(async () => /panes = false/.test(await settings()));
  const lines = (await settings()).split("\n");
  assert.deepEqual(firsts.filter((line) => !lines.includes(line) && line !== "panes = true"), []);
  await until(async () => Object.keys(await stored(first)).filter((path) => path.endsWith("/1.zxs")).length === 2);

  await answer(first, () => screenOf(first), "N=7", "1");
  await shows(first, "N=8");
  await Promise.all([first.reload(), second.reload()]);
  await Promise.all([shows(first, "N=8"), shows(second, "FROM ?")]);
  await first.keyboard.press("F4");
  await shows(first, "N=7");
});

test("a link that is damaged, too large or leads nowhere gets a message, and leaves stored work alone", async () => {
  const context = await rig.visitor();
  const link = await copyLink(await atCounter(await rig.visitor()));
  const page = await atCheckers(context);
  await moveAtCheckers(page, () => screenOf(page));
  await hasMoved(page);
  const screen = await screenOf(page);
  await page.keyboard.press("F3");
  await until(async () => Object.keys(await stored(page)).some((path) => path.endsWith("/1.zxs")));
  const lasting = async () => Object.entries(await stored(page)).filter(([path]) => !/\.kept$|settings/.test(path));
  const before = await lasting();
  copyFileSync(join(checkout, "packaging/zeddy.png"), rig.path("picture.p"));
  for (const [address, message] of [
    [link.slice(0, -20), /The link is damaged/],
    [link + "A".repeat(250_000), /The link is too large/],
    [rig.served("#top"), /The link holds no program/],
    [rig.served("?tape=lost.p"), /lost\.p: there is no such file/],
    [rig.served("?tape=picture.p"), /picture\.p: /],
  ]) {
    await page.goto("about:blank");
    await page.goto(address);
    await says(page, message);
    await shows(page, screen);
    assert.deepEqual(await lasting(), before);
  }
  await page.evaluate((text) => (location.hash = text), new URL(link).hash);
  await shows(page, "N=0");
});

test("a link holds Checkers whole", async () => {
  copyFileSync(CHECKERS, rig.path("checkers.p"));
  const link = await copyLink(await atCheckers(await rig.visitor(), rig.served("?tape=checkers.p")));
  assert.doesNotMatch(link, /tape=/);
  const page = await atCheckers(await rig.visitor(), link);
  await moveAtCheckers(page, () => screenOf(page));
  await hasMoved(page);
});
