// Drives `zeddy dap` with the client that VS Code's own debug adapters are tested with.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const ZEDDY = process.env.ZEDDY ?? path.join(__dirname, "../../target/debug/zeddy");
const PATIENCE_MS = 120_000;
const threadId = 1;

/**
 * @param {import("node:test").TestContext} context
 * @param {string} listing
 * @returns {Promise<{client: DebugClient, program: string}>}
 */
async function start(context, listing) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "zeddy-"));
  const program = path.join(folder, "game.bas");
  fs.writeFileSync(program, listing);
  const client = new DebugClient(ZEDDY, "dap", "zeddy", { env: { ...process.env, ZEDDY_CONFIG_DIR: folder } });
  client.defaultTimeout = PATIENCE_MS;
  await client.start();
  context.after(async () => {
    await client.stop();
    fs.rmSync(folder, { recursive: true });
  });
  return { client, program };
}

test("a breakpoint stops in a subroutine, and steps go both ways", async (context) => {
  const { client, program } = await start(context, "# A game\n10 LET A=6\n20 GOSUB 50\n30 STOP\n50 LET A=A*7\n60 RETURN\n");
  await client.hitBreakpoint({ program, window: false }, { path: program, line: 5 });
  const { stackFrames } = (await client.stackTraceRequest({ threadId })).body;
  assert.deepEqual(stackFrames.map((frame) => frame.line), [5, 3]);

  /** @returns {Promise<string[]>} */
  const variables = async () => {
    const [scope] = (await client.scopesRequest({ frameId: stackFrames[0].id })).body.scopes;
    const { body } = await client.variablesRequest({ variablesReference: scope.variablesReference });
    return body.variables.map(({ name, value }) => `${name}=${value}`);
  };
  await Promise.all([client.assertStoppedLocation("step", { line: 6 }), client.nextRequest({ threadId })]);
  assert.deepEqual(await variables(), ["A=42"]);
  await Promise.all([client.assertStoppedLocation("step", { line: 5 }), client.stepBackRequest({ threadId })]);
  assert.deepEqual(await variables(), ["A=6"]);
  assert.equal((await client.evaluateRequest({ expression: "print A+1", context: "repl" })).body.result, "7");
  await Promise.all([client.waitForEvent("terminated"), client.continueRequest({ threadId })]);
});

test("an error stops at its line", async (context) => {
  const { client, program } = await start(context, "10 CLS\n20 PRINT Q\n");
  await Promise.all([
    client.configurationSequence(),
    client.launch({ program, window: false }),
    client.assertStoppedLocation("exception", { path: program, line: 2 }),
  ]);
  assert.match((await client.exceptionInfoRequest({ threadId })).body.description ?? "", /\bQ\b/);
});
