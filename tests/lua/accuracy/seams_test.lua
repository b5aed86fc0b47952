local lab = require "lab"

local LENGTH = 40

local function tiles(width, height, y)
  local list = {}
  for i = 0, LENGTH / width do
    list[#list + 1] = GameObject { position = { i * width, y or -height / 2 }, lab.slab(width, height, lab.slippery) }
  end
  return list
end

-- Each is the contents of an object whose surface runs along y = 0, from x = 0 to LENGTH.
local floors = {}
function floors.tiles() return tiles(1, 1) end
function floors.small_tiles() return tiles(0.25, 0.25) end
function floors.two_rows_of_tiles() return { tiles(0.5, 0.1), tiles(0.5, 0.1, -0.15) } end
function floors.kinematic_tiles() return { Rigidbody2D { type = "kinematic" }, tiles(1, 1) } end

function floors.a_chain()
  local points = {}
  for x = -1, LENGTH do
    points[#points + 1] = { x, 0 }
  end
  return EdgeCollider2D { points = points, friction = 0 }
end

function floors.separate_edges()
  local list = {}
  for x = -1, LENGTH do
    list[#list + 1] = GameObject { EdgeCollider2D { points = { { x, 0 }, { x + 1, 0 } }, friction = 0 } }
  end
  return list
end

function floors.concave_polygons()
  local list = {}
  local arch = { { -2, 0 }, { -2, -2 }, { -1, -2 }, { -1, -0.3 }, { 1, -0.3 }, { 1, -2 }, { 2, -2 }, { 2, 0 } }
  for x = 0, LENGTH, 4 do
    list[#list + 1] = GameObject { position = { x, 0 }, PolygonCollider2D { points = arch, friction = 0 } }
  end
  return list
end

-- Slides a shape along a floor that is turned by `angle`, gravity and all. It must keep its speed and its height.
local function slide(t, run)
  local angle, size = run.angle or 0, run.size or 1
  lab.open(t, 0)
  Physics2D.gravity = vec2(0, -(run.g or 10)):rotated(angle)
  local floor = lab.fixed({ 0, 0 }, run.floor())
  floor.rotation = angle
  local frozen = run.shape == "capsule" or run.load ~= nil -- or it would topple, or slip out from under its load
  local function launch(height, collider, mass)
    local velocity = vec2(run.speed, 0):rotated(angle)
    local properties = { velocity = velocity, mass = mass, freezeRotation = frozen }
    local body = lab.body(floor:toWorld(0.13, height), properties, collider)
    body.gameObject.rotation = angle
    return body
  end
  local slider = launch(size / 2 + (run.drop or 0), lab[run.shape](size, lab.slippery), 1)
  if run.load then launch(size * 1.5, lab.box(size), run.load) end
  local label = ("%s of %g m at %g m/s"):format(run.shape, size, run.speed)
  local ticks = math.floor(math.min(180, (LENGTH - 2) / run.speed * 60))
  local highest = lab.peak(t, ticks, function() return floor:toLocal(lab.position(slider)).y - size / 2 end)
  t:near(slider.velocity:rotated(-angle).x, run.speed, run.speed * 0.01, "speed, " .. label)
  t:between(highest, -0.05, (run.drop or 0) + 0.01, "hop, " .. label)
end

for name, floor in pairs(floors) do
  test("nothing catches on " .. name:gsub("_", " "), function(t)
    for _, shape in ipairs(lab.shapes) do
      for _, speed in ipairs { 0.3, 7, 90 } do
        slide(t, { floor = floor, shape = shape, speed = speed })
        slide(t, { floor = floor, shape = shape, speed = speed, size = 0.2 })
      end
    end
  end)
end

local variations = {
  ["on a wall"] = { angle = math.pi / 2 },
  ["on a ceiling"] = { angle = math.pi },
  ["at an odd angle"] = { angle = 0.37 },
  ["in strong gravity"] = { g = 100 },
  ["after a fall"] = { drop = 0.5 },
  ["when the slider is wide"] = { size = 3 },
}
for name, run in pairs(variations) do
  test("nothing catches " .. name, function(t)
    for _, floor in ipairs { floors.tiles, floors.a_chain } do
      for _, shape in ipairs(lab.shapes) do
        for _, speed in ipairs { 1, 4.3, 11, 40 } do
          run.floor, run.shape, run.speed = floor, shape, speed
          slide(t, run)
        end
      end
    end
  end)
end

for _, load in ipairs { 10, 100, 1000 } do
  test(("a box that carries %d times its mass does not catch"):format(load), function(t)
    for _, speed in ipairs { 1, 8 } do
      slide(t, { floor = floors.tiles, shape = "box", speed = speed, load = load })
    end
  end)
end

test("a box pressed against a tiled wall falls freely", function(t)
  lab.open(t, 10)
  lab.fixed({ 0, 0 }, floors.tiles()).rotation = -math.pi / 2
  local box = lab.body({ 0.5, 0 }, { freezeRotation = true }, lab.box(1))
  for _ = 1, 120 do
    box:setVelocity(-8, box.velocity.y)
    t:step()
  end
  t:near(box.velocity.y, -20, 0.2)
end)

test("an elastic ball leaves a seam as it would a slab", function(t)
  for _, floor in ipairs { floors.tiles, floors.a_chain } do
    for i = 0, 20 do
      lab.open(t, 0)
      lab.fixed({ 0, 0 }, floor())
      local ball = lab.body({ 4 + i / 20, 1 }, { velocity = { 9, -12 } }, lab.circle(0.5, lab.elastic))
      t:step(10)
      t:near(ball.velocity, { 9, 12 }, 0.15, "shot " .. i)
    end
  end
end)

test("a real step of 3 cm still stops a box", function(t)
  lab.open(t, 10)
  lab.fixed({ 0, 0 }, floors.tiles())
  lab.fixed({ 5, -0.47 }, lab.box(1, lab.slippery))
  local box = lab.body({ 2, 0.5 }, { velocity = { 3, 0 }, freezeRotation = true }, lab.box(1))
  t:step(90)
  t:near(lab.position(box), { 4, 0.5 }, 0.02)
end)

test("a box that lands on tiles, however hard, keeps its speed along them", function(t)
  for _, velocity in ipairs { { 10, -5 }, { 10, -50 }, { 20, -25 }, { 40, -10 }, { 80, -5 }, { 80, -50 } } do
    for place = 0, 7 do
      lab.open(t, 10)
      lab.fixed({ 0, 0 }, floors.tiles())
      local box = lab.body({ place * 0.13, 2 + place * 0.07 }, { velocity = velocity }, lab.box(1, lab.slippery))
      t:step(24)
      t:near(box.velocity.x, velocity[1], 0.1)
    end
  end
end)
