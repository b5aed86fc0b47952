-- Bodies that barely move are collided less often, which must not show.
local lab = require "lab"

for _, speed in ipairs { 0.002, 0.02, 0.1 } do
  for _, shape in ipairs(lab.shapes) do
    test(("a %s that creeps into a wall at %g m/s stops at it"):format(shape, speed), function(t)
      lab.open(t, 0)
      lab.fixed({ 0, -0.5 }, lab.slab(10, 1))
      local body = lab.body({ 0, 0.54 }, { velocity = { 0, -speed }, canSleep = false }, lab[shape](1), lab.Counter {})
      local deepest = lab.peak(t, math.ceil(0.08 / speed * 60), function() return 0.5 - lab.position(body).y end)
      t:near(deepest, 0, 0.001)
      t:equal(lab.enters(body), 1)
    end)
  end
end

test("a box that creeps over an edge tips once its centre has passed it", function(t)
  lab.open(t, 10)
  lab.fixed({ -5, -0.5 }, lab.slab(10, 1, lab.slippery))
  local box = lab.body({ -0.05, 0.5 }, { velocity = { 0.02, 0 }, canSleep = false }, lab.box(1, lab.slippery))
  t:step(120)
  t:near(box.gameObject.rotation, 0, 0.001)
  t:step(120)
  t:between(box.gameObject.rotation, -math.huge, -0.1)
end)

test("a ball rolls off another from a millimetre beside the top", function(t)
  lab.open(t, 10)
  lab.fixed({ 0, 0 }, lab.circle(1))
  local ball = lab.body({ 0.001, 1 }, { canSleep = false }, lab.circle(1))
  t:step(300)
  t:between(lab.position(ball).y, -math.huge, 0)
end)

test("a resting box follows a floor that a script lowers by a millimetre", function(t)
  lab.open(t, 10)
  local floor = lab.floor()
  local box = lab.body({ 0, 0.5 }, { canSleep = false }, lab.box(1))
  t:step(60)
  local height = lab.position(box).y
  floor.position = floor.position - vec2(0, 0.001)
  t:step(60)
  t:near(lab.position(box).y, height - 0.001, 1e-5)
end)
