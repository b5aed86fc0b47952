local runs = 0

for case = 1, 2 do
  test("a case starts afresh " .. case, function(t)
    runs = runs + 1
    t:equal({ runs, Time.tick, Scene.find "left over" }, { 1, 0 })
    Scene.spawn(GameObject { name = "left over" })
    t:step(3)
    t:equal(Time.tick, 3)
  end)
end

test("a failed check shows its line and both values", function(t)
  local function fails(check, ...)
    local ok, message = pcall(t[check], t, ...)
    assert(not ok, check .. " passed")
    return assert(message:match "^testing_test.lua:%d+: (.*)")
  end
  local messages = {
    [fails("equal", 1, 2)] = "expected 2, got 1",
    [fails("equal", "a\n", nil, "name")] = 'name: expected nil, got "a\\n"',
    [fails("equal", { 1, a = { 2 } }, { 1 })] = "expected { 1 }, got { 1, a = { 2 } }",
    [fails("equal", 0.1 + 0.2, 0.3)] = "expected 0.3, got 0.30000000000000004",
    [fails("equal", vec2(1, 2), 1)] = "expected 1, got vec2(1, 2)",
    [fails("near", vec2(0, 1), { 0, 0 }, 0.5)] = "expected vec2(0, 0) within 0.5, got vec2(0, 1)",
    [fails("near", { 1, 2, 3 }, { 1, 2, 4 }, 0.5)] = "expected { 1, 2, 4 } within 0.5, got { 1, 2, 3 }",
    [fails("near", { 0 / 0 }, { 1 })] = "expected { 1 } within 1e-06, got { nan }",
    [fails("near", 0 / 0, 1)] = "expected 1 within 1e-06, got nan",
    [fails("between", 3, 1, 2)] = "expected 1 to 2, got 3",
    [fails("that", false)] = "expected a true value, got false",
    [fails("contains", "abc", ".")] = 'expected text containing ".", got "abc"',
    [fails("raises", os.time)] = "expected an error, got none",
    [fails("raises", error, "boom")] = 'expected an error containing "boom", got nil',
    [fails("step", -1)] = "t:step: expected a whole number of ticks, got -1",
    [fails("stepUntil", os.getenv, 3)] = "t:stepUntil: the condition was still false after 3 ticks",
  }
  for actual, expected in pairs(messages) do
    assert(actual == expected, actual)
  end
end)

test("tables that contain themselves can be compared", function(t)
  local a, b = {}, {}
  a.self, b.self = a, b
  t:equal(a, b)
end)

test("stepUntil counts the ticks", function(t)
  t:equal(t:stepUntil(function() return Time.tick == 5 end), 5)
end)

test("a script's error comes out of the step, and play can go on", function(t)
  local Faulty = System {}
  function Faulty.fixedUpdate() assert(Time.tick ~= 2, "boom") end
  t:load(Scene { Faulty {} })
  t:raises(function() t:step(5) end, "boom")
  t:equal(Time.tick, 2)
  t:step()
end)

test("a callback cannot step", function(t)
  local Eager = System {}
  function Eager.fixedUpdate() t:step() end
  t:load(Scene { Eager {} })
  t:raises(function() t:step() end, "only the test itself")
end)

test("params reach the scene, and quitting ends the stepping", function(t)
  local Quitter = System {}
  function Quitter.lateUpdate() Scene.quit(Scene.params.code) end
  t:load(Scene { Quitter {} }, { code = 3 })
  t:equal(t:exitCode(), nil)
  t:step(10)
  t:equal({ t:exitCode(), Time.tick }, { 3, 1 })
end)
