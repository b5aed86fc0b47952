-- Ropes, cloth and particles in 3D against what mechanics says.
local lab = require "lab"
local G, X, Y, Z = lab.G, lab.X, lab.Y, lab.Z

local function spawn(options) return Scene.spawn(GameObject3D(options)):getComponent(VerletBody3D) end

local function positions(verlet)
  local list = {}
  for i = 1, verlet.particleCount do
    list[i] = vec3(verlet:getPosition(i))
  end
  return list
end

local function meanVelocity(verlet)
  local sum = lab.ZERO
  for i = 1, verlet.particleCount do
    sum = sum + vec3(verlet:getVelocity(i))
  end
  return sum / verlet.particleCount
end

local function launch(verlet, velocity)
  for i = 1, verlet.particleCount do
    verlet:setVelocity(i, velocity)
  end
end

for _, case in ipairs { { 5, 25, 1 }, { 5, 25, 50 }, { 2, 10, 20 }, { 10, 50, 15 }, { 8, 16, 500 } } do
  local length, segments, mass = table.unpack(case)
  test(("a %d m rope of %d segments holds %d kg with under 1%% stretch"):format(length, segments, mass), function(t)
    lab.begin(t)
    local _, load = lab.body { position = -Y * length, Rigidbody3D { mass = mass } }
    local rope = spawn { Rope3D { length = length, segments = segments, connected = load } }
    for _ = 1, 180 do
      t:step()
      t:near(load.position, -Y * length, 0.01 * length)
    end
    t:near(rope.tension / ((mass + rope.mass) * G), 1, 0.05)
  end)
end

test("a weight on a rope swings with a pendulum's period, and gains no energy", function(t)
  for _, angle in ipairs { 0.1, 1.5 } do
    lab.begin(t)
    local along = vec3(0.6, 0, 0.8)
    local rb, load =
      lab.body { position = (along * math.sin(angle) - Y * math.cos(angle)) * 4, Rigidbody3D { mass = 50 } }
    spawn { Rope3D { connected = load, mass = 0.2, damping = 0 } }
    local start = lab.energy { rb }
    local period = lab.period(t, 900, function()
      t:between((lab.energy { rb } - start) / (50 * G * 4), -0.04, 0.002)
      return load.position:dot(along)
    end)
    local exact = 2 * math.pi * math.sqrt(4 / G) * (1 + angle ^ 2 / 16 + 11 * angle ^ 4 / 3072)
    t:near(period / exact, 1, 0.02)
  end
end)

test("over a frictionless bar, a heavy weight lifts a light one as Atwood says", function(t)
  lab.begin(t)
  local via = {}
  for i = 0, 8 do
    via[i + 1] = vec3(0.5 - 0.5 * math.cos(math.pi * i / 8), 3 + 0.5 * math.sin(math.pi * i / 8), 0)
  end
  Scene.spawn(
    GameObject3D { rotation = { math.pi / 2, 0, 0 }, CylinderCollider3D { radius = 0.44, height = 4, friction = 0 } }
  )
  local _, lifted = lab.body { position = { 0.5, -3, 0 }, Rigidbody3D { mass = 1 } }
  local rb = lab.body {
    position = { -0.5, -3, 0 },
    Rigidbody3D { mass = 2 },
    Rope3D { connected = lifted, via = via, segments = 50, mass = 0.05, damping = 0 },
  }
  t:step(60)
  t:near(-rb.velocity.y, G / 3, 0.05 * G / 3)
end)

test("a rope does not pass through a bar that is thinner than its segments", function(t)
  for _, speed in ipairs { 5, 30 } do
    for _, x in ipairs { 0, 0.03, -0.37 } do
      lab.begin(t)
      Scene.spawn(GameObject3D {
        position = X * x,
        rotation = { math.pi / 2, 0, 0 },
        CapsuleCollider3D { radius = 0.01, height = 20 },
      })
      local rope = spawn { position = { -2.5, 1, 0 }, Rope3D { radius = 0.02, pinned = false, direction = X } }
      launch(rope, -Y * speed)
      t:step(math.ceil(60 * 3 / speed))
      t:that(rope:cut({ x, 0, -9 }, { x, 0, 9 }, { x, 9, 0 }) > 0, ("a link above the bar at %g"):format(x))
    end
  end
end)

test("a particle and a rigid body share their momentum, whichever of them moves", function(t)
  for _, speeds in ipairs { { 4, 0 }, { 0, -4 } } do
    lab.begin(t, 0)
    local particle = spawn { VerletBody3D { points = { -Z }, particleMass = 1, damping = 0 } }
    local rb = lab.body { Rigidbody3D { mass = 3, velocity = Z * speeds[2] }, BoxCollider3D {} }
    particle:setVelocity(1, Z * speeds[1])
    t:step(30)
    t:near(rb.velocity * 3 + meanVelocity(particle), Z * (speeds[1] + 3 * speeds[2]), 0.01)
    t:near(rb.velocity, meanVelocity(particle), 0.15)
  end
end)

test("a rope tows a free body, and is slowed by it", function(t)
  lab.begin(t, 0)
  local rb, barge = lab.body { position = Z * 2, Rigidbody3D { mass = 3 } }
  local rope = spawn { Rope3D { connected = barge, pinned = false, damping = 0 } }
  launch(rope, -Z * 2)
  t:step(30)
  t:that(rb.velocity.z < -0.4)
  t:near(meanVelocity(rope) + rb.velocity * 3, -Z * 2, 0.1)
end)

test("cloth bears itself, and tears when pulled only if it has a breakForce", function(t)
  for _, force in ipairs { 30, false } do
    lab.begin(t)
    local cloth = spawn { Cloth3D { columns = 6, rows = 6, breakForce = force or nil } }
    t:step(30)
    t:equal(cloth.linkCount, 60)
    for _ = 1, 30 do
      cloth:drag(33, 0, -6, 2)
      t:step()
    end
    t:equal(cloth.linkCount < 60, force ~= false)
  end
end)

test("a hammock catches a ball and holds it at rest", function(t)
  lab.begin(t)
  spawn {
    rotation = { -math.pi / 2, 0, 0 },
    Cloth3D {
      size = { 3, 3 },
      pinned = "none",
      pins = { { -1.45, -1.45, 0 }, { -1.45, 1.45, 0 }, { 1.45, -1.45, 0 }, { 1.45, 1.45, 0 } },
      damping = 1,
    },
  }
  local rb, ball = lab.body { position = { 0.1, 1.5, 0 }, Rigidbody3D { mass = 5 }, SphereCollider3D { radius = 0.4 } }
  for _ = 1, 600 do
    t:step()
    t:between(ball.position.y, -1.2, 1.5)
  end
  t:near(rb.velocity, lab.ZERO, 0.1)
end)

test("cloth drapes over every kind of collider without entering it", function(t)
  for _, collider in ipairs {
    BoxCollider3D {},
    SphereCollider3D {},
    CapsuleCollider3D { radius = 0.4, height = 1 },
    CylinderCollider3D { height = 1 },
    lab.grid(3, 0.3),
  } do
    lab.begin(t)
    Scene.spawn(GameObject3D { collider })
    local cloth = spawn { position = Y, rotation = { -math.pi / 2, 0, 0 }, Cloth3D { pinned = "none", damping = 1 } }
    t:step(150)
    local highest = -math.huge
    for _, point in ipairs(positions(cloth)) do
      t:equal(#Physics3D.overlapSphere(point, 0.03), 0)
      highest = math.max(highest, point.y)
    end
    t:between(highest, 0, 0.6)
  end
end)

test("particles that are poured into a box of thin walls stay in it, pile up and come to rest", function(t)
  lab.begin(t)
  for _, turn in ipairs {
    { 0, 0, 0 },
    { math.pi / 2, 0, 0 },
    { -math.pi / 2, 0, 0 },
    { 0, 0, math.pi / 2 },
    { 0, 0, -math.pi / 2 },
  } do
    local rotation = quat.euler(table.unpack(turn))
    Scene.spawn(GameObject3D { position = rotation * -Y * 0.4, rotation = rotation, lab.grid(2, 2) })
  end
  local sand = spawn {
    position = Y,
    Particles3D { rate = 400, velocity = -Y * 20, width = 0.4, spread = 0.2, maxParticles = 400 },
  }
  t:step(300)
  t:equal(sand.particleCount, 400)
  local speed = 0
  for i, point in ipairs(positions(sand)) do
    t:between(math.max(math.abs(point.x), math.abs(point.z), -point.y), 0, 0.36)
    speed = speed + vec3(sand:getVelocity(i)):length() / 400
  end
  t:between(speed, 0, 0.03, "mean speed")
  -- 400 balls of 10 cm need a layer of about half a metre.
  t:between(sand.center.y, -0.2, 0.05)
end)

test("an explosion throws particles away from itself", function(t)
  lab.begin(t, 0)
  local cloud = spawn { VerletBody3D { points = { X, -Z, Y * 9 } } }
  Physics3D.explode(lab.ZERO, 3, 5)
  t:near(vec3(cloud:getVelocity(1)):normalized(), X, 1e-9)
  t:near(vec3(cloud:getVelocity(2)):normalized(), -Z, 1e-9)
  t:equal(vec3(cloud:getVelocity(3)), lab.ZERO)
end)

test("a rope lets go of a destroyed object, and a 2D object cannot hold it", function(t)
  lab.begin(t)
  local _, load = lab.body { position = X * 2, Rigidbody3D { gravityScale = 0, type = "kinematic" } }
  local rope = spawn { Rope3D { connected = load, damping = 3 } }
  local flat = Scene.spawn(GameObject {})
  t:raises(function() rope:attach(1, flat) end, "3D")
  t:raises(function() rope.connected = flat end, "3D")
  load:destroy()
  t:step(400)
  t:near(vec3(rope:getPosition(rope.particleCount)), -Y * 2, 0.05)
end)

test("a reset puts a rope, a cloth and a described body back as they began", function(t)
  lab.begin(t)
  for _, description in ipairs {
    Rope3D { direction = X },
    Cloth3D { pinned = "none" },
    VerletBody3D { points = { X, Z } },
  } do
    local verlet = spawn { description }
    local first = positions(verlet)
    t:step(20)
    verlet.gameObject:reset()
    t:near(positions(verlet), first)
  end
end)

test("a list of points can be emptied, unless a collider needs it", function(t)
  lab.begin(t)
  local verlet = spawn { VerletBody3D { points = { X }, pins = { X } } }
  verlet.pins = {}
  t:equal(#verlet.pins, 0)
  t:step(60)
  t:near(verlet.center.y, -G / 2, 0.5)
  t:raises(function() return ConvexCollider3D { points = {} } end, "points cannot be empty")
end)

test("cloth that is pinned to a light body, or runs through it, does not fling it", function(t)
  for _, case in ipairs { { 0.1, { 1.15, 1, 0 } }, { 0.03, { 1.15, 1, 0 } }, { 1, { 4, 0, 0 } }, { 1, { 0, 0, 0 } } } do
    lab.begin(t, 0)
    local rb = lab.body {
      Rigidbody3D { mass = case[1], velocity = -Z * 3, angularVelocity = Y / 2 },
      CylinderCollider3D { radius = 0.1, height = 4 },
      GameObject3D { position = case[2], Cloth3D { pinned = "left", columns = 10, rows = 10 } },
    }
    for _ = 1, 90 do
      t:step()
      t:between(rb.velocity:length(), 0, 4)
    end
  end
end)
