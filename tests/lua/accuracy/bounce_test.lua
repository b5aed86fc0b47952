local lab = require "lab"

for _, shape in ipairs(lab.shapes) do
  for _, height in ipairs { 0.3, 1, 5.07, 40 } do
    test(("an elastic %s dropped from %g m keeps its height for a minute"):format(shape, height), function(t)
      lab.open(t, 10)
      lab.floor()
      local body = lab.body({ 0, height + 0.25 }, {}, lab[shape](0.5, lab.elastic))
      t:step(3600)
      t:near(lab.energy(body, 10) / body.mass / 10 - 0.25, height, height * 0.02)
    end)
  end
end

local tumblers = { circle = 0, box = 0.4, capsule = 0.4 }
for shape, rotation in pairs(tumblers) do
  test(("an elastic %s keeps its energy between two slopes"):format(shape), function(t)
    lab.open(t, 10)
    for side = -1, 1, 2 do
      lab.fixed(vec2(0, -0.5):rotated(side * 0.6), lab.slab(60, 1)).rotation = side * 0.6
    end
    local body = lab.body({ 2, 6 }, {}, lab[shape](0.5, lab.elastic))
    body.gameObject.rotation = rotation
    local energy = lab.energy(body, 10)
    t:step(1200)
    t:near(lab.energy(body, 10) / energy, 1, shape == "circle" and 0.02 or 0.1)
  end)
end

for _, restitution in ipairs { 0.2, 0.5, 0.8, 0.95 } do
  test(("at restitution %g a ball rebounds by the square, and comes to rest"):format(restitution), function(t)
    lab.open(t, 10)
    lab.floor()
    local ball = lab.body({ 0, 5.25 }, {}, lab.circle(0.5, { restitution = restitution }))
    t:step(62)
    local wanted = 5 * restitution ^ 2
    t:near(lab.peak(t, 70, function() return lab.position(ball).y - 0.25 end), wanted, wanted * 0.03)
    t:stepUntil(function() return ball.sleeping end, 3000)
    t:near(lab.position(ball).y, 0.25, 0.01)
  end)
end

test("an elastic ball that is laid on the floor stays there", function(t)
  lab.open(t, 10)
  lab.floor()
  local ball = lab.body({ 0, 0.25 }, {}, lab.circle(0.5, lab.elastic))
  t:near(lab.peak(t, 120, function() return lab.position(ball).y end), 0.25, 0.005)
  t:that(ball.sleeping)
end)

for _, g in ipairs { 0, 10 } do
  test(("a slow glancing ball bounces off a wall in gravity %g"):format(g), function(t)
    for _, speed in ipairs { 0.02, 0.1, 0.5 } do
      lab.open(t, g)
      lab.fixed({ 1, 0 }, lab.slab(1, 100))
      local ball = lab.body({ 0.25 - speed / 2, 0 }, { velocity = { speed, 3 } }, lab.circle(0.5, lab.elastic))
      t:step(60)
      t:near(ball.velocity.x, -speed, speed * 0.02)
    end
  end)
end

test("an elastic ball leaves a corner the way it came", function(t)
  lab.open(t, 0)
  lab.floor()
  lab.fixed({ -1, 0 }, lab.slab(2, 20))
  local ball = lab.body({ 2, 2 }, { velocity = { -7, -7 } }, lab.circle(0.5, lab.elastic))
  t:step(30)
  t:near(ball.velocity, { 7, 7 }, 0.1)
end)

-- `moving` balls come from the left; as many must leave on the right.
local cradles = {
  { count = 5, moving = 1, gap = 0, speed = 5 },
  { count = 5, moving = 1, gap = 0, speed = 0.3 },
  { count = 5, moving = 1, gap = 0, speed = 150 },
  { count = 5, moving = 1, gap = 0.001, speed = 5 },
  { count = 5, moving = 1, gap = 0.015, speed = 5 },
  { count = 5, moving = 1, gap = 0.1, speed = 20 },
  { count = 5, moving = 2, gap = 0, speed = 5 },
  { count = 5, moving = 3, gap = 0, speed = 5 },
  { count = 7, moving = 2, gap = 0.01, speed = 3 },
  { count = 12, moving = 1, gap = 0, speed = 5 },
  { count = 30, moving = 1, gap = 0, speed = 5 },
  { count = 5, moving = 1, gap = 0, speed = 2, size = 0.05 },
  { count = 5, moving = 1, gap = 0, speed = 5, shape = "box" },
  { count = 5, moving = 1, gap = 0, speed = 5, g = 10 },
  { count = 5, moving = 1, gap = 0, speed = 0.8, g = 10 },
}
for _, cradle in ipairs(cradles) do
  local size, shape, g = cradle.size or 1, cradle.shape or "circle", cradle.g or 0
  local name = "a cradle of %d (%s, %g m, gaps %g m, gravity %g): %d in at %g m/s, as many out"
  test(name:format(cradle.count, shape, size, cradle.gap, g, cradle.moving, cradle.speed), function(t)
    lab.open(t, g)
    if g > 0 then lab.floor() end
    local balls = {}
    for i = 1, cradle.count do
      local speed = i <= cradle.moving and cradle.speed or 0
      local position = { i * (size + cradle.gap) - speed * 0.71, size / 2 }
      balls[i] = lab.body(position, { velocity = { speed, 0 } }, lab[shape](size, lab.elastic))
    end
    t:step(90)
    for i, ball in ipairs(balls) do
      local speed = i > cradle.count - cradle.moving and cradle.speed or 0
      t:near(ball.velocity, { speed, 0 }, cradle.speed * 0.05, "ball " .. i)
    end
  end)
end

test("a break of fifteen balls keeps momentum and energy", function(t)
  lab.open(t, 0)
  local balls = { lab.body({ -3, 0.02 }, { mass = 1, velocity = { 10, 0 } }, lab.circle(0.5, lab.elastic)) }
  for row = 0, 4 do
    for i = 0, row do
      local position = { row * math.sqrt(3) / 4, (i - row / 2) / 2 }
      balls[#balls + 1] = lab.body(position, { mass = 1 }, lab.circle(0.5, lab.elastic))
    end
  end
  t:step(60)
  local momentum, energy = vec2(0, 0), 0
  for _, ball in ipairs(balls) do
    momentum, energy = momentum + ball.velocity, energy + lab.energy(ball, 0)
  end
  t:near(momentum, { 10, 0 }, 0.01)
  t:near(energy, 50, 1)
end)
