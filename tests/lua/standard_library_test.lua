test("powers and logarithms are exact where they can be", function(t)
  local two, ten = 2, 10
  t:equal({ two ^ 10, ten ^ 3, ten ^ -2, (-two) ^ 3, 49 ^ (1 / two) }, { 1024, 1000, 0.01, -8, 7 })
  t:equal({ math.log(8, 2), math.log(1000, 10), math.log(243, 3), math.log(1), math.exp(0) }, { 3, 3, 5, 0, 1 })
  t:equal(
    { math.atan(1), math.atan(0, -1), math.acos(-1), math.sin(math.pi / 2) },
    { math.pi / 4, math.pi, math.pi, 1 }
  )
end)

test("^ is Perigee's own, however Lua is linked", function(t)
  local base = 70.5
  t:equal(base ^ 2.7, 0x1.7dd49da111bbap+16) -- glibc's pow gives the number before this one
end)

test("math.random keeps to its range and follows its seed", function(t)
  local seen = {}
  for _ = 1, 200 do
    t:between(math.random(), 0, 1)
    seen[math.random(3)], seen[math.random(-2, -1)] = true, true
  end
  t:equal(seen, { true, true, true, [-1] = true, [-2] = true })
  t:equal(math.type(math.random(math.mininteger, math.maxinteger)), "integer")
  t:raises(function() math.random(2, 1) end, "interval is empty")

  math.randomseed(5)
  local first = math.random(0)
  math.randomseed(5.0)
  t:equal(math.random(0), first)
  math.randomseed(5.5)
  t:that(math.random(0) ~= first)
end)

test("table.sort is stable at every length", function(t)
  for count = 0, 70 do
    local rows = {}
    for index = 1, count do
      rows[index] = { key = math.random(5), index = index }
    end
    table.sort(rows, function(a, b) return a.key < b.key end)
    t:equal(#rows, count)
    for index = 2, count do
      local a, b = rows[index - 1], rows[index]
      t:that(a.key < b.key or a.key == b.key and a.index < b.index)
    end
  end
end)

test("a failed sort loses nothing", function(t)
  local list = { 3, 1, 2, "x" }
  t:raises(function() table.sort(list) end, "attempt to compare")
  t:equal(list, { 3, 1, 2, "x" })
end)

test("text shows no real address and no sign on NaN", function(t)
  local value = {}
  t:that(tostring(value):match "^table: 0x%x%x%x%x%x%x%x%x$")
  t:that(tostring(print):match "^function: 0x%x%x%x%x%x%x%x%x$")
  t:equal(
    ("%d%% %s|%-12p|%p"):format(5, value, value, 1),
    "5% " .. tostring(value) .. "|" .. tostring(value):sub(8) .. "  |(null)"
  )
  t:equal(tostring(0 / 0) .. tostring(-(0 / 0)) .. ("%.1f"):format(0 / 0), "nannannan")
  t:equal(tostring(setmetatable({}, { __tostring = function() return "mine" end })), "mine")
  t:raises(function() return ("%"):format(1) end, "invalid conversion")
end)

test("every function that a script can get lives in the arena", function(t)
  local visited = {}
  local function visit(value, name)
    if type(value) == "function" then t:equal(#("%p"):format(value), 10, name) end
    if type(value) ~= "table" or visited[value] then return end
    visited[value] = true
    for key, item in next, value do
      visit(item, tostring(key))
    end
    visit(getmetatable(value), name)
  end
  visit({ _G, getmetatable "", (pairs {}), (ipairs {}), (utf8.codes "a"), (("a"):gmatch "a") }, "roots")
  t:equal(pairs {}, next)
end)

test("print and io.write print", function(t)
  print(1, nil, vec2(1, 2))
  io.write("a", 2):write "b"
  io.stdout:write "\n"
  t:equal(t:output(), "1\tnil\tvec2(1, 2)\na2b\n")
end)

test("the clock is simulated", function(t)
  local start = os.time()
  t:step(121)
  t:near(os.clock(), 2)
  t:equal(os.time() - start, 2)
  t:equal(os.time(os.date "*t"), os.time())
  t:equal(os.date("%F %T", os.time { year = 2001, month = 14, day = 3 }), "2002-02-03 12:00:00")
  t:raises(function() os.time { year = 2001 } end, "'month'")
end)

test("coroutines behave as in Lua", function(t)
  local closed
  local step = coroutine.wrap(function(a)
    local _ <close> = setmetatable({}, { __close = function(_, problem) closed = problem end })
    error { coroutine.yield(a + 1) }
  end)
  t:equal(step(1), 2)
  t:equal(t:raises(function() step "why" end), { "why" })
  t:equal(closed, { "why" })
  t:raises(step, "cannot resume dead coroutine")

  local paused = coroutine.create(coroutine.yield)
  t:equal({ coroutine.resume(paused, 7) }, { true, 7 })
  t:equal({ coroutine.close(paused), coroutine.status(paused) }, { true, "dead" })
  t:raises(function() coroutine.close(coroutine.running()) end, "running")
end)

test("a chain of coroutines that close each other cannot overflow the C stack", function(t)
  local last
  for _ = 1, 5000 do
    local previous = last or coroutine.create(print)
    last = coroutine.create(function()
      local _ <close> = setmetatable({}, { __close = function() assert(coroutine.close(previous)) end })
      coroutine.yield()
    end)
    coroutine.resume(last)
  end
  t:contains(select(2, coroutine.close(last)), "C stack overflow")
end)

test("nothing starts programs, reads input or loads native code", function(t)
  local absent = {
    os = { "execute", "exit", "remove", "rename", "tmpname" },
    io = { "popen", "read", "input", "output", "tmpfile" },
    package = { "loadlib" },
    debug = { "getregistry", "setmetatable", "getupvalue", "sethook", "getlocal" },
  }
  for library, names in pairs(absent) do
    for _, name in ipairs(names) do
      t:equal(require(library)[name], nil, library .. "." .. name)
    end
  end
  t:equal(debug.getinfo(1).func, nil)
  t:equal(os.getenv "PATH", nil)
end)

test("load takes source and refuses bytecode", function(t)
  t:equal(load("return x", "chunk", "t", { x = 3 })(), 3)
  t:equal(load "return math"(), math)
  local bytecode = string.dump(function() end)
  for _, mode in ipairs { "b", "bt", "t" } do
    t:contains(select(2, load(bytecode, "chunk", mode)), "binary chunk")
  end
  t:equal(load(bytecode), nil)
end)

test("__gc is refused", function(t)
  t:raises(function() setmetatable({}, { __gc = print }) end, "__gc")
end)
