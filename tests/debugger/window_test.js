const assert = require("node:assert/strict");
const { execFileSync, spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const { after, before, test } = require("node:test");
const { NO_DISPLAY, Project, THREAD, waitUntil } = require("./harness");

const LAMP = `local Lamp = System { color = "#ff0000" }
function Lamp:fixedUpdate()
  local isHeld = Input.held("space") --@update
  if isHeld then self.color = "#00ff00" end
  if Scene.params.failAt == Time.tick then error("burnt out") end --@fail
end
function Lamp:drawUI(g) g:rect(g.width / 2, g.height / 2, 9999, 9999, { color = self.color }) end
return Scene { Window { size = { 320, 240 }, title = "Lamp" }, Lamp {} }
`;

let server, env;

before(async () => {
  server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]);
  const [number] = await once(server.stdout, "data");
  env = { ...NO_DISPLAY, DISPLAY: `:${String(number).trim()}`, SDL_VIDEODRIVER: "x11" };
});

after(() => server.kill());

const xdotool = (...args) => spawnSync("xdotool", args.map(String), { env, encoding: "utf8" }).stdout.trim();
const windowNamed = (pattern) => waitUntil(() => xdotool("search", "--onlyvisible", "--name", pattern), pattern);

function pixel(window, x, y) {
  const args = ["-silent", "-window", window, "-crop", `1x1+${x}+${y}`, "-depth", "8", "rgb:-"];
  return `#${execFileSync("import", args, { env }).toString("hex")}`;
}

const waitForPixel = (window, x, y, color) => waitUntil(() => pixel(window, x, y) === color, `${color} at ${x}, ${y}`);

test("the window lives while the game is stopped, and follows it back", async (t) => {
  const game = new Project(t, LAMP);
  const adapter = await game.debug({ env, headless: false, breakpoints: [{ at: "fail", condition: "isHeld" }] });
  const window = await windowNamed("^Lamp$");
  await waitForPixel(window, 160, 60, "#ff0000");
  xdotool("windowfocus", "--sync", window, "keydown", "space");
  await adapter.stopped("breakpoint", "fail");
  await windowNamed(`^Stopped at main.lua:${game.line("fail")} `);
  const tick = await adapter.evaluate("Time.tick");

  xdotool("keyup", "space", "key", "F5", "F6");
  xdotool("windowmove", window, 0, 0, "windowsize", "--sync", window, 600, 450);
  await waitForPixel(window, 590, 100, "#ff0000");
  assert.equal(await adapter.evaluate("Time.tick, self.color"), `${tick}, "#00ff00"`);

  await adapter.setBreakpoints([{ at: "fail", condition: `Time.tick == ${tick} + 20` }]);
  await adapter.go("continue", "breakpoint", "fail");
  assert.equal(await adapter.evaluate("isHeld"), "false", "a key that was released at the stop is not stuck");
  await waitForPixel(window, 590, 100, "#00ff00");
  await adapter.watch("self.color");
  await adapter.go("reverseContinue", "data breakpoint");
  await waitForPixel(window, 590, 100, "#ff0000");

  await adapter.setBreakpoints([{ at: "fail", condition: "isHeld" }]);
  await adapter.go("continue", "breakpoint", "fail");
  assert.equal(await adapter.evaluate("Time.tick"), tick, "the past is played with its own input");
});

test("after an error the game waits for a save, and a step ends outside any script", async (t) => {
  const game = new Project(t, LAMP);
  const adapter = await game.debug({ env, headless: false, args: ["--set", "failAt=3"] });
  await adapter.stopped("exception", "fail");
  await adapter.go("next", "step");
  assert.equal((await adapter.go("stepOut", "step")).frame.name, "(the engine)");
  await adapter.setBreakpoints(["update"]);
  await adapter.ask("continue", THREAD);
  await adapter.printed("paused until a script is saved", "stderr");
  game.write("main.lua", `-- Fixed\n${LAMP.replace('error("burnt out")', "print()")}`);
  await adapter.stopped("breakpoint", "update");
});

test("the editor works under the debugger, which stops only once the scene is played", async (t) => {
  const source = (x) => `local S = System {}
function S:awake()
  print(#Scene.findAll "box") --@awake
end
function S:fixedUpdate()
  if Scene.find("box").position.x > 0 then
    self.moved = true --@moved
  end
end
return Scene { Window { title = "Edited" }, S {}, GameObject { name = "box", position = { ${x}, 0 } } }
`;
  const game = new Project(t, source(0));
  const adapter = await game.debug({ env, headless: false, breakpoints: ["moved"] });
  const window = await windowNamed("^Edited$");
  await waitUntil(() => pixel(window, 3, 3) !== "#000000", "a picture");
  xdotool("windowfocus", "--sync", window, "key", "ctrl+e", "ctrl+a", "Right");
  await waitUntil(() => game.read("main.lua") === source(0.5), "the edit");
  await adapter.setBreakpoints(["awake", "moved"]);
  xdotool("key", "Right");
  await waitUntil(() => game.read("main.lua") === source(1), "the second edit");
  xdotool("key", "ctrl+p");
  await adapter.stopped("breakpoint", "moved");
  assert.equal(await adapter.evaluate('Scene.find("box").position.x'), "1.0");
});
