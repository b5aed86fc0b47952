const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Project, THREAD, refusal } = require("./harness");

const BALL = `local gravity, calls = 9.8, 0
local Ball = Component { speed = 2, stats = { hp = 3 } }
local Named = { __tostring = function() return "a name" end }

function Ball:roll(distance, ...)
  calls = calls + 1
  local hidden = 1
  local hidden = gravity * 2
  local odd = { "one", [2.5] = true, ["end"] = 1, ["a b\\255"] = "\\0\\255é", [Named] = { deep = 1 } }
  local named, broken = setmetatable({}, Named), setmetatable({}, { __tostring = error })
  local long = {}
  for i = 1, 2500 do long[i] = i end
  self.rolled = distance * self.speed --@roll
  print(self.rolled, hidden, gravity, calls, self.gameObject.position)
end

function Ball:start()
  local outer = "caller"
  self:roll(5, "x", "y")
  print(outer)
end

function Ball:onCollisionEnter(hit)
  self.hit = true --@hit
end

return Scene {
  GameObject { name = "ball", Rigidbody2D { mass = 4 }, CircleCollider2D {}, CircleCollider2D { radius = 0.25 }, Ball {} },
  GameObject { name = "floor", position = { 0, -2 }, BoxCollider2D { size = { 20, 1 } } },
}
`;

async function stopInRoll(t, args = ["--ticks", "1"]) {
  const adapter = await new Project(t, BALL).debug({ breakpoints: ["roll"], args });
  await adapter.stopped("breakpoint", "roll");
  return adapter;
}

test("a frame has its locals, upvalues, self and live components", async (t) => {
  const adapter = await stopInRoll(t);
  const { odd, ...locals } = await adapter.values("Locals");
  assert.match(odd, /^\{ "one", /);
  assert.deepEqual(locals, {
    self: "Ball on 'ball'",
    distance: "5",
    hidden: "19.6",
    named: "a name",
    broken: "table (its __tostring failed)",
    long: "{ 1, 2, 3, 4, ... }",
    "...": '{ "x", "y" }',
  });
  const { calls, gravity } = await adapter.values("Upvalues");
  assert.deepEqual([calls, gravity], ["1", "9.8"]);
  assert.deepEqual(await adapter.values("self"), {
    gameObject: "GameObject 'ball' #1",
    speed: "2",
    stats: "{ hp = 3 }",
  });
  assert.equal((await adapter.values("Components", "Rigidbody2D")).mass, "4.0");
  assert.equal((await adapter.values("Components", "CircleCollider2D (2)")).radius, "0.25");
  assert.deepEqual(await adapter.values("Scene", "floor #2", "position"), { x: "0.0", y: "-2.0" });
  assert.equal((await adapter.values("Globals", "Time")).tick, await adapter.evaluate("Time.tick"));
});

test("a hit shows its fields", async (t) => {
  const adapter = await new Project(t, BALL).debug({ breakpoints: ["hit"] });
  await adapter.stopped("breakpoint", "hit");
  assert.equal((await adapter.values("Locals", "hit")).other, "GameObject 'floor' #2");
});

test("any key can be shown, and each child's expression gives its value", async (t) => {
  const adapter = await stopInRoll(t);
  const { variablesReference } = await adapter.find("Locals", "odd");
  const { variables } = await adapter.ask("variables", { variablesReference });
  assert.deepEqual(variables.map(({ name }) => name).slice(0, 4), ["[1]", '["a b\\255"]', '["end"]', "[2.5]"]);
  assert.equal(variables[1].value, '"\\000\\255é"');
  for (const { evaluateName, value } of variables) assert.equal(await adapter.evaluate(evaluateName), value);
  assert.deepEqual(await adapter.values("Locals", "odd", variables[4].name), { deep: "1" });
  assert.match((await adapter.values("Locals", "named", "(metatable)")).__tostring, /^function at main.lua:3$/);
  assert.equal(await adapter.set(["Locals", "odd", '["a b\\255"]'], "7"), "7");
});

test("a long list comes in parts", async (t) => {
  const adapter = await stopInRoll(t);
  const { variablesReference, indexedVariables } = await adapter.find("Locals", "long");
  assert.equal(indexedVariables, 2500);
  const list = async (part) => (await adapter.ask("variables", { variablesReference, ...part })).variables;
  assert.deepEqual(
    (await list({ filter: "indexed", start: 2400, count: 2 })).map(({ value }) => value),
    ["2401", "2402"],
  );
  assert.deepEqual(await list({ filter: "named" }), []);
  assert.equal((await list({})).at(-1).value, "1500 not shown");
});

test("a watch or a hover sees its frame, and changes nothing", async (t) => {
  const adapter = await stopInRoll(t);
  assert.equal(await adapter.evaluate("distance * self.speed + select('#', ...)", "hover"), "12");
  assert.equal(await adapter.evaluate("outer", "watch", 2), '"caller"');
  assert.equal(await adapter.evaluate("outer"), "nil");
  assert.equal(await adapter.evaluate("self:roll(1) distance = 0 Files.write('x.txt', 'x') return calls"), "2");
  assert.equal(await adapter.evaluate("self.gameObject:destroy()"), "");
  const sum = await adapter.ask("evaluate", { expression: "vec2(1, 2) + vec2(1, 1)", frameId: 1 });
  const { variables } = await adapter.ask("variables", { variablesReference: sum.variablesReference });
  assert.equal(await adapter.evaluate(variables[1].evaluateName), "3.0");
  await assert.rejects(adapter.evaluate("self.stats.x.y"), refusal(/attempt to index a nil value \(field 'x'\)/));
  await assert.rejects(adapter.evaluate("1 +"), refusal(/unexpected symbol/));
  await assert.rejects(adapter.evaluate("wait(1)"), refusal(/wait: it works only/));
  await assert.rejects(adapter.evaluate("1", "watch", 9), refusal(/no such frame/));
  assert.equal(await adapter.runOut(), 0);
  assert.equal(adapter.output.stdout, "10\t19.6\t9.8\t1\tvec2(0, 0)\ncaller\n");
  assert.throws(() => adapter.project.read("x.txt"), /ENOENT/);
});

test("locals, upvalues, fields and properties can be set", async (t) => {
  const adapter = await stopInRoll(t);
  assert.equal(await adapter.set(["Locals", "distance"], "distance + 1"), "6");
  assert.equal(await adapter.set(["Locals", "hidden"], "'text' -- a comment"), '"text"');
  assert.equal(await adapter.set(["Upvalues", "gravity"], "1"), "1");
  assert.equal(await adapter.set(["self", "speed"], "100"), "100");
  assert.equal(await adapter.set(["Components", "position", "x"], "3"), "3.0");
  assert.equal((await adapter.ask("setExpression", { expression: "outer", value: "42", frameId: 2 })).value, "42");
  assert.equal(await adapter.evaluate("calls = 50 print('said')", "repl"), "");
  await assert.rejects(adapter.set(["Components", "Rigidbody2D", "mass"], "-1"), refusal(/mass/));
  await assert.rejects(adapter.set(["Components", "id"], "5"), refusal(/id is read-only/));
  await assert.rejects(adapter.evaluate("calls = 0 self.speed = 0 error('no')", "repl"), refusal(/no$/));
  assert.equal(await adapter.runOut(), 0);
  assert.equal(adapter.output.stdout, "said\n600\ttext\t1\t50\tvec2(3, 0)\n42\n");
});

test("a function from the console keeps its variables after the frame has gone", async (t) => {
  const adapter = await stopInRoll(t, ["--ticks", "20"]);
  await adapter.evaluate("self:after(0.1, function() print('later', distance) end)", "repl");
  assert.equal(await adapter.runOut(), 0);
  assert.match(adapter.output.stdout, /\nlater\t5\n$/);
});

test("the console works while the game runs, and old references are refused", async (t) => {
  const adapter = await stopInRoll(t, ["--watch"]);
  const { variablesReference } = await adapter.find("Locals");
  await adapter.ask("continue", THREAD);
  await assert.rejects(adapter.ask("variables", { variablesReference }), refusal(/earlier stop/));
  await assert.rejects(adapter.ask("stackTrace", THREAD), refusal(/notStopped/));
  await adapter.evaluate("Scene.quit(7)", "repl");
  assert.equal(await adapter.exitCode(), 7);
});

test("an endless expression is stopped, and the time at a stop does not count", async (t) => {
  const adapter = await stopInRoll(t, ["--ticks", "2", "--timeout", "0.25"]);
  for (const loop of ["while true do end", "while true do pcall(function() while true do end end) end"]) {
    await assert.rejects(adapter.evaluate(loop), refusal(/stopped after 0.25 s/));
  }
  assert.equal(await adapter.runOut(), 0);
  assert.equal(adapter.output.stderr, "");
});
