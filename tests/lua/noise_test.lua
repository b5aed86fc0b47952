local function survey(sample)
  local low, high, steepest, last = 0, 0, 0, sample(-100)
  for step = 1, 20000 do
    local value = sample(step / 100 - 100)
    low, high, steepest = math.min(low, value), math.max(high, value), math.max(steepest, math.abs(value - last))
    last = value
  end
  return low, high, steepest
end

for name, sample in pairs { ["1D"] = Noise.perlin, ["2D"] = function(x) return Noise.perlin(x, x * 0.37) end } do
  test(name .. " noise is smooth and uses most of its range", function(t)
    local low, high, steepest = survey(sample)
    t:between(low, -1, -0.6)
    t:between(high, 0.6, 1)
    t:between(steepest, 0.005, 0.04)
  end)
end

test("noise depends on the point alone", function(t)
  local before = Noise.perlin(1.5, 2.25)
  math.randomseed(7)
  t:equal(Noise.perlin(vec2(1.5, 2.25)), before)
  t:between(Noise.perlin(1e300, -1e300), -1, 1)
end)

test("mistakes name their cause", function(t)
  t:raises(function() Noise.perlin(0 / 0) end, "Noise.perlin: expected a finite number, got NaN")
  t:raises(function() Noise.perln(1) end, "did you mean 'perlin'")
end)
