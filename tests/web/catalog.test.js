// The site that `zeddy catalog` writes, as a visitor meets it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { CHECKERS, PHONE, Rig, answer, until, visit } from "./harness.js";

const HOSTILE = "<img src=x onerror=alert(1)>&amp;";
const FILLER = Array.from({ length: 40 }, (_, line) => `${100 + line} REM FILLER ${line}\n`).join("");

let rig;
before(async () => {
  rig = await Rig.start();
  rig.write("sums.bas", `10 PRINT "WOMBAT %A%B▙"\n20 INPUT A\n30 GOSUB 900\n40 GOTO 20\n${FILLER}900 PRINT "TWICE IS ";2*A\n910 RETURN\n`);
  rig.write("worn.bas", FILLER);
  rig.write(`${HOSTILE}.bas`, '10 PRINT "</PRE><SCRIPT>ALERT(1)</SCRIPT>"\n');
  rig.zeddy("convert", "worn.bas", "sums.bas", "side.wav");
  // A fifth of a second is lost, six seconds in.
  rig.write("side.wav", readFileSync(rig.path("side.wav")).fill(0, 6 * 88_200, 6.2 * 88_200));
  assert.throws(() => rig.zeddy("catalog", "side.wav", CHECKERS, `${HOSTILE}.bas`, "site"), { status: 1 });
});
afterEach(async () => assert.deepEqual(await rig.tidy(), []));
after(() => rig.stop());

const titles = (page) => page.locator(".cards li:visible h2").allTextContents();
const screenOf = (page) => page.locator("zeddy-player").evaluate(async (it) => (await it.ready, it.screen()));

for (const place of ["onDisk", "served"]) {
  test(`a program is found by its own words, and played: ${place}`, async () => {
    const [context, requests] = [await rig.visitor(), []];
    context.on("request", (request) => requests.push(request.url()));
    const page = await visit(context, rig[place]("site/index.html"));
    assert.deepEqual(await titles(page), ["1 WORN", "2 SUMS", "3 checkers", `4 ${HOSTILE}`]);
    await until(() => page.evaluate(() => [...document.images].every((it) => it.naturalWidth === 320)));
    await page.getByRole("searchbox").fill("damaged");
    assert.deepEqual(await titles(page), ["1 WORN"]);
    await page.getByRole("searchbox").fill("side Wombat");
    assert.deepEqual(await titles(page), ["2 SUMS"]);

    await page.getByRole("link", { name: "SUMS" }).click();
    await page.waitForURL(/002-sums\.html$/);
    await answer(page, () => screenOf(page), "WOMBAT", "21");
    await until(async () => (await screenOf(page)).includes("TWICE IS 42"));
    assert.deepEqual(requests.filter((url) => !url.startsWith(rig[place]("site/"))), []);
  });
}

test("a listing has inverse video and graphics, and its GOSUB leads to its line", async () => {
  const page = await visit(await rig.visitor(), rig.onDisk("site/002-sums.html"));
  const style = (selector, name) => page.locator(selector).evaluate((it, name) => getComputedStyle(it)[name], name);
  assert.equal(await style(".inverse", "backgroundColor"), "rgb(0, 0, 0)");
  assert.match(await style(".graphic", "backgroundImage"), /^conic-gradient\(rgb\(255, 255, 255\) 25%, rgb\(0, 0, 0\)/);
  await page.getByRole("link", { name: "GOSUB 900" }).click();
  assert.equal(await page.locator(":target").textContent(), '900 PRINT "TWICE IS ";2*A');
});

test("a damaged program has its waveform, its bits and its sound, and fits a phone", async () => {
  const page = await visit(await rig.visitor(PHONE), rig.onDisk("site/001-worn.damaged.html"));
  assert.match(await page.locator("figcaption").textContent(), /^A dropout of \d+ ms at 0:0[56]\.\d/);
  assert.ok((await page.locator("polyline").evaluate((it) => it.getBBox().height)) > 90);
  assert.match((await page.locator("svg text").allTextContents()).join(""), /^[01]{20,}$/);
  assert.ok((await until(() => page.locator("audio").evaluate((it) => it.duration))) > 1.2);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
});

test("a name and a listing stay text", async () => {
  const page = await visit(await rig.visitor(), rig.onDisk("site/index.html"));
  await page.locator(".cards a").last().click();
  await page.waitForURL(/004-/);
  assert.equal(await page.title(), HOSTILE);
  assert.equal(await page.locator(".listing").textContent(), '10 PRINT "</PRE><SCRIPT>ALERT(1)</SCRIPT>"\n');
  assert.equal(await page.locator("body img, body script").count(), 1);
});
