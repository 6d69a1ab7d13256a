// <zeddy-player> and published pages, as a visitor meets them.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, statSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { CHECKERS, PHONE, PLAYER, Rig, TONE, afterFrames, answer, chooseFiles, downloadOf, listenTo, moveAtCheckers, pitchOf, until, visit } from "./harness.js";

const BAT = `10 LET X=15
20 PRINT AT 0,0;"X=";X;" "
30 LET X=X+(INKEY$="8" AND X<20)-(INKEY$="5" AND X>10)
40 IF INKEY$="0" THEN PRINT AT 2,0;"FIRE"
50 GOTO 20
`;
const COUNTER = '10 LET N=0\n20 PRINT AT 0,0;"N=";N\n30 INPUT A\n40 LET N=N+A\n50 GOTO 20\n';
/** The address of FRAMES, which counts down while the machine runs. */
const FRAMES = 16436;

let rig;
before(async () => {
  rig = await Rig.start();
  copyFileSync(PLAYER, rig.path("player.js"));
  copyFileSync(CHECKERS, rig.path("checkers.p"));
});
afterEach(async () => assert.deepEqual(await rig.tidy(), []));
after(() => rig.stop());

const player = (page, place = 0) => page.locator("zeddy-player").nth(place);
const screenOf = (element) => element.evaluate(async (it) => (await it.ready, it.screen()));
const shows = (element, text) => until(async () => (await screenOf(element)).includes(text));
const button = (within, name) => within.getByRole("button", { name, exact: true });
const framesOf = (element) => element.evaluate((it, at) => it.peek(at) + 256 * it.peek(at + 1), FRAMES);
const embedding = (body) => (rig.write("embed.html", `<!doctype html><script src="player.js"></script>${body}`), rig.served("embed.html"));

for (const place of ["onDisk", "served"]) {
  test(`a published page plays a move of Checkers by keyboard, and makes no request: ${place}`, async () => {
    rig.zeddy("publish", "checkers.p", "checkers.html");
    const [context, requests] = [await rig.visitor(), []];
    context.on("request", (request) => requests.push(request.url()));
    const page = await visit(context, rig[place]("checkers.html"));
    await shows(player(page), "FROM ?");
    await moveAtCheckers(page, () => screenOf(player(page)));
    await button(page, "Skip the wait").click();
    await until(() => player(page).evaluate((it) => it.peek(16516 + 68) === 0 && it.screen().startsWith("FROM")));
    await until(async () => (await page.getByRole("status").textContent()).includes("FROM ?"));
    assert.deepEqual(requests, [rig[place]("checkers.html")]);
  });

  test(`a tone is heard after a key, until it is muted: ${place}`, async () => {
    const context = await rig.visitor();
    await listenTo(context);
    const page = await visit(context, rig[place](rig.publish("tone", TONE)));
    await shows(player(page), "PRESS A KEY");
    await page.keyboard.down("a");
    await until(async () => Math.abs((await pitchOf(page)) - 1_789_770 / 16 / 100) < 12);
    await button(page, "Mute").click();
    await until(async () => (await pitchOf(page)) === undefined);
  });

  test(`a saved game and a SAVE survive a reload, and a restart can be undone: ${place}`, async () => {
    const page = await visit(await rig.visitor(), rig[place](rig.publish("counter", COUNTER)));
    await shows(player(page), "N=0");
    assert.ok(await button(page, "Restore").isDisabled());
    await answer(page, () => screenOf(player(page)), "N=0", "7");
    await shows(player(page), "N=7");
    await button(page, "Save").click();
    await page.getByText("Saved in this browser").waitFor();
    await page.reload();
    await shows(player(page), "N=0");
    await button(page, "Restore").click();
    await shows(player(page), "N=7");
    await button(page, "Restart").click();
    await shows(player(page), "N=0");
    await button(page, "Undo").click();
    await shows(player(page), "N=7");

    await player(page).evaluate(async (it) => {
      await it.wait();
      await it.key("SHIFT+A");
      await it.enter();
      await it.wait();
      await it.enter('SAVE "MINE"');
      await it.wait();
    });
    const [name, bytes] = await downloadOf(page, () => button(page, "Download").click());
    assert.match(rig.zeddy("list", rig.write(name, bytes)), /INPUT A/);
    await page.reload();
    await player(page).evaluate(async (it) => {
      await it.wait();
      await it.key("SHIFT+A");
      for (const line of ["", 'LOAD "MINE"', "PRINT N*6"]) await it.enter(line), await it.wait();
    });
    await shows(player(page), "42");
  });
}

test("a page of 16K of noise is within 500 KB, and its title stays text", async () => {
  let seed = 81;
  const noise = Array.from({ length: 15_000 }, () => `\\{${(seed = (seed * 48_271) % 2_147_483_647) % 256}}`).join("");
  const title = '</title><script>globalThis.wasRun = true</script> & "more"';
  const name = rig.publish("noise", `10 PRINT "QUIET"\n20 REM ${noise}\n`, "--title", title);
  assert.ok(statSync(rig.path(name)).size <= 500_000, `${statSync(rig.path(name)).size} bytes`);
  const page = await visit(await rig.visitor(), rig.onDisk(name));
  await shows(player(page), "QUIET");
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
  assert.equal(await page.evaluate(() => globalThis.wasRun), undefined);
});

test("a page carries a game's later part and its data", async () => {
  rig.zeddy("convert", rig.write("part2.bas", '10 LOAD "LEVEL.DAT;30000"\n20 PRINT "GOT ";PEEK 30001'), "part2.p", "--autostart", "10");
  rig.write("level.dat", Uint8Array.of(1, 99));
  const name = rig.publish("first", '10 INPUT A$\n20 IF A$<>"SESAME" THEN GOTO 10\n30 LOAD "PART2"');
  const page = await visit(await rig.visitor(), rig.onDisk(name));
  await player(page).evaluate(async (it) => (await it.wait(), await it.enter("SESAME")));
  await shows(player(page), "GOT 99");
});

test("a phone gets the game's keys, large and several at once, and all of them on request", async () => {
  const context = await rig.visitor(PHONE);
  const page = await visit(context, rig.onDisk(rig.publish("bat", BAT)));
  await shows(player(page), "X=15");
  const keys = page.getByRole("group", { name: "The ZX81's keys" }).getByRole("button");
  assert.deepEqual(await keys.allTextContents(), ["5", "8", "0", "NEW LINE"]);
  const boxes = await Promise.all((await keys.all()).map((key) => key.boundingBox()));
  assert.ok(boxes.every((box) => box.width >= 60 && box.height >= 60 && box.y + box.height <= PHONE.viewport.height));

  const screen = await context.newCDPSession(page);
  const fingers = (type, ...places) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((at, id) => ({ id, x: boxes[at].x + 20, y: boxes[at].y + 20 })) });
  await fingers("touchStart", 1);
  await shows(player(page), "X=20");
  await fingers("touchMove", 0);
  await shows(player(page), "X=10");
  // LAST_K has a bit clear for each half-row that has a key down.
  const halfRows = () => player(page).evaluate((it) => ~it.peek(16421) & 0xff);
  await fingers("touchStart", 0, 2);
  await until(async () => (await halfRows()) === 0b11000);
  await fingers("touchEnd");
  await until(async () => (await halfRows()) === 0);

  await button(page, "Keyboard").tap();
  assert.equal(await keys.count(), 40);
  boxes.push(await page.locator('[data-keys="SPACE"]').boundingBox());
  await fingers("touchStart", 4);
  await shows(player(page), "D/");
  await fingers("touchEnd");
  for (const key of ["P", "6", "SHIFT", "B", "7", "NEWLINE"]) await page.locator(`[data-keys="${key}"]`).tap();
  await shows(player(page), "42");
});

test("a player finds the keys of a plain file, and the arrows and a gamepad work them", async () => {
  const listing = "1 REM O LEFT, P RIGHT\n" + BAT.replace('"8"', '"P"').replace('"5"', '"O"');
  rig.zeddy("convert", rig.write("op.bas", listing), "op.p");
  const context = await rig.visitor(PHONE);
  await context.addInitScript(() => (navigator.getGamepads = () => [globalThis.pad ?? null]));
  const page = await visit(context, embedding('<zeddy-player src="op.p" autofocus></zeddy-player>'));
  await page.locator(".few").waitFor();
  await shows(player(page), "X=15");
  await page.keyboard.down("ArrowRight");
  await shows(player(page), "X=20");
  await page.keyboard.up("ArrowRight");
  await page.evaluate(() => {
    globalThis.pad = { buttons: [], axes: [-1, 0] };
    dispatchEvent(new Event("gamepadconnected"));
  });
  await shows(player(page), "X=10");
});

test("players share a page: only the one with the focus gets keys, and one out of sight rests", async () => {
  rig.zeddy("convert", rig.write("counter.bas", COUNTER), "counter.p");
  const one = '<zeddy-player src="counter.p" style="width: 320px"></zeddy-player>';
  const page = await visit(await rig.visitor(), embedding(`<input>${one}${one}<p style="height: 3000px"></p>${one}`));
  await shows(player(page, 1), "N=0");
  await page.locator("input").pressSequentially("1\n");
  await player(page, 1).locator("canvas").click();
  await answer(page, () => screenOf(player(page, 1)), "N=0", "5");
  await shows(player(page, 1), "N=5");
  assert.match(await screenOf(player(page, 0)), /N=0/);
  assert.equal(await page.inputValue("input"), "1");

  await screenOf(player(page, 2));
  await button(player(page, 0), "Pause").click();
  const all = () => Promise.all([0, 1, 2].map((place) => framesOf(player(page, place))));
  const before = await all();
  await afterFrames(page, 20);
  assert.deepEqual((await all()).map((count, place) => count !== before[place]), [false, true, false]);
  await player(page, 2).scrollIntoViewIfNeeded();
  await until(async () => (await framesOf(player(page, 2))) !== before[2]);

  await button(player(page, 2), "Full screen").click();
  await until(() => page.evaluate(() => document.fullscreenElement?.localName === "zeddy-player"));
});

test("a file that is missing or is no tape gets a message, and the game that was playing goes on", async () => {
  const page = await visit(await rig.visitor(), embedding('<zeddy-player src="lost.p"></zeddy-player>'));
  await assert.rejects(screenOf(player(page)), /lost\.p: there is no such file/);
  assert.match(await page.getByRole("alert").textContent(), /lost\.p: there is no such file/);
  await player(page).evaluate((it) => it.load("checkers.p"));
  await assert.rejects(player(page).evaluate((it) => it.load(new Uint8Array(3000).fill(7))), /not a ZX81 tape/);
  await assert.rejects(player(page).evaluate((it) => it.key("F13")), /F13/);
  await shows(player(page), "FROM ?");
});

test("a page that needs Sinclair's ROM asks for it, and refuses another file", async () => {
  const page = await visit(await rig.visitor(), rig.onDisk(rig.publish("stray", '10 PRINT "ODD"\n20 INPUT A\n30 RAND USR 3001')));
  await page.getByText("needs Sinclair's ZX81 ROM").waitFor();
  await chooseFiles(page, () => button(page, "Choose my ROM…").click(), rig.write("other.rom", new Uint8Array(8192)));
  await page.getByText("other.rom: this is not Sinclair's ZX81 ROM").waitFor();
  await button(page, "Try without it").click();
  await shows(player(page), "ODD");
});

const ROM = process.env.ZEDDY_TEST_ROM;
test("the visitor's ROM is used and remembered", { skip: !ROM && "needs Sinclair's ROM in ZEDDY_TEST_ROM" }, async () => {
  const name = rig.publish("own", '10 PRINT "ROM ";PEEK 0;" ";PEEK 5000', "--rom", ROM);
  const page = await visit(await rig.visitor(), rig.onDisk(name));
  await chooseFiles(page, () => button(page, "Choose my ROM…").click(), ROM);
  const expected = `ROM ${readFileSync(ROM)[0]} ${readFileSync(ROM)[5000]}`;
  await shows(player(page), expected);
  await page.reload();
  await shows(player(page), expected);
});
