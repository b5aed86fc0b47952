local lab = require "lab"
local G = 10

local function pour(position, properties)
  return Scene.spawn(GameObject { position = position, Fluid2D(properties) }):getComponent(Fluid2D)
end

-- Its walls have no thickness.
local function outline(width, height)
  local x = width / 2
  return EdgeCollider2D { points = { { -x, height }, { -x, 0 }, { x, 0 }, { x, height } } }
end

local function tank(width)
  lab.floor()
  for side = -1, 1, 2 do
    lab.fixed({ side * (width + 1) / 2, 20 }, lab.slab(1, 40))
  end
end

local function each(fluid, visit)
  for i = 1, fluid.particleCount do
    visit(vec2(fluid:getPosition(i)), vec2(fluid:getVelocity(i)))
  end
end

-- Twice the mean height, which single drops do not disturb.
local function level(fluid, left, right)
  local sum, count = 0, 0
  each(fluid, function(position)
    if position.x > (left or -math.huge) and position.x < (right or math.huge) then
      sum, count = sum + position.y, count + 1
    end
  end)
  return 2 * sum / count
end

local function meanSpeed(fluid)
  local sum = 0
  each(fluid, function(_, velocity) sum = sum + velocity:length() end)
  return sum / fluid.particleCount
end

local function particleMass(fluid) return fluid.density * (2 * fluid.radius) ^ 2 end

test("a column collapses, keeps its volume, never gains energy, and comes to rest", function(t)
  for _, case in ipairs { { 60, 0.1 }, { 30, 0.1 }, { 60, 100 } } do
    lab.open(t, G, case[1])
    tank(2)
    local water = pour({ -0.5, 1 }, { size = { 1, 2 }, viscosity = case[2] })
    t:equal(water.particleCount, 200)
    local peak = lab.peak(t, 10 * case[1], function()
      local energy = 0
      each(water, function(position, velocity) energy = energy + G * position.y + velocity:dot(velocity) / 2 end)
      return energy / 200
    end)
    t:between(peak, 0, G * 1.005)
    t:near(level(water), 1, 0.04)
    t:between(meanSpeed(water), 0, 0.02)
  end
end)

test("joined vessels of different widths reach one level", function(t)
  lab.open(t, G)
  tank(3)
  lab.fixed({ -0.4, 5.6 }, lab.slab(0.2, 10))
  local water = pour({ -1, 2 }, { size = { 1, 4 } })
  t:step(720)
  -- Below the wall there is room for 0.2 by 0.6 m more.
  local expected = (4 - 0.12) / 2.8
  t:near({ level(water, -2, -0.5), level(water, -0.3, 2) }, { expected, expected }, 0.06)
end)

test("a box floats at Archimedes' depth, and a stone sinks and sleeps", function(t)
  for _, density in ipairs { 0.05, 0.5, 1.4, 6 } do
    lab.open(t, G)
    tank(3)
    pour({ 0, 0.6 }, { size = { 3, 1.2 }, density = 2 })
    local box = lab.body({ 0, 1.55 }, { freezeRotation = true }, lab.slab(1.2, 0.6, { density = density }))
    t:step(600)
    local draught = 0.6 * density / 2
    t:near(lab.position(box).y, density < 2 and 1.2 + draught * 1.2 / 3 - draught + 0.3 or 0.3, 0.05)
    t:equal(box.sleeping, density > 2)
  end
end)

test("a light crate leaves the bottom of a tank that is being filled", function(t)
  lab.open(t, G)
  tank(3)
  local crate = lab.body({ 0.4, 0.25 }, {}, lab.slab(1, 0.5, { density = 0.4 }))
  for side = -1, 1, 2 do
    pour({ side * 1.25, 1.5 }, { rate = 50, width = 0.3, velocity = { 0, -2 }, maxParticles = 150 })
  end
  t:step(600)
  t:near(lab.position(crate).y, 3.2 / 3 + 0.05, 0.1)
end)

test("oil ends up on top of water", function(t)
  lab.open(t, G)
  tank(2)
  local oil = pour({ -0.5, 0.5 }, { size = { 1, 1 }, density = 0.5, viscosity = 0.05 })
  local water = pour({ 0.5, 0.5 }, { size = { 1, 1 }, viscosity = 0.02 })
  t:step(600)
  t:near({ level(water) / 2, level(oil) / 2 }, { 0.25, 0.75 }, 0.06)
end)

test("a thicker liquid spreads more slowly", function(t)
  local before = 0
  for _, viscosity in ipairs { 0, 0.1, 0.5, 2 } do
    lab.open(t, G)
    lab.floor()
    local blob = pour({ 0, 0.5 }, { size = { 1, 1 }, viscosity = viscosity })
    t:step(45)
    t:that(level(blob) > before * 1.1)
    before = level(blob)
  end
end)

test("liquid and bodies keep their momenta together", function(t)
  for seed = 1, 6 do
    lab.open(t, 0)
    math.randomseed(seed)
    local water, bodies = pour({ 0, 0 }, { size = { 1.5, 1.5 }, viscosity = math.random() / 4 }), {}
    for i, shape in ipairs(lab.shapes) do
      local place = lab.direction(2.1 * i) * 2
      local motion = { velocity = place * -(1 + 3 * math.random()), angularVelocity = math.random(-5, 5) }
      bodies[i] = lab.body(place, motion, lab[shape](0.8, { density = 10 ^ (3 * math.random() - 1.5) }))
    end
    local function momenta()
      local linear, angular, size = vec2(0, 0), 0, 0
      local function add(position, momentum)
        linear, angular, size = linear + momentum, angular + position:cross(momentum), size + momentum:length()
      end
      each(water, function(position, velocity) add(position, velocity * particleMass(water)) end)
      for _, body in ipairs(bodies) do
        add(body.centerOfMass, body.velocity * body.mass)
        angular = angular + body.inertia * body.angularVelocity
      end
      return linear, angular, size
    end
    local linear, angular, size = momenta()
    t:step(90)
    local linearAfter, angularAfter = momenta()
    t:near(linearAfter, linear, 1e-3 * size)
    t:near(angularAfter, angular, 0.02 * size)
  end
end)

test("nothing leaks from a spinning drum of lines, whatever is thrown about in it", function(t)
  for seed = 1, 5 do
    lab.open(t, G)
    math.randomseed(seed)
    local points = {}
    for i = 1, 3 + seed do
      points[i] = lab.direction(2 * math.pi * i / (3 + seed)) * 2
    end
    local drum = lab.body(
      { 0, 0 },
      { type = "kinematic", angularVelocity = seed - 1 },
      EdgeCollider2D { points = points, loop = true }
    )
    local water = pour({ 0, -0.3 }, { size = { 1.6, 1 }, viscosity = 0.01 })
    lab.body({ 0, 0.7 }, {}, lab.circle(0.5, { density = 5 }))
    for _ = 1, 8 do
      Physics2D.explode({ math.random() - 0.5, -1 }, 2, 10 ^ (2 * math.random()))
      t:step(20)
    end
    each(water, function(position)
      local inside = drum.gameObject:toLocal(position)
      for i, point in ipairs(points) do
        t:that((points[i % #points + 1] - point):cross(inside - point) > 0)
      end
    end)
  end
end)

local function cup(mass, ...)
  local walls = {
    BoxCollider2D { size = { 1.4, 0.1 }, offset = { 0, 0.05 } },
    BoxCollider2D { size = { 0.1, 1.5 }, offset = { -0.65, 0.75 } },
    BoxCollider2D { size = { 0.1, 1.5 }, offset = { 0.65, 0.75 } },
  }
  return lab.body({ 0, 0 }, { mass = mass }, walls, ...), pour({ 0, 0.6 }, { size = { 1.2, 1 } })
end

test("a light cup on a table holds its water still", function(t)
  for _, mass in ipairs { 0.02, 0.3, 5 } do
    lab.open(t, G)
    lab.floor()
    local body, water = cup(mass)
    t:step(360)
    t:near(lab.position(body), { 0, 0 }, 0.01)
    t:near(water.center.y, 0.6, 0.03)
    t:between(meanSpeed(water), 0, 0.02)
    t:that(body.sleeping)
  end
end)

test("a hanging bucket's joint bears the water's weight", function(t)
  lab.open(t, G)
  local body = cup(0.1, HingeJoint2D { anchor = { 0, 2 } })
  t:step(360)
  t:near(body:getComponent(HingeJoint2D).force.y, 1.3 * G, 0.03 * 1.3 * G)
end)

test("a full cup slides as one body of both masses", function(t)
  lab.open(t, G)
  lab.floor { friction = 0.2 ^ 2 / 0.6 }
  local body, water = cup(0.3)
  t:step(60)
  body.velocity = { 3, 0 }
  for i = 1, water.particleCount do
    water:setVelocity(i, 3, 0)
  end
  t:step(240)
  t:near(lab.position(body).x, 9 / (2 * 0.2 * G), 0.25)
end)

test("liquid that is put inside liquid swells instead of bursting", function(t)
  lab.open(t, G)
  lab.fixed({ 0, 0 }, outline(2, 4))
  local water = pour({ 0, 0.25 }, { size = { 2, 0.5 } })
  for _ = 1, 2 do
    pour({ 0, 0.25 }, { size = { 2, 0.5 } })
  end
  t:between(lab.peak(t, 420, function() return meanSpeed(water) end), 0, 1.5)
  t:near(level(water), 1.5, 0.2)
end)

test("it behaves the same far from the origin, and in slow motion", function(t)
  for _, case in ipairs { { 1e5, 1 }, { 0, 0.25 } } do
    lab.open(t, G)
    Time.scale = case[2]
    lab.fixed({ case[1], 0 }, outline(1.5, 3))
    local water = pour({ case[1] - 0.25, 0.75 }, { size = { 1, 1.5 } })
    t:step(300 // case[2] // 1 | 0)
    t:near(level(water), 1, 0.04)
    t:between(meanSpeed(water), 0, 0.05)
  end
end)

test("a soft body floats on it", function(t)
  lab.open(t, G)
  tank(3)
  pour({ 0, 0.5 }, { size = { 3, 1 } })
  local ball = Scene.spawn(GameObject { position = { 0, 1.6 }, SoftBody2D { mass = 0.2 } }):getComponent(SoftBody2D)
  t:step(300)
  t:between(ball.center.y, 1, 1.6)
end)

test("it emits, refills and refuses as its properties say", function(t)
  lab.open(t, 0)
  local tap = pour({ 0, 0 }, { rate = 60, velocity = { 6, 0 }, lifetime = 0.5 })
  t:step(60)
  t:near(tap.particleCount, 30, 1)
  t:equal(tap:emit { position = { 9, 9 } }, tap.particleCount)
  local pool = pour({ 0, 5 }, { size = { 2, 1 } })
  t:near(pool.center, { 0, 5 })
  pool.radius = 0.1
  t:equal(pool.particleCount, 50)
  t:raises(function() pool.size = { 1000, 1000 } end, "more than 1,000,000 particles")
  t:raises(function() pool.viscosity = -1 end, "viscosity")
  t:equal({ pool.size, pool.particleCount }, { vec2(2, 1), 50 })
  pool.gameObject.position = { 3, 5 }
  t:near(pool.center, { 3, 5 })
end)

local function countBelow(fluid, height)
  local count = 0
  each(fluid, function(position) count = count + (position.y < height and 1 or 0) end)
  return count
end

test("a wading character and a press push none through a floor of lines", function(t)
  for _, shape in ipairs { "box", "capsule" } do
    lab.open(t, G)
    local wader = lab.fixed({ -2, 1 }, CharacterController2D {}, lab[shape](2)):getComponent(CharacterController2D)
    lab.fixed({ 0, 0 }, outline(8, 30))
    local water = pour({ 1.5, 0.3 }, { size = { 5, 0.6 } })
    for tick = 0, 299 do
      wader:walk(tick // 60 % 2 == 0 and 3 or -3)
      t:step()
    end
    local press = lab.body({ -2.5, 1.5 }, { type = "kinematic", velocity = { 0, -1 } }, lab.slab(2, 1))
    t:stepUntil(function() return lab.position(press).y < 0.45 end)
    t:equal(countBelow(water, 0), 0, shape)
  end
end)

test("what starts in a rock, or is covered by a fill, joins the rest", function(t)
  lab.open(t, G)
  lab.fixed({ 0, 0 }, outline(4, 10))
  lab.fixed({ -1, 0.3 }, lab.slab(1, 0.6))
  local terrain = lab.fixed({ 0, 0 }, Terrain2D {}):getComponent(Terrain2D)
  local water = pour({ 0, 0.5 }, { size = { 4, 1 } })
  t:step(30)
  terrain:fill { { 0.5, -1 }, { 1.5, -1 }, { 1.5, 0.6 }, { 0.5, 0.6 } }
  t:step(400)
  t:equal(water.particleCount, 400)
  t:equal(countBelow(water, 0), 0)
  each(water, function(position) t:equal(Physics2D.overlapPoint(position), {}) end)
  t:near(level(water, -0.4, 0.4), 1.3, 0.08)
end)
