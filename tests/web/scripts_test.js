// Scripts behave in a browser as they do on a desktop, and none can hang or crash the page.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { runCommand } = require("./command.js");
const { browserForTests, makeProject, perigee, REPOSITORY } = require("./harness.js");

const browser = browserForTests();

const run = (files, ...flags) => runCommand(browser, ["run", makeProject(files), "--headless", ...flags]);

test("the Lua tests of the API", async () => {
  const folder = path.join(REPOSITORY, "tests/lua");
  // The folders below have long simulations, which `./dev determinism` stands in for.
  const files = fs.readdirSync(folder).filter((name) => name.endsWith("_test.lua"));
  const done = await runCommand(browser, ["test", "--timeout=60", ...files.map((name) => path.join(folder, name))]);
  assert.equal(done.status, 0, done.stderr);
  assert.match(done.stdout, /\d{3} passed/);
});

test("each way to repeat something for ever is stopped at its line", async () => {
  const loops = [
    "while true do end",
    "repeat until false",
    "::again:: goto again",
    "for _ = 1, math.maxinteger do end",
    "for _ in math.abs, 1 do end",
    "local function f() return f() end f()",
    "while true do pcall(coroutine.wrap(function() while true do end end)) end",
    "while true do local _ = ('x'):rep(1e7) end",
  ];
  const project = makeProject({
    "a_test.lua": loops.map((loop, i) => `test("${i}", function() ${loop} end)`).join("\n"),
  });
  const { stderr } = await runCommand(browser, ["test", project, "--timeout=0.1"]);
  loops.forEach((loop, i) => assert(stderr.includes(`a_test.lua:${i + 1}: stopped after 0.1 s`), `${loop}\n${stderr}`));
});

test("a call that cannot be stopped ends the game", async () => {
  const calls = ["('a'):rep(40):find(('a*'):rep(40) .. 'b')", "('a'):rep(4e6):find(('a'):rep(2e6) .. 'b', 1, true)"];
  for (const call of calls) {
    const { stderr, status } = await run({ "main.lua": `\nlocal _ = ${call}` }, "--timeout=0.1");
    assert.match(stderr, /main\.lua:2: stuck in a call/);
    assert.equal(status, 1);
  }
});

test("the deepest recursion that is allowed fits the browser's stack", async () => {
  const main = `local function fails(f) print(select(2, pcall(f))) end
    fails(function() local function f() return 1 + f() end f() end)
    fails(function() local function f() ("a"):gsub(".", f) end f() end)
    fails(function() local function f() table.sort({ 1, 2 }, f) end f() end)
    fails(function() local function f() coroutine.wrap(f)() end f() end)
    print(select(2, load("return " .. ("("):rep(1000))))
    local floor = GameObject { name = "top", position = { 1, 0 } }
    for _ = 2, 10000 do floor = GameObject { position = { 1, 0 }, floor } end
    local S = System {}
    function S:start() print(Scene.find("top").worldPosition) end
    function S:fixedUpdate()
      local root = Scene.find "top"
      while root and root.parent do root = root.parent end
      if root then root.active = false root.active = true root:destroy() end
    end
    return Scene { S {}, floor }`;
  const flags = ["--ticks=3", "--hash", "--timeout=60"];
  const { stdout, stderr } = await run({ "main.lua": main }, ...flags);
  assert.match(stdout, /vec2\(10000, 0\)/, stderr);
  assert.equal(stdout, perigee([makeProject({ "main.lua": main }), "--headless", ...flags]).stdout);
});

test("running out of memory is a script's error, with the limit that a browser has", async () => {
  const main = "local all = {} while true do all[#all + 1] = ('x'):rep(1e4):rep(1e3) end";
  const { stderr, status } = await run({ "main.lua": main }, "--timeout=60");
  assert.match(stderr, /scripts may hold 256 MB/);
  assert.equal(status, 1);
});
