-- A __concat metamethod may make the Lua stack move.
local function deep(levels, last)
  if levels == 0 then return last() end
  return (deep(levels - 1, last))
end

local function joiner(last)
  return setmetatable({}, { __concat = function() return deep(3000, last) end })
end

local function plain() return "x" end

test("a metamethod that grows the stack leaves the rest of the expression whole", function(t)
  local inner = joiner(plain)
  local outer = joiner(function() return "(" .. inner .. ")" end)
  for i = 1, 50 do
    t:equal(coroutine.wrap(function() return "a" .. i .. outer .. "b" end)(), "a" .. i .. "(x")
    collectgarbage()
  end
end)

test("a vec2 joins text at any depth of the stack", function(t)
  for levels = 0, 100 do
    local text = coroutine.wrap(deep)(levels, function() return "at " .. levels .. vec2(1, 2) .. "!" end)
    t:equal(text, "at " .. levels .. "vec2(1, 2)!")
  end
end)

test("such a metamethod may fail or yield", function(t)
  local failing = joiner(function() error("no", 0) end)
  local _, message = coroutine.wrap(pcall)(function() return "a" .. failing .. "b" end)
  t:equal(message, "no")
  local yielding = joiner(coroutine.yield)
  local resume = coroutine.wrap(function() return "a" .. "b" .. yielding .. "c" end)
  resume()
  t:equal(resume "y", "aby")
end)
