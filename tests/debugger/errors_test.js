const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Project, THREAD, refusal } = require("./harness");

const scene = (body) => `local Faulty = Component { count = 0 }
local function fail(what)
  local target = nil --@target
  return target[what] --@fail
end
function Faulty:fixedUpdate()
  self.count = self.count + 1 --@count
  if self.count ~= 5 then return end
  ${body} --@body
end
return Scene { GameObject { name = "faulty", Faulty {} } }
`;

async function stopAtError(t, body, mark = "fail", options = {}) {
  const adapter = await new Project(t, scene(body)).debug(options);
  const stop = await adapter.stopped("exception", mark);
  return { adapter, stop };
}

test("an error stops at its line with its locals, and can be stepped back from", async (t) => {
  const { adapter, stop } = await stopAtError(t, 'fail("size")');
  assert.match(stop.text, /^main.lua:4: attempt to index a nil value \(local 'target'\)/);
  assert.equal((await adapter.ask("exceptionInfo", THREAD)).description, stop.text);
  assert.deepEqual(await adapter.values("Locals"), { what: '"size"', target: "nil" });
  await assert.rejects(adapter.set(["Locals", "target"], "{}"), refusal(/step back/));
  await adapter.steps("stepBack", "fail", "target");
  await adapter.steps("next", "fail");
  await adapter.go("next", "exception", "fail");
  assert.equal(await adapter.runOut(), 1);
  assert.match(adapter.output.stderr, /^main.lua:4: attempt to index[^\n]*\n {2}on object 'faulty'/);
});

test("setting a value before an error averts it", async (t) => {
  const { adapter } = await stopAtError(t, 'fail("size")', "fail", { args: ["--ticks", "9"] });
  await adapter.steps("stepBack", "fail");
  await adapter.set(["Locals", "target"], "{}");
  assert.equal(await adapter.runOut(), 0);
  assert.equal(adapter.output.stderr, "");
});

for (const [where, body] of [
  ["a coroutine", 'self:run(function() wait(0.1) fail("x") end)'],
  ["a wrapped coroutine", 'coroutine.wrap(fail)("x")'],
  ["a timer", 'self:after(0.1, function() fail("x") end)'],
  ["a prefab", 'Scene.spawn(Prefab(function() return GameObject { name = fail("x") } end)())'],
]) {
  test(`an error in ${where} stops once, with its locals`, async (t) => {
    const { adapter } = await stopAtError(t, body);
    assert.equal(await adapter.evaluate("what"), '"x"');
    await adapter.steps("stepBack", "fail");
    await adapter.go("continue", "exception", "fail");
    assert.equal(await adapter.runOut(), 1);
  });
}

test("an error while loading a module stops once, there", async (t) => {
  const game = new Project(t, { "main.lua": 'require("part")', "part.lua": "local n = 1\nerror({ n }) --@error\n" });
  const adapter = await game.debug();
  await adapter.stopped("exception", "error", "part.lua");
  assert.equal(await adapter.evaluate("n"), "1");
  assert.equal(await adapter.runOut(), 1);
});

test("a scene that fails to load can be mended from before its error, and recorded", async (t) => {
  const game = new Project(t, "local size = nil\nprint(size + 1) --@add\nreturn Scene {}");
  const adapter = await game.debug({ args: ["--ticks", "2", "--record", "run.rec"] });
  await adapter.stopped("exception", "add");
  await adapter.steps("stepBack", "add");
  await adapter.set(["Locals", "size"], "4");
  assert.equal(await adapter.runOut(), 0);
  assert.equal(game.call(["replay", "run.rec", "--headless"]).stdout, "5\n");
});

test("an error that a script catches does not stop, nor does any if the filter is off", async (t) => {
  const caught =
    'pcall(fail) pcall(require, "part") coroutine.resume(coroutine.create(fail)) pcall(coroutine.wrap(fail))';
  const game = new Project(t, { "main.lua": scene(caught), "part.lua": "error('no')" });
  assert.equal(await (await game.debug({ args: ["--ticks", "9"] })).exitCode(), 0);
  const adapter = await new Project(t, scene("fail()")).debug({ stopOnEntry: true });
  await adapter.stopped("entry");
  await adapter.ask("setExceptionBreakpoints", { filters: [] });
  assert.equal(await adapter.runOut(), 1);
});

test("a syntax error is printed, and ends a headless game", async (t) => {
  const adapter = await new Project(t, "return {").debug();
  assert.equal(await adapter.exitCode(), 1);
  assert.match(adapter.output.stderr, /^main.lua:1: /);
});

test("an endless loop stops where the timeout finds it, and can be left backwards", async (t) => {
  const args = ["--timeout", "0.1"];
  const { adapter, stop } = await stopAtError(t, "local n = 0 while true do n = n + 1 end", "body", { args });
  assert.match(stop.text, /is this an endless loop/);
  assert.equal(await adapter.evaluate("n > 0"), "true");
  await adapter.setBreakpoints([{ at: "count", condition: "self.count == 3" }]);
  await adapter.go("reverseContinue", "breakpoint", "count");
  await adapter.setBreakpoints([]);
  await adapter.go("continue", "exception", "body");
  assert.equal(await adapter.evaluate("self.count"), "5");
});

test("a stack overflow stops with the inner part of its stack", async (t) => {
  const { adapter } = await stopAtError(t, "local function f(n) return 1 + f(n + 1) end f(1)", "body");
  assert.equal(await adapter.evaluate("n > 1000"), "true");
  assert.equal((await adapter.frames()).length, 999);
});

test("running out of memory stops after its tick", async (t) => {
  const game = new Project(t, scene('local all = {} for i = 1, 1e9 do all[i] = ("x"):rep(1000) .. i end'));
  const adapter = await game.debug({ args: ["--memory", "8"] });
  assert.match((await adapter.stopped("exception")).text, /not enough memory/);
  assert.equal(await adapter.runOut(), 1);
});

test("a fix that is saved in the past takes the place of the future", async (t) => {
  const { adapter } = await stopAtError(t, "fail()", "fail", { args: ["--watch", "--ticks", "600"] });
  await adapter.setBreakpoints([{ at: "count", condition: "self.count == 3" }]);
  await adapter.go("reverseContinue", "breakpoint", "count");
  adapter.project.write("main.lua", scene("Scene.quit(5)"));
  assert.equal(await adapter.runOut(), 5);
});
