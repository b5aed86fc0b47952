local lab = require "lab"

local function ground(width, depth, properties)
  properties = properties or {}
  local x = width / 2
  properties.points = { { -x, -depth }, { x, -depth }, { x, 0 }, { -x, 0 } }
  return lab.fixed({ 0, 0 }, Terrain2D(properties)):getComponent(Terrain2D)
end

local function isSolid(point) return #Physics2D.overlapPoint(point) > 0 end

test("random edits leave solid exactly what they should", function(t)
  for seed = 1, 8 do
    lab.open(t, 0)
    math.randomseed(seed)
    local terrain, edits, area = ground(20, 10), {}, 200
    for i = 1, 60 do
      local center, size = vec2(math.random(-22, 22), math.random(-22, 2)) / 2, math.random(1, 5) / 2
      local edit = { center = center, size = size, adds = math.random(3) == 1, isRound = math.random(2) == 1 }
      local method = edit.adds and terrain.fill or terrain.carve
      local square =
        { center + vec2(size, size), center + vec2(-size, size), center - vec2(size, size), center + vec2(size, -size) }
      local changed = edit.isRound and method(terrain, center, size) or method(terrain, square)
      area, edits[i] = area + (edit.adds and changed or -changed), edit
    end
    t:near(terrain.area, area, 0.01)
    local solid = 0
    for _ = 1, 2000 do
      local point = vec2(28 * math.random() - 14, 18 * math.random() - 14)
      local depth = math.min(10 - math.abs(point.x), 5 - math.abs(point.y + 5))
      for _, edit in ipairs(edits) do
        local away = point - edit.center
        local inside = edit.size - (edit.isRound and away:length() or math.max(math.abs(away.x), math.abs(away.y)))
        depth = edit.adds and math.max(depth, inside) or math.min(depth, -inside)
      end
      if math.abs(depth) > 0.02 then t:equal(isSolid(point), depth > 0, ("%d at %s"):format(seed, point)) end
      solid = solid + (depth > 0 and 1 or 0)
    end
    t:near(terrain.area, solid / 2000 * 28 * 18, 18)
  end
end)

-- The image is 64 by 32 pixels. Its lower half is solid but for a cave of 16 by 8, and an island as large floats above.
test("an image gives ground with holes and islands, which can be carved", function(t)
  lab.open(t, 10)
  local terrain = lab.fixed({ 0, 0 }, Terrain2D { image = "cave.png", size = { 16, 8 } }):getComponent(Terrain2D)
  t:near(terrain.area, 64, 0.2)
  t:equal({ isSolid { 4, 2.5 }, isSolid { 4, 1 }, isSolid { -4, -2 }, isSolid { 0, -2 } }, { true, false, false, true })
  local function drop(x, y) return Scene.spawn(GameObject { position = { x, y }, Rigidbody2D {}, BoxCollider2D {} }) end
  local onIsland, inCave = drop(4, 5), drop(-4, -1.6)
  t:step(90)
  t:near({ onIsland.position, inCave.position }, { vec2(4, 4), vec2(-4, -2.5) }, 0.02)
  t:near(terrain:carve({ 4, 2.5 }, 2.4), 8, 0.2)
  t:step(90)
  t:near(onIsland.position, { 4, 0.5 }, 0.02)
  terrain.threshold = 0.6
  t:near(terrain.area, 64, 0.2)
end)

test("things slide over its pieces without catching", function(t)
  for _, shape in ipairs(lab.shapes) do
    for _, speed in ipairs { 1, 8, 40 } do
      lab.open(t, 10)
      local terrain = ground(100, 4, { friction = 0 })
      for x = -45, 45, 0.7 do
        terrain:carve({ x, -0.6 }, 0.3)
      end
      terrain:carve({ -44, 0 }, 0.5)
      terrain:fill { { -45, -1 }, { -43, -1 }, { -43, 0 }, { -45, 0 } }
      local slider = lab.body({ -45.2, 0.25 }, { velocity = { speed, 0 }, freezeRotation = true }, lab[shape](0.5))
      local bump = lab.peak(t, 120, function() return (slider.velocity - vec2(speed, 0)):length() end)
      t:between(bump, 0, 0.1, shape .. speed)
    end
  end
end)

test("a carve wakes what rested there, and nothing else", function(t)
  lab.open(t, 10)
  local terrain = ground(100, 10)
  for x = -45, 45, 3 do
    terrain:carve({ x, -5 }, 1)
  end
  local near, far = lab.body({ 0, 0.25 }, {}, lab.box(0.5)), lab.body({ 40, 0.25 }, {}, lab.box(0.5), lab.Counter {})
  t:stepUntil(lab.allAsleep, 200)
  t:near(terrain:carve({ 0, 0 }, 1.5), math.pi * 1.5 ^ 2 / 2, 0.01)
  t:step()
  t:equal({ near.sleeping, far.sleeping }, { false, true })
  t:step(120)
  t:near(lab.position(near).y, -1.23, 0.03)
  t:equal(lab.enters(far), 1)
end)

test("a carve beside a body does not end its touch", function(t)
  lab.open(t, 10)
  local terrain = ground(10, 5)
  local crate = lab.body({ 0, 0.25 }, {}, lab.box(0.5), lab.Counter {})
  t:step(30)
  terrain:carve({ 1, 0 }, 0.5)
  t:step(30)
  t:equal({ lab.enters(crate), crate:getComponent(lab.Counter).exits }, { 1, 0 })
end)

test("a cave holds fast balls and liquid", function(t)
  lab.open(t, 10)
  math.randomseed(1)
  local terrain = ground(8, 8)
  for i = 1, 30 do
    terrain:carve(vec2(0, -4) + lab.direction(i) * 1.8 * math.random(), 1.2)
  end
  local water = lab.fixed({ 0, -4 }, Fluid2D { size = { 1, 1 } }):getComponent(Fluid2D)
  for i = 1, 6 do
    lab.body(vec2(0, -4) + lab.direction(i), { velocity = lab.direction(2 * i) * 150 }, lab.circle(0.1, lab.elastic))
  end
  t:step(240)
  for _, ball in ipairs(Scene.getComponents(Rigidbody2D)) do
    t:between(lab.position(ball):distance { 0, -4 }, 0, 3)
  end
  for i = 1, water.particleCount do
    t:between(vec2(water:getPosition(i)):distance { 0, -4 }, 0, 3)
    t:that(not isSolid { water:getPosition(i) })
  end
end)

test("edits are in the world, wherever the object is", function(t)
  lab.open(t, 0)
  local terrain = ground(4, 2)
  terrain.gameObject.position, terrain.gameObject.rotation, terrain.gameObject.scale = { 10, 0 }, math.pi / 2, { 2, 3 }
  t:near(terrain.area, 48)
  t:near(terrain:carve({ 13, 0 }, 1), math.pi, 1e-3)
  t:equal(
    { isSolid { 13, 0.9 }, isSolid { 13, 1.1 }, isSolid { 13.9, 0 }, isSolid { 14.1, 0 } },
    { false, true, false, true }
  )
end)

test("it can be dug away altogether, and built from nothing", function(t)
  lab.open(t, 0)
  local terrain = ground(4, 2)
  t:near(terrain:carve({ 0, 0 }, 100), 8, 1e-6)
  t:equal({ terrain.area, Physics2D.raycast({ 0, 5 }, { 0, -1 }, 20) == nil }, { 0, true })
  terrain:fill({ 500, 0 }, 1)
  t:equal(Physics2D.raycast({ 500, 5 }, { 0, -1 }, 20).collider, terrain)
end)

test("a bad edit is an error that changes nothing", function(t)
  lab.open(t, 0)
  local terrain = ground(4, 2)
  t:raises(function() terrain:carve({ 0, 0 }, -1) end, "radius")
  t:raises(function() terrain:carve { { 0, 0 }, { 1, -1 }, { 1, 0 }, { 0, -1 } } end, "carve")
  t:raises(function() terrain:fill({ 1e8, 0 }, 1) end, "1e+06")
  t:near(terrain.area, 8)
end)

test("a fill lifts out the bodies and characters that it covers, unless they ignore it", function(t)
  lab.open(t, 10)
  local terrain = ground(40, 8, { layer = "earth" })
  local things = {
    lab.body({ -8, 0.5 }, {}, lab.circle(1)).gameObject,
    lab.body({ 0, 0.5 }, {}, lab.box(1)).gameObject,
    lab.fixed({ 8, 0.5 }, CharacterController2D {}, lab.capsule(1)),
  }
  local ghost = lab.body({ 1, 0.5 }, { gravityScale = 0 }, lab.box(0.5, { ignore = { "earth" } }))
  t:step(40)
  terrain:fill { { -15, -1 }, { 15, -1 }, { 15, 2 }, { -15, 2 } }
  t:step(40)
  for _, thing in ipairs(things) do
    t:near(thing.position.y, 2.5, 0.02)
  end
  t:equal(lab.position(ghost), vec2(1, 0.5))
end)
