const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { Project, THREAD } = require("./harness");

// All that it prints depends on the addresses in Lua's heap, and on when the collector runs.
const SENSITIVE = `local Probe = Component { digest = 0, bias = 0 }
local weak = setmetatable({}, { __mode = "k" })
local loaded = math.random(1000)
local drawn = math.random(1000) --@top

local function descend(depth)
  local a, b, c = {}, {}, {}
  return depth == 0 and 0 or descend(depth - 1) + 1
end

local Joined = { __concat = function(_, text)
  return text .. descend(20) --@concat
end }

function Probe:mix(n) self.digest = (self.digest * 31 + math.floor(n)) % 1000000007 end

function Probe:start()
  self:run(function()
    while true do
      self:mix(descend(Time.tick % 7)) --@coroutine
      wait()
    end
  end)
end

function Probe:fixedUpdate()
  local set = {}
  for i = 1, 12 do set[{}] = i end
  for key, i in pairs(set) do
    weak[key] = i
    self:mix(i)
  end
  coroutine.wrap(function() self:mix(#(setmetatable({}, Joined) .. "x")) end)()
  for _, i in pairs(weak) do self:mix(i) end
  local bias = self.bias --@bias
  self:mix(collectgarbage("count") * 1024 + math.random(100) + bias + drawn) --@mix
  if Time.tick % 30 == 0 then print(self.digest, tostring({})) end
end

function Probe:drawUI(g)
  g:text(self.digest, 10, 10) --@draw
end

return Scene { GameObject { name = "probe", Rigidbody2D {}, CircleCollider2D {}, Probe {} } }
`;

const PRYING = [
  "collectgarbage()",
  "math.random(), descend and descend(500)",
  'require("spare")',
  'Scene.spawn(GameObject { name = "new", Rigidbody2D {} })',
  'Files.read("spare.lua")',
  "Physics2D.raycast(vec2(0, 5), vec2(0, -1), 100)",
  "g:text('x', 1, 1)",
  "error('no')",
];

async function pry(adapter) {
  for (const { id } of await adapter.frames()) {
    const { scopes } = await adapter.ask("scopes", { frameId: id });
    for (const { variablesReference } of scopes) await adapter.ask("variables", { variablesReference });
  }
  for (const expression of PRYING)
    await adapter.evaluate(expression).catch((error) => assert.match(error.message, /./));
  assert.equal(await adapter.evaluate("#tostring({}) > 0", "repl"), "true");
}

// Elsewhere, Lua makes room on its stack before it calls the hook. See bindings/vm/hook_call.c.
const NEEDS_WRAPPED_HOOK = { skip: process.platform === "darwin" };
const TICKS = ["--ticks", "130", "--hash"];
const lastLines = (text, count) => text.split("\n").slice(-count - 1);

function assertReplays(game, printed) {
  const replay = game.call(["replay", "run.rec", "--headless", "--hash"]);
  assert.match(replay.stderr, /130 ticks replayed; checkpoints that match: 3 of 3/);
  assert.deepEqual(lastLines(replay.stdout, 3), lastLines(printed, 3));
}

test("looking, stepping and going back leave no trace in the run or its recording", NEEDS_WRAPPED_HOOK, async (t) => {
  const game = new Project(t, { "main.lua": SENSITIVE, "spare.lua": "return {}" });
  const plain = game.call(["run", ".", "--headless", ...TICKS]).stdout;
  const adapter = await game.debug({ breakpoints: ["top"], args: [...TICKS, "--record", "run.rec"] });
  await adapter.stopped("breakpoint", "top");
  await pry(adapter);
  for (const mark of ["coroutine", "concat", "draw", "mix"]) {
    const logPoint = { at: "bias", logMessage: "{set} {collectgarbage()}" };
    await adapter.setBreakpoints([{ at: mark, condition: "#{ math.random() } == 1", hitCondition: "5" }, logPoint]);
    await adapter.go("continue", "breakpoint", mark);
    await pry(adapter);
    await adapter.go("stepIn", "step");
    await adapter.go("stepBack", "step");
  }
  await adapter.setBreakpoints([]);
  await adapter.watch(["Components", "position"]);
  for (const command of ["continue", "continue", "reverseContinue"]) await adapter.go(command, "data breakpoint");
  await adapter.watch('Scene.find("probe").name');
  await adapter.ask("continue", THREAD);
  assert.equal(await adapter.exitCode(), 0);
  assert.deepEqual(lastLines(adapter.output.stdout, 5), lastLines(plain, 5));
  assertReplays(game, plain);
});

test(
  "values that are set, now or in the past, are part of the history and the recording",
  NEEDS_WRAPPED_HOOK,
  async (t) => {
    const game = new Project(t, SENSITIVE);
    const plain = game.call(["run", ".", "--headless", ...TICKS]).stdout;
    const atTick = (tick) => ({ at: "mix", condition: `Time.tick == ${tick}` });
    const adapter = await game.debug({
      breakpoints: [atTick(10), atTick(20), atTick(25)],
      args: [...TICKS, "--record", "run.rec"],
    });
    await adapter.stopped("breakpoint", "mix");
    await adapter.set(["Locals", "bias"], "1");
    await adapter.go("continue", "breakpoint", "mix");
    await adapter.go("continue", "breakpoint", "mix");
    await adapter.set(["self", "bias"], "2");
    await adapter.go("reverseContinue", "breakpoint", "mix");
    await adapter.evaluate("self.digest, Time.tick", "repl");
    await adapter.go("continue", "breakpoint", "mix");
    assert.equal(await adapter.evaluate("self.bias"), "2", "a mere look keeps the future");
    await adapter.go("reverseContinue", "breakpoint", "mix");
    await adapter.evaluate("self.gameObject.position = vec2(math.random(), 3)", "repl");
    await adapter.go("reverseContinue", "breakpoint", "mix");
    assert.equal(await adapter.evaluate("bias, Time.tick"), "1, 10");
    await adapter.go("continue", "breakpoint", "mix");
    assert.equal(await adapter.evaluate("self.gameObject.position.y"), "3.0");
    await adapter.go("continue", "breakpoint", "mix");
    assert.equal(await adapter.evaluate("self.bias"), "0", "a change drops the future");
    assert.equal(await adapter.runOut(), 0);
    assert.notEqual(lastLines(adapter.output.stdout, 1)[0], lastLines(plain, 1)[0]);
    assertReplays(game, adapter.output.stdout);
  },
);

const READER = `local Reader = System {}
function Reader:fixedUpdate()
  local before = Files.read("data.txt")
  local extra = "" --@extra
  local after = Files.read("data.txt") --@after
  self.seen = before .. extra .. after
  print(self.seen)
end
return Scene { Reader {} }
`;

test("a change in the middle of a past tick keeps what that tick has read, and reads the rest afresh", async (t) => {
  const game = new Project(t, { "main.lua": READER, "data.txt": "a" });
  const adapter = await game.debug({ breakpoints: ["after"], args: ["--ticks", "2", "--record", "run.rec"] });
  await adapter.stopped("breakpoint", "after");
  game.write("data.txt", "b");
  await adapter.go("continue", "breakpoint", "after");
  await adapter.go("reverseContinue", "breakpoint", "after");
  game.write("data.txt", "c");
  await adapter.set(["Locals", "extra"], "'-'");
  assert.equal(await adapter.runOut(), 0);
  assert.equal(adapter.output.stdout, "ab\na-c\ncc\n");
  assert.equal(game.call(["replay", "run.rec", "--headless"]).stdout, "a-c\ncc\n");
});

const REPORT = `local Door = Component { key = { teeth = 3 } }
function Door:earlyUpdate()
  if Time.tick == 100 then self.key = nil end --@lose
end
function Door:fixedUpdate()
  local tick = Time.tick
  if tick == 900 then print(self.key.teeth) end --@open
end
return Scene { GameObject { Door {} } }
`;

function recordReport(t) {
  const game = new Project(t, REPORT);
  game.call(["run", ".", "--headless", "--record", "report.rec"], 1);
  return game;
}

test("a player's recording opens at its error without the project, and shows who caused it", async (t) => {
  const game = recordReport(t);
  const [open, lose] = [game.line("open"), game.line("lose")];
  fs.rmSync(game.path("main.lua"));
  const adapter = await game.debug({ program: "report.rec" });
  const { frame } = await adapter.stopped("exception");
  assert.deepEqual([frame.line, frame.source.path, await adapter.evaluate("tick")], [open, undefined, "900"]);
  assert.equal((await adapter.ask("source", { source: frame.source })).content, REPORT);
  await adapter.watch("self.key");
  assert.equal((await adapter.go("reverseContinue", "data breakpoint")).frame.line, lose);
  await adapter.ask("setBreakpoints", { source: frame.source, breakpoints: [{ line: open, hitCondition: "2" }] });
  assert.equal((await adapter.go("continue", "breakpoint")).frame.line, open);
  await adapter.go("continue", "exception");
  await adapter.ask("continue", THREAD);
  assert.equal(await adapter.exitCode(), 1);
  assert.match(adapter.output.stderr, /ticks replayed; checkpoints that match: (\d+) of \1\n/);
});

test("a recording takes the breakpoints of the project's files, even after they have changed", async (t) => {
  const game = recordReport(t);
  const recorded = game.line("open");
  const same = await game.debug({ program: "report.rec", breakpoints: ["open"] });
  assert.equal((await same.stopped("breakpoint", "open")).frame.source.path, game.path("main.lua"));
  game.write("main.lua", `\n\n${REPORT}`);
  const changed = await game.debug({ program: "report.rec", breakpoints: ["open"] });
  assert.equal((await changed.stopped("breakpoint")).frame.line, recorded);
});
