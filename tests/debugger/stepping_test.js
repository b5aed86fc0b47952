const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Project, THREAD, refusal } = require("./harness");

const CALLS = `local Walker = Component { steps = 0 }

local function double(n)
  local twice = n * 2 --@double
  return twice --@doubled
end

local function forward(n)
  return double(n) --@tail
end

function Walker:stride()
  local length = double(3) --@stride
  return length --@strode
end

function Walker:fixedUpdate()
  local length = self:stride() --@call
  length = forward(length) --@forward
  self.steps = self.steps + 1 --@count
end --@end

function Walker:lateUpdate()
  self.isLate = true --@late
end --@lateEnd

return Scene { GameObject { Walker {} } }
`;

const COROUTINES = `local Actor = Component { beats = 0 }

local function numbers()
  local first = 1 --@first
  coroutine.yield(first) --@yield
  return 2 --@second
end

function Actor:start()
  local nextNumber = coroutine.wrap(numbers)
  local a = nextNumber() --@resume
  local b = nextNumber() --@again
  self:run("act") --@run
  self:after(0.1, "ring") --@after
end

function Actor:act()
  local began = Time.tick --@act
  wait(0.5) --@wait
  self.waited = Time.tick - began --@woke
end --@acted

function Actor:ring()
  self.rang = true --@ring
end --@rang

function Actor:fixedUpdate() self.beats = self.beats + 1 end --@beat

return Scene { GameObject { Actor {} } }
`;

async function stopAt(t, source, mark, options = {}) {
  const adapter = await new Project(t, source).debug({ breakpoints: [mark], ...options });
  await adapter.stopped("breakpoint", typeof mark === "string" ? mark : mark.at);
  await adapter.setBreakpoints([]);
  return adapter;
}

const namesOf = (frames) => frames.map(({ name }) => name);

test("steps go in, over and out, and on to the next callback", async (t) => {
  const adapter = await stopAt(t, CALLS, "call");
  await adapter.steps("stepIn", "stride", "double");
  assert.deepEqual(namesOf(await adapter.frames()), ["double", "Walker:stride", "Walker:fixedUpdate"]);
  const part = await adapter.ask("stackTrace", { ...THREAD, startFrame: 1, levels: 1 });
  assert.deepEqual([namesOf(part.stackFrames), part.totalFrames], [["Walker:stride"], 3]);
  await adapter.steps("stepOut", "strode");
  await adapter.steps("next", "forward");
  await adapter.steps("stepIn", "tail");
  await adapter.steps("next", "count", "end", "late", "lateEnd", "call", "forward");
  await adapter.steps("stepOut", "late");
});

test("a breakpoint inside a call ends a step over it", async (t) => {
  const adapter = await stopAt(t, CALLS, "call");
  await adapter.setBreakpoints(["doubled"]);
  await adapter.go("next", "breakpoint", "doubled");
});

test("steps follow a coroutine, whose stack goes on into its resumer's", async (t) => {
  const adapter = await stopAt(t, COROUTINES, "resume");
  await adapter.steps("stepIn", "first");
  assert.deepEqual(namesOf(await adapter.frames()), ["numbers", "Actor:start"]);
  assert.equal(await adapter.evaluate("self.beats", "watch", 2), "0");
  await adapter.steps("next", "yield", "second", "run");
  await adapter.steps("stepIn", "act");
  await adapter.steps("next", "wait", "woke", "acted");
  assert.equal(await adapter.evaluate("self.waited"), "30");
  await adapter.steps("stepBack", "woke", "wait", "act", "run");
  assert.equal(await adapter.evaluate("self.beats"), "0");
});

test("a timer's callback can be stopped in and stepped out of", async (t) => {
  const adapter = await stopAt(t, COROUTINES, "ring");
  assert.deepEqual(namesOf(await adapter.frames()), ["Actor:ring"]);
  await adapter.steps("next", "rang", "beat");
});

test("a step back retraces steps over, across callbacks and ticks", async (t) => {
  const adapter = await stopAt(t, CALLS, { at: "doubled", condition: "Time.tick == 40" });
  await adapter.steps("stepBack", "double", "stride", "call");
  const steps = Number(await adapter.evaluate("self.steps"));
  await adapter.steps("stepBack", "lateEnd", "late", "end", "count");
  assert.equal(await adapter.evaluate("self.steps, length"), `${steps - 1}, 12`);
  await adapter.steps("stepBack", "forward", "call");
  await adapter.steps("next", "forward", "count", "end", "late", "lateEnd", "call");
  assert.equal(await adapter.evaluate("self.steps"), `${steps}`);
});

test("reverse continue finds the latest earlier hit, and then the first line of the run", async (t) => {
  const adapter = await stopAt(t, CALLS, { at: "count", hitCondition: "300" }, { args: ["--ticks", "310"] });
  await adapter.setBreakpoints([{ at: "end", condition: "self.steps % 140 == 1" }]);
  for (const steps of ["281", "141", "1"]) {
    await adapter.go("reverseContinue", "breakpoint", "end");
    assert.equal(await adapter.evaluate("self.steps"), steps);
  }
  const { frame } = await adapter.go("reverseContinue", "entry");
  assert.deepEqual([frame.name, frame.line], ["(top level)", 1]);
  assert.equal((await adapter.go("stepBack", "entry")).frame.line, 1);
  await adapter.setBreakpoints([{ at: "end", logMessage: "{self.steps}", condition: "self.steps > 308" }]);
  await adapter.ask("continue", THREAD);
  assert.equal(await adapter.exitCode(), 0);
  assert.match(adapter.output.console, /\n309\n310\n$/);
});

test("hits are counted along the run, whichever way it is played", async (t) => {
  const adapter = await new Project(t, CALLS).debug({ breakpoints: [{ at: "end", hitCondition: "% 5" }] });
  await adapter.stopped("breakpoint", "end");
  for (const [command, steps] of [
    ["continue", "10"],
    ["continue", "15"],
    ["reverseContinue", "10"],
    ["reverseContinue", "5"],
    ["continue", "10"],
  ]) {
    await adapter.go(command, "breakpoint", "end");
    assert.equal(await adapter.evaluate("self.steps"), steps);
  }
});

const EFFECTS = `local Scribe = System { count = 0 }
function Scribe:fixedUpdate()
  self.count = self.count + 1
  Files.append("log.txt", "a" .. self.count) --@before
  local middle = self.count --@middle
  Files.append("log.txt", "b" .. self.count .. " ")
  print("tick " .. self.count)
end
return Scene { Scribe {} }
`;

test("going back lets no print or write escape, and each write is made once", async (t) => {
  const adapter = await stopAt(t, EFFECTS, { at: "middle", hitCondition: "3" }, { args: ["--ticks", "4"] });
  await adapter.setBreakpoints(["before"]);
  await adapter.go("reverseContinue", "breakpoint", "before");
  await adapter.go("reverseContinue", "breakpoint", "before");
  assert.equal(adapter.project.read("log.txt"), "a1b1 a2b2 a3");
  assert.equal(adapter.output.stdout, "tick 1\ntick 2\n");
  assert.equal(await adapter.runOut(), 0);
  assert.equal(adapter.project.read("log.txt"), "a1b1 a2b2 a3b3 a4b4 ");
  assert.equal(adapter.output.stdout, "tick 1\ntick 2\ntick 2\ntick 3\ntick 4\n");
});

test("a pause cancels a long search, and returns to where it began", async (t) => {
  const adapter = await stopAt(t, CALLS, { at: "count", hitCondition: "20000" });
  await adapter.setBreakpoints([{ at: "double", condition: "false" }]);
  await Promise.all([adapter.ask("reverseContinue", THREAD), adapter.ask("pause", THREAD)]);
  await adapter.stopped("pause", "count");
  assert.equal(await adapter.evaluate("self.steps"), "19999");
});

test("with no history, going back is refused and the rest works", async (t) => {
  const adapter = await stopAt(t, CALLS, "count", { args: ["--history", "0"] });
  await assert.rejects(adapter.ask("stepBack", THREAD), refusal(/--history is 0/));
  assert.equal(await adapter.set(["self", "steps"], "10"), "10");
  await adapter.steps("next", "end");
  assert.equal(await adapter.evaluate("self.steps"), "11");
});
