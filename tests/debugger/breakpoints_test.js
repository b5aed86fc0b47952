const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { Project, THREAD } = require("./harness");

const COUNTER = `local Counter = Component { count = 0 }

function Counter:fixedUpdate() --@header
  -- a comment --@comment
  self.count = self.count + 1 --@add
  local half = self.count / 2 --@half
end

function Counter:lateUpdate() self.late = self.count end --@short

return Scene { GameObject { name = "counter", Counter {} } } --@scene
--@after
`;

test("a breakpoint stops at its line in every tick, and names the method", async (t) => {
  const game = new Project(t, COUNTER);
  const adapter = await game.adapter();
  const location = { path: game.path("main.lua"), line: game.line("add") };
  await adapter.hitBreakpoint({ program: game.folder, headless: true, args: ["--ticks", "3"] }, location, location, {
    line: location.line,
  });
  const { frame, hitBreakpointIds } = await adapter.stopped("breakpoint", "add");
  assert.equal(frame.name, "Counter:fixedUpdate");
  assert.deepEqual(hitBreakpointIds, [1]);
  await adapter.go("continue", "breakpoint", "add");
  assert.equal(await adapter.evaluate("self.count"), "1");
  assert.equal(await adapter.runOut(), 0);
});

test("a breakpoint moves to the next line that has code, and into a function", async (t) => {
  const game = new Project(t, "\ufeff" + COUNTER.replaceAll("\n", "\r\n"));
  const adapter = await game.debug({ stopOnEntry: true });
  assert.equal((await adapter.stopped("entry")).frame.line, 1);
  const [header, comment, after, none] = await adapter.setBreakpoints(["header", "comment", "after", {}]);
  assert.deepEqual([header.line, comment.line], [game.line("add"), game.line("add")]);
  assert.deepEqual([header.verified, after.verified, none.verified], [true, false, false]);
  assert.match(after.message, /no code/);
  await adapter.setBreakpoints(["short"]);
  assert.equal((await adapter.go("continue", "breakpoint", "short")).frame.name, "Counter:lateUpdate");
});

test("a breakpoint is found past a long gap and many constants, and through a symbolic link", async (t) => {
  const filler = Array.from({ length: 300 }, (_, i) => `x = "${"s".repeat(i)}" .. ${i}.5 .. ${1e6 + i}\n`).join("");
  const game = new Project(t, { "real/main.lua": `${filler}--@gap\n${"\n".repeat(300)}${COUNTER}` });
  fs.symlinkSync("real", game.path("link"));
  const adapter = await game.debug({ program: "real", stopOnEntry: true });
  await adapter.stopped("entry");
  const [gap] = await adapter.setBreakpoints(["gap", "half"], "link/main.lua");
  assert.equal(gap.line, 602);
  assert.equal((await adapter.go("continue", "breakpoint")).frame.line, 602);
  assert.equal((await adapter.go("continue", "breakpoint")).frame.line, game.line("half", "real/main.lua"));
});

async function countsAt(t, breakpoint) {
  const game = new Project(t, COUNTER);
  const breakpoints = [{ at: "half", logMessage: "{self.count}", ...breakpoint }];
  const adapter = await game.debug({ breakpoints, args: ["--ticks", "7"] });
  assert.equal(await adapter.exitCode(), 0);
  return adapter.output.console.trim().replaceAll("\n", " ");
}

test("conditions and hit counts choose which hits count", async (t) => {
  assert.equal(await countsAt(t, { condition: "self.count % 3 == 0" }), "3 6");
  assert.equal(await countsAt(t, { hitCondition: "4" }), "4");
  assert.equal(await countsAt(t, { hitCondition: ">= 6" }), "6 7");
  assert.equal(await countsAt(t, { hitCondition: ">6" }), "7");
  assert.equal(await countsAt(t, { hitCondition: "< 3" }), "1 2");
  assert.equal(await countsAt(t, { hitCondition: "% 2", condition: "self.count > 2" }), "4 6");
});

test("a log point shows values, mistakes and loose braces, and never stops", async (t) => {
  const logMessage = '{self.gameObject.name} %s { { 1, 2 } } {nil + 1} {vec2(1, 2)} {"\\255"} {';
  assert.match(
    await countsAt(t, { logMessage, hitCondition: "1" }),
    /^counter %s \{ 1, 2 \} <.*arithmetic on a nil value> vec2\(1, 2\) \ufffd \{$/,
  );
});

test("a bad hit count is refused, and a bad condition stops with its error", async (t) => {
  const adapter = await new Project(t, COUNTER).debug({ breakpoints: [{ at: "add", condition: "self.count = 3" }] });
  await adapter.stopped("breakpoint", "add");
  assert.match(adapter.output.console, /the condition self.count = 3 failed/);
  assert.equal(await adapter.evaluate("self.count"), "0");
  const bad = await adapter.setBreakpoints(["often", "% 0", "-1"].map((hitCondition) => ({ at: "add", hitCondition })));
  assert.deepEqual(
    bad.map(({ verified }) => verified),
    [false, false, false],
  );
});

test("a breakpoint keeps its hits when another is added to its file", async (t) => {
  const third = { at: "half", hitCondition: "3" };
  const adapter = await new Project(t, COUNTER).debug({ breakpoints: [third, { at: "add", hitCondition: "3" }] });
  await adapter.stopped("breakpoint", "add");
  await adapter.setBreakpoints([third, "scene"]);
  await adapter.go("continue", "breakpoint", "half");
  assert.equal(await adapter.evaluate("self.count"), "3");
});

test("a breakpoint follows its code through a reload, and back in time", async (t) => {
  const game = new Project(t, COUNTER);
  const breakpoints = [{ at: "half", condition: "self.count == 2 or self.isNew" }];
  const adapter = await game.debug({ breakpoints, args: ["--watch"] });
  const oldLine = (await adapter.stopped("breakpoint", "half")).frame.line;
  const edited = COUNTER.replace("  -- a comment", "  self.isNew = true\n\n  -- a comment").replace("/ 2", "/ 4");
  game.write("main.lua", `-- Two more\n-- lines\n${edited}`);
  await adapter.ask("continue", THREAD);
  assert.equal((await adapter.event("breakpoint")).breakpoint.line, game.line("half"));
  assert.equal((await adapter.stopped("breakpoint", "half")).frame.source.path, game.path("main.lua"));
  const { frame } = await adapter.go("reverseContinue", "breakpoint");
  assert.equal(frame.line, oldLine);
  assert.equal((await adapter.ask("source", { sourceReference: frame.source.sourceReference })).content, COUNTER);
});

// A compiler may put top-level code on a function's last line, as Fennel's does.
test("a breakpoint works in a file that was compiled from another language", async (t) => {
  const lua = "local S = System {}\nfunction S:start()\nself.x = 1 end return Scene { S {} }";
  const main = `pcall(loadfile, "main.moon") return load([[${lua}]], "@main.moon")()`;
  const adapter = await new Project(t, { "main.lua": main, "main.moon": "class S\n  start: =>\n    @x = 1\n" }).debug({
    stopOnEntry: true,
  });
  await adapter.stopped("entry");
  await adapter.setBreakpoints([{ line: 3 }], "main.moon");
  const { frame } = await adapter.go("continue", "breakpoint");
  assert.deepEqual([frame.name, frame.source.name, frame.line], ["S:start", "main.moon", 3]);
});

test("a running game takes a new breakpoint, and can be paused", async (t) => {
  const adapter = await new Project(t, `print("loaded")\n${COUNTER}`).debug({ args: ["--watch"] });
  await adapter.printed("loaded");
  await adapter.setBreakpoints(["half"]);
  await adapter.stopped("breakpoint", "half");
  await adapter.setBreakpoints([]);
  await adapter.ask("continue", THREAD);
  await adapter.go("pause", "pause");
});

test("a game with no scripts pauses between two ticks, where it can be changed", async (t) => {
  const adapter = await new Project(t, 'print("loaded") return Scene { GameObject { name = "rock" } }').debug();
  await adapter.printed("loaded");
  assert.equal((await adapter.go("pause", "pause")).frame.name, "(the engine)");
  assert.equal(await adapter.set(["Scene", "rock #1", "position", "y"], "4"), "4.0");
  assert.equal(await adapter.evaluate('Scene.find("rock").position'), "vec2(0, 4)");
});
