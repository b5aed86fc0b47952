const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { NO_DISPLAY, PERIGEE, Project, THREAD, refusal } = require("./harness");

const scene = (body) =>
  `local S = System {}\nfunction S:fixedUpdate()\n  ${body} --@body\nend\nreturn Scene { S {} }\n`;
const frame = (content) => `Content-Length: ${Buffer.byteLength(content)}\r\n\r\n${content}`;

test("launch takes arguments and a folder, and can do without debugging", async (t) => {
  const game = new Project(t, { "sub/level.lua": scene("print(Scene.params.name) error('no')") });
  const launch = { program: "level.lua", cwd: game.path("sub"), args: ["--set", "name=a b"], noDebug: true };
  const adapter = await game.debug({ ...launch, stopOnEntry: true });
  assert.equal(await adapter.exitCode(), 1);
  await adapter.event("terminated");
  assert.equal(adapter.output.stdout, "a b\n");
});

test("a bad launch is refused with its reason, and another may follow", async (t) => {
  const game = new Project(t, {
    "main.lua": scene("Scene.quit(3)"),
    "bad.rec": Buffer.from("\x89PGR\r\n\x1a\n0123456789", "latin1"),
  });
  const adapter = await game.adapter();
  await assert.rejects(adapter.ask("launch", { program: "." }), refusal(/first request must be initialize/));
  await adapter.initializeRequest();
  for (const [launch, reason] of [
    [undefined, /'program' must name/],
    [{ program: "missing" }, /cannot read missing/],
    [{ program: "bad.rec" }, /cannot replay bad.rec/],
    [{ program: ".", cwd: "nowhere" }, /cannot go to the folder nowhere/],
    [{ program: ".", args: "--ticks 1" }, /list of strings/],
    [{ program: ".", args: ["--ticks", 1] }, /list of strings/],
    [{ program: ".", args: ["--fast"] }, /unknown option '--fast'/],
    [{ program: ".", args: ["--help"] }, /do not launch a game/],
    [{ program: ".", headless: "yes" }, /true or false/],
  ]) {
    await assert.rejects(adapter.ask("launch", launch), refusal(reason));
  }
  await assert.rejects(adapter.ask("attach", {}), refusal(/cannot attach/));
  await adapter.ask("launch", { program: "." });
  await assert.rejects(adapter.ask("launch", { program: "." }), refusal(/already been launched/));
  await adapter.configurationDoneRequest();
  assert.equal(await adapter.exitCode(), 3);
  assert.match(adapter.output.stderr, /there is no display; playing it headless/);
});

test("whatever a game prints arrives as output, in order and as valid text", async (t) => {
  const body = `print("Content-Length: 2\\r\\n\\r\\n{}\\0\\255") print(("€"):rep(30000)) warn("careful") io.write("end") Scene.quit()`;
  const adapter = await new Project(t, scene(body)).debug();
  assert.equal(await adapter.exitCode(), 0);
  assert.equal(adapter.output.stdout, `Content-Length: 2\r\n\r\n{}\0\ufffd\n${"€".repeat(30000)}\nend`);
  assert.equal(adapter.output.stderr, "main.lua:3: warning: careful\n");
});

test("a client may count lines from 0, and ask for types and invalidation", async (t) => {
  const adapter = await new Project(t, scene("self.x = 1")).adapter();
  const abilities = { supportsVariableType: true, supportsInvalidatedEvent: true };
  await adapter.initializeRequest({ adapterID: "perigee", linesStartAt1: false, columnsStartAt1: false, ...abilities });
  assert.equal((await adapter.setBreakpoints([{ line: 1 }]))[0].line, 2);
  await adapter.configurationDoneRequest();
  await adapter.launchRequest({ program: ".", headless: true });
  const { frame } = await adapter.stopped("breakpoint");
  assert.deepEqual([frame.line, frame.column], [2, 0]);
  assert.equal((await adapter.find("Locals", "self")).type, "S");
  await adapter.evaluate("self.y = 2", "repl");
  assert.deepEqual((await adapter.event("invalidated")).areas, ["variables"]);
});

test("a malformed message is skipped, and a malformed request is refused", async (t) => {
  const adapter = await new Project(t, scene("self.x = 1")).debug({ breakpoints: ["body"] });
  await adapter.stopped("breakpoint", "body");
  const contents = [
    "",
    "{",
    "[]",
    "null",
    '{"seq":1}',
    '{"seq":"1","type":"request","command":"next"}',
    "[".repeat(1e5),
    "{}\0{}",
  ];
  for (const content of contents) adapter.process.stdin.write(frame(content));
  await assert.rejects(adapter.ask("fly"), refusal(/does not support/));
  assert.equal(adapter.output.console.match(/skipped a message/g).length, contents.length);
  const commands = ["evaluate", "variables", "scopes", "setVariable", "setExpression", "source", "setBreakpoints"];
  for (const command of [...commands, "dataBreakpointInfo", "exceptionInfo", "initialize"]) {
    for (const args of [undefined, { expression: 1, name: [], variablesReference: 1e30, frameId: -5, source: "x" }]) {
      await assert.rejects(adapter.ask(command, args), refusal(/\w+ \w+/));
    }
  }
  await adapter.go("continue", "breakpoint", "body");
});

test("a message may arrive a byte at a time, with other fields in its header", async (t) => {
  const adapter = await new Project(t, scene("self.x = 1")).debug({ breakpoints: ["body"] });
  await adapter.stopped("breakpoint", "body");
  const message = frame(JSON.stringify({ seq: 999, type: "request", command: "continue" })).toLowerCase();
  for (const byte of `Other: 1\r\n${message}`) await new Promise((done) => adapter.process.stdin.write(byte, done));
  await adapter.stopped("breakpoint", "body");
});

for (const [header, reason] of [
  ["Content-Length: many\r\n\r\n", /no valid Content-Length/],
  ["Content-Length: -1\r\n\r\n", /no valid Content-Length/],
  ["Content-Length: 99999999999999999999\r\n\r\n", /larger than 4 MB/],
  ["x".repeat(2000), /longer than 1024 bytes/],
]) {
  test(`the header ${JSON.stringify(header.slice(0, 24))} ends the adapter with a reason`, async (t) => {
    const adapter = await new Project(t, scene("self.x = 1")).debug({ breakpoints: ["body"] });
    await adapter.stopped("breakpoint", "body");
    adapter.process.stdin.write(header);
    assert.deepEqual(await adapter.exit(), [2, null]);
    assert.match(adapter.ownErrors, reason);
  });
}

function vanish(adapter) {
  adapter.process.stdin.destroy();
  adapter.process.stdout.destroy();
  return adapter.exit();
}

test("a client that vanishes ends the game, whose recording is whole", async (t) => {
  for (const breakpoints of [["body"], []]) {
    const game = new Project(t, scene('print("tick")'));
    const adapter = await game.debug({ breakpoints, args: ["--record", "run.rec"] });
    await (breakpoints.length > 0 ? adapter.stopped("breakpoint", "body") : adapter.printed("tick"));
    assert.deepEqual(await vanish(adapter), [0, null]);
    assert.doesNotMatch(game.call(["replay", "run.rec", "--headless", "--ticks", "1"]).stderr, /cut short/);
    assert.equal(fs.readFileSync(game.path("run.rec")).at(-13), "Z".charCodeAt(0));
  }
});

test("a client that vanishes ends even an endless loop with no timeout", async (t) => {
  const adapter = await new Project(t, scene('print("looping") while true do end')).debug({ args: ["--timeout", "0"] });
  await adapter.printed("looping");
  assert.deepEqual(await vanish(adapter), [null, "SIGTERM"]);
});

test("terminate ends a stopped game, and the adapter stays for the disconnect", async (t) => {
  const adapter = await new Project(t, scene("self.x = 1")).debug({ breakpoints: ["body"], args: ["--hash"] });
  await adapter.stopped("breakpoint", "body");
  await adapter.ask("terminate");
  assert.equal(await adapter.exitCode(), 0);
  assert.match(adapter.output.stdout, /^hash [0-9a-f]{16}\n$/);
  await assert.rejects(adapter.ask("next", THREAD), refusal(/notStopped/));
  await assert.rejects(adapter.evaluate("1"), refusal(/no game is running/));
});

test("the adapter has no socket but its standard streams", { skip: process.platform !== "linux" }, async (t) => {
  const adapter = await new Project(t, scene("self.x = 1")).debug({ breakpoints: ["body"] });
  await adapter.stopped("breakpoint", "body");
  const folder = `/proc/${adapter.process.pid}/fd`;
  const opened = new Set(fs.readdirSync(folder).map((fd) => fs.readlinkSync(`${folder}/${fd}`)));
  assert.equal([...opened].filter((target) => target.startsWith("socket:")).length, 3);
});

test("a game in a folder named debug still plays, and --stdio is always the adapter", (t) => {
  const game = new Project(t, { "debug/main.lua": 'print("played") return Scene {}' });
  assert.equal(game.call(["debug", "--headless", "--ticks", "1"]).stdout, "played\n");
  const input = frame(JSON.stringify({ seq: 1, type: "request", command: "initialize" }));
  const answer = (...args) =>
    spawnSync(PERIGEE, args, { cwd: game.folder, env: NO_DISPLAY, input, encoding: "utf8" }).stdout;
  assert.match(answer("debug", "--stdio"), /^Content-Length: .*supportsStepBack/s);
  fs.rmSync(game.path("debug/main.lua"));
  assert.match(answer("debug"), /^Content-Length: /);
  assert.match(game.call(["debug", "game"], 2).stderr, /takes no path/);
});
