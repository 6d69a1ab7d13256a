// Times the player and the workbench in Chromium. With ZEDDY_BENCH_JTYONE, the `src` folder of
// hammingweight/zx81-javascript-emulator, it times that too. docs/dev/performance.md has the method.

import { mkdirSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CHECKERS, DESKTOP, PHONE, Rig, SITE, checkout, until, visit } from "./harness.js";

const JTYONE = process.env.ZEDDY_BENCH_JTYONE;
const ROUNDS = 7;
/** A frame at 50 Hz, in milliseconds. */
const FRAME = 64_170 / 3250;

const rig = await Rig.start(SITE, ...(JTYONE ? [JTYONE] : []));
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const report = (what, value) => console.log(`${what.padEnd(62)}${value}`);
const workload = (name) => join(checkout, "tests/workloads", name);

/** Gives a function that runs a published page for some frames, by calling its own loop with no waits. */
async function zeddyRunning(file) {
  rig.zeddy("publish", file, "timed.html");
  const context = await rig.visitor();
  await context.addInitScript(() => {
    globalThis.requestAnimationFrame = (next) => ((globalThis.nextFrame = next), 0);
    globalThis.time = 0;
  });
  const page = await visit(context, rig.served("timed.html"));
  await page.evaluate(() => document.querySelector("zeddy-player").ready);
  await until(() => page.evaluate(() => Boolean(globalThis.nextFrame)));
  const run = (frame) => {
    const [frames, started] = [5000, performance.now()];
    for (let count = 0; count < frames; count++) globalThis.nextFrame((globalThis.time += frame));
    return (frames * frame) / (performance.now() - started);
  };
  return () => page.evaluate(run, FRAME);
}

/** The same for JtyOne. Each turn of its loop is one frame, but it shows only one in each 20 ms. */
async function jtyOneRunning(file) {
  mkdirSync(rig.path("tapes"), { recursive: true });
  rig.zeddy("convert", file, "timed.tzx", "--autostart", "10");
  rig.write("tapes/timed.tzx.hex", readFileSync(rig.path("timed.tzx")).toString("hex"));
  const page = await visit(await rig.visitor(), rig.served("zx81.html?id=timed"));
  await page.waitForTimeout(8000);
  await page.evaluate(() => {
    globalThis.setTimeout = (next, _, argument) => void (globalThis.nextFrame = () => next(argument));
  });
  await until(() => page.evaluate(() => Boolean(globalThis.nextFrame)));
  const run = (frame) => {
    const [frames, started] = [1000, performance.now()];
    for (let count = 0; count < frames; count++) globalThis.nextFrame();
    return (frames * frame) / (performance.now() - started);
  };
  return () => page.evaluate(run, FRAME);
}

async function compare(name, file, hasPeer) {
  const runners = [await zeddyRunning(file), ...(JTYONE && hasPeer ? [await jtyOneRunning(file)] : [])];
  const speeds = runners.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, run] of runners.entries()) speeds[place].push(await run());
  }
  const [ours, theirs] = speeds.map(median);
  const beside = theirs ? `; JtyOne ${theirs.toFixed(0)}; ratio ${(ours / theirs).toFixed(1)}` : "";
  report(`Times real time, every frame drawn: ${name}`, ours.toFixed(0) + beside);
  await rig.tidy();
}

/** The milliseconds from the start of a visit until a function in the page is true. */
async function timeUntil(address, device, isThere) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await visit(await rig.visitor(device), address);
    await page.waitForFunction(isThere);
    times.push(await page.evaluate(() => performance.now()));
    await rig.tidy();
  }
  return `${median(times).toFixed(0)} ms`;
}

/** The longest that the workbench goes without a frame while it opens a file, and how long that takes. */
async function opening(name) {
  const page = await visit(await rig.visitor(), rig.served());
  await until(async () => (await page.textContent("#screen")).includes("FROM"));
  await page.waitForTimeout(2000);
  const open = async (name) => {
    const files = new DataTransfer();
    files.items.add(new File([await (await fetch(name)).blob()], name));
    const started = performance.now();
    document.dispatchEvent(new DragEvent("drop", { dataTransfer: files }));
    let [last, longest, took] = [started, 0];
    while (took === undefined || last < started + took + 3000) {
      await new Promise(requestAnimationFrame);
      [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
      if (document.title.startsWith(name)) took ??= last - started;
    }
    return `${took.toFixed(0)} ms, longest frame ${longest.toFixed(0)} ms`;
  };
  report(`The workbench opens ${name} (${(statSync(rig.path(name)).size / 1e6).toFixed(2)} MB)`, await page.evaluate(open, name));
  await rig.tidy();
}

const everyLine = rig.write("lines.bas", '10 FOR N=1 TO 22\n20 PRINT "ZEDDY ";N;TAB 20;N*N\n30 NEXT N\n40 SCROLL\n50 PRINT RND,RND\n60 GOTO 40\n');
await compare("slow.p", workload("slow.p"), true);
await compare("a screen that scrolls", everyLine, true);
await compare("wrx.p", workload("wrx.p"), false);
await compare("chroma.p", workload("chroma.p"), false);

rig.zeddy("publish", CHECKERS, "checkers.html");
rig.zeddy("publish", workload("slow.p"), "slow.html");
report("A published page of Checkers", `${statSync(rig.path("checkers.html")).size} bytes`);
const hasPicture = () => {
  const canvas = document.querySelector("zeddy-player").shadowRoot?.querySelector("canvas");
  const pixels = canvas?.getContext("2d").getImageData(32, 24, 256, 192).data.filter((_, place) => place % 4 === 0);
  return pixels?.includes(0) && pixels.includes(255);
};
report("From a disk to its first picture: slow.p", await timeUntil(rig.onDisk("slow.html"), DESKTOP, hasPicture));
report("From a disk to its first picture: Checkers", await timeUntil(rig.onDisk("checkers.html"), DESKTOP, hasPicture));

const gzipped = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
report("The whole site, gzipped", `${gzipped} bytes`);
const isAsking = () => document.querySelector("#screen").textContent.includes("FROM");
report("The workbench, to Checkers' first question", await timeUntil(rig.served(), DESKTOP, isAsking));
report("The same at a phone's size and density", await timeUntil(rig.served(), PHONE, isAsking));
rig.write("slow.p", readFileSync(workload("slow.p")));
await opening("slow.p");
rig.zeddy("convert", ...Array(8).fill(CHECKERS), "side.wav");
await opening("side.wav");
await rig.stop();
