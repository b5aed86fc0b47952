-- Puts awkward and random numbers through all of `math`, the operators and the conversions, and leaves the results on
-- `self`, where the hash finds them. A function that is added to `math` is taken up by itself.
-- stylua: ignore
local AWKWARD = {
  0, 1, -1, 2, 3, 10, -7, 64, math.maxinteger, math.mininteger,
  0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 1 / 3, 1 - 2 ^ -53, math.pi, math.pi / 2, 709.7, -745.1, 1e22, 2 ^ 53,
  2 ^ 63, -2 ^ 63, 1e308, 2 ^ -1022, 5e-324, math.huge, -math.huge, 0 / 0,
}

local functions = {
  power = function(a, b) return a ^ b end,
  square = function(a) return a ^ 2 end,
  modulo = function(a, b) return a % b end,
  divide = function(a, b) return a / b, a // b end,
  multiplyAdd = function(a, b) return a * b + a, a * a - b end,
  compare = function(a, b) return a < b, a <= b, a == b end,
  shift = function(a, b) return a << b, a >> b end,
  text = function(a) return tostring(a), tonumber(tostring(a)), ("%.17g %a %.3f"):format(a, a, a) end,
  noise = Noise.perlin,
  vector = function(a, b)
    local v = vec2(a, b)
    return v:length(), v:angle(), v:normalized(), v:rotated(b), v:cross(vec2(b, 0.1)), v:lerp(vec2(0.3, a), 0.7)
  end,
}
for name, value in pairs(math) do
  if type(value) == "function" then functions["math." .. name] = value end
end

local function anyNumber()
  local spread = ({ 1, 4, 30, 1000 })[math.random(4)]
  return (2 * math.random() - 1) * 2.0 ^ math.random(-spread, spread)
end

local Calculator = System {}

function Calculator:fixedUpdate()
  local results = {}
  local first = AWKWARD[Time.tick]
  for name, f in pairs(functions) do
    for _, second in ipairs(AWKWARD) do
      local a, b = first or anyNumber(), first and second or anyNumber()
      results[#results + 1] = { name, { pcall(f, a) }, { pcall(f, a, b) }, { pcall(f, math.abs(a), b) } }
    end
  end

  -- The order of keys that Lua hashes by their addresses.
  local keys, order = {}, {}
  for index, key in ipairs { {}, print, math.sin, math.floor, string.rep, pairs, vec2(1, 2), self, anyNumber } do
    keys[key] = index
  end
  for key, index in pairs(keys) do
    order[#order + 1] = index .. tostring(key)
  end

  -- Checkpoints are some ticks apart.
  self.ticks = self.ticks or {}
  self.ticks[Time.tick % 10] = { results, order }
end

return Scene { Calculator {} }
