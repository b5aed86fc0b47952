const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Project } = require("./harness");

const FIGHT = {
  "tuning.lua": "return { level = { number = 1 } }",
  "main.lua": `local tuning = require("tuning")
local score = 0
local Hero = Component { hp = 10, bag = { coins = 0 } }
local Trap = Component {}

local function damage()
  return 3
end

function Hero:fixedUpdate()
  local tick, loose = Time.tick, { x = 1 } --@tick
  if tick == 10 then self.hp = self.hp - damage() end --@hurt
  if tick == 15 then self.hp = 7 end
  if tick == 30 then self.bag.coins = 1 end --@coin
  if tick == 31 then self.bag = { coins = 2 } end --@bag
  if tick == 32 then score = score + 5 end --@score
  if tick == 33 then tuning.level.number = 2 end --@level
  if tick == 34 then won = true end --@won
  if tick == 35 then self.gameObject:getComponent(Rigidbody2D).velocity = vec2(4, 0) end --@push
  if tick == 36 then self.gameObject:getComponent(Rigidbody2D).mass = 8 end --@mass
  loose.x = 2 --@last
end

function Trap:lateUpdate() if Time.tick == 20 then Scene.find("hero"):getComponent(Hero).hp = 1 end end --@trap

return Scene {
  GameObject { name = "hero", Rigidbody2D { gravityScale = 0 }, Hero {} },
  GameObject { Trap {} },
}
`,
};

async function stopAtTick(t, tick) {
  const breakpoints = [{ at: "last", condition: `tick == ${tick}` }];
  const adapter = await new Project(t, FIGHT).debug({ breakpoints, args: ["--ticks", "50"] });
  await adapter.stopped("breakpoint", "last");
  await adapter.setBreakpoints([]);
  return adapter;
}

test("a change stops on the line that made it, with the new value", async (t) => {
  const adapter = await stopAtTick(t, 1);
  const id = await adapter.watch(["self", "hp"]);
  const hurt = await adapter.go("continue", "data breakpoint", "hurt");
  assert.deepEqual([hurt.description, hurt.hitBreakpointIds], ["hp changed from 10 to 7", [id]]);
  assert.equal(await adapter.evaluate("self.hp"), "7");
  assert.equal((await adapter.go("continue", "data breakpoint", "trap")).frame.name, "Trap:lateUpdate");
  await adapter.steps("next", "tick");
});

test("reverse continue answers who set a field", async (t) => {
  const adapter = await stopAtTick(t, 40);
  await adapter.watch(["self", "hp"]);
  assert.equal((await adapter.go("reverseContinue", "data breakpoint", "trap")).description, "hp changed from 7 to 1");
  await adapter.go("reverseContinue", "data breakpoint", "hurt");
  await adapter.steps("stepBack", "hurt");
  assert.equal(await adapter.evaluate("self.hp, tick"), "10, 10");
  await adapter.go("continue", "data breakpoint", "hurt");
  await adapter.go("continue", "data breakpoint", "trap");
  assert.equal(await adapter.runOut(), 0);
});

test("nested fields, upvalues, modules, globals and properties can be watched", async (t) => {
  const adapter = await stopAtTick(t, 40);
  for (const [what, mark] of [
    [["Components", "Rigidbody2D", "mass"], "mass"],
    [["Components", "Rigidbody2D", "velocity", "x"], "push"],
    ["won", "won"],
    ["tuning.level['number']", "level"],
    [["Upvalues", "score"], "score"],
    ["self.bag.coins", "bag"],
    ["self.bag.coins", "coin"],
  ]) {
    await adapter.watch(what);
    await adapter.go("reverseContinue", "data breakpoint", mark);
  }
});

test("a change by the physics blames no script", async (t) => {
  const adapter = await stopAtTick(t, 1);
  await adapter.watch(["Components", "position"]);
  const { frame, description } = await adapter.go("continue", "data breakpoint");
  assert.equal(frame.name, "(the engine)");
  assert.match(description, /^position changed from vec2\(0, 0\) to vec2\(0.06\d+, 0\), outside any script$/);
  assert.equal(await adapter.evaluate("Time.tick"), "35");
});

test("a change with no script after it stops between two ticks, in either direction", async (t) => {
  const game = new Project(t, 'print("loaded")\nreturn Scene { GameObject { name = "rock", Rigidbody2D {} } }');
  const adapter = await game.debug();
  await adapter.printed("loaded");
  await adapter.go("pause", "pause");
  await adapter.watch('Scene.find("rock").position');
  const tick = Number(await adapter.evaluate("Time.tick"));
  for (const [command, offset] of [
    ["continue", 1],
    ["continue", 2],
    ["reverseContinue", 1],
    ["reverseContinue", 0],
  ]) {
    await adapter.go(command, "data breakpoint");
    assert.equal(await adapter.evaluate("Time.tick"), `${tick + offset}`);
  }
});

test("a data breakpoint takes a condition, and a value can be set where it stops", async (t) => {
  const adapter = await stopAtTick(t, 1);
  await adapter.watch("self.bag.coins", { condition: "self.bag.coins > 1" });
  await adapter.go("continue", "data breakpoint", "bag");
  await adapter.set(["self", "hp"], "99");
  await adapter.steps("stepBack", "bag");
  assert.equal(await adapter.evaluate("self.hp"), "1");
  await adapter.ask("setDataBreakpoints", { breakpoints: [] });
  await adapter.steps("next", "score");
  assert.equal(await adapter.evaluate("self.hp"), "99");
});

test("what cannot be watched says why", async (t) => {
  const adapter = await stopAtTick(t, 1);
  for (const [name, reason] of [
    ["tick", /local variable/],
    ["loose.x", /no script, class, module or global holds it/],
    ["1 + 1", /neither a variable nor a field/],
    ["self.gameObject:getComponent(Rigidbody2D).inertia", /nothing sets it/],
    ["self[true]", /neither a string nor an integer/],
  ]) {
    const { dataId, description } = await adapter.ask("dataBreakpointInfo", { name, frameId: 1 });
    assert.equal(dataId, null);
    assert.match(description, reason);
  }
  const { breakpoints } = await adapter.ask("setDataBreakpoints", { breakpoints: [{ dataId: "77" }] });
  assert.equal(breakpoints[0].verified, false);
});
