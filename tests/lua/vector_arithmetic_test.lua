-- An operator takes a shortcut past its metamethod. A table as an operand prevents that, so the two can be compared.
local NUMBERS = { 0, -0.0, 1, -7, 0.1, 1e-320, 1e308, -1e308, math.maxinteger }
local OPERATORS = {
  function(a, b) return a + b end,
  function(a, b) return a - b end,
  function(a, b) return a * b end,
  function(a, b) return a / b end,
}

local function number() return math.random(3) == 1 and NUMBERS[math.random(#NUMBERS)] or math.random() * 200 - 100 end

local function outcome(operator, a, b)
  local ok, result = pcall(operator, a, b)
  return ok and string.pack(("d"):rep(select("#", result:unpack())), result:unpack())
end

for size, make in pairs { [2] = vec2, [3] = vec3 } do
  local function numbers() return table.move({ number(), number(), number() }, 1, size, 1, {}) end

  test(("operators on a vec%d give the same bits and failures as their metamethods"):format(size), function(t)
    local failures = 0
    for _ = 1, 2000 do
      local a, b, operator = make(numbers()), numbers(), OPERATORS[math.random(#OPERATORS)]
      t:equal(outcome(operator, a, make(b)), outcome(operator, a, b))
      t:equal(outcome(operator, make(b), a), outcome(operator, b, a))
      failures = failures + (outcome(operator, a, b) and 0 or 1)
    end
    t:between(failures, 1, 1000)
  end)

  test(("a number scales a vec%d from either side, whether it is a constant or not"):format(size), function(t)
    for _ = 1, 500 do
      local v, n = make(numbers()), number()
      local spread = table.move({ n, n, n }, 1, size, 1, {})
      t:equal(outcome(OPERATORS[3], v, n), outcome(OPERATORS[3], v, spread))
      t:equal(outcome(OPERATORS[3], n, v), outcome(OPERATORS[3], spread, v))
      t:equal(outcome(OPERATORS[4], v, n), outcome(OPERATORS[4], v, spread))
      t:equal({ (v * 0.5).x, (0.25 * v).y, (v / 4).x, (-v).y }, { v.x * 0.5, v.y * 0.25, v.x / 4, -v.y })
    end
  end)
end

test("a result may replace its own operand", function(t)
  local v = vec2(1, 2)
  local kept = v
  v = v + v
  v = v * v
  v = -v
  t:equal({ v, kept }, { vec2(-4, -16), vec2(1, 2) })
end)

test("operands that do not fit are errors", function(t)
  local v = vec2(1, 2)
  for _, other in ipairs { 1 / 0, 0 / 0, true } do
    for _, operator in ipairs(OPERATORS) do
      t:equal(outcome(operator, v, other), false)
    end
  end
  t:equal(outcome(OPERATORS[1], v, 1), false)
  t:equal(outcome(OPERATORS[4], v, 0), false)
end)
