-- Impacts in 3D add no energy, and lose no body, however thin, fast or elastic the bodies are.
local lab = require "lab"
local X, Y, Z = lab.X, lab.Y, lab.Z

local function randomVector() return vec3(math.random(), math.random(), math.random()) * 2 - vec3(1, 1, 1) end
local function randomTurn() return quat.angleAxis(6 * math.random(), randomVector()) end
local function elasticBall(radius) return SphereCollider3D { radius = radius, restitution = 1, friction = 0 } end

test("a glancing elastic hit keeps the energy, whenever in the tick it comes", function(t)
  for _, speed in ipairs { 3, 20, 300 } do
    for phase = 0, 9 do
      lab.begin(t, 0)
      local bodies = {
        lab.body {
          position = { -1 - phase * speed / 600, 0.3, 0.1 },
          Rigidbody3D { velocity = X * speed },
          elasticBall(0.2),
        },
        (lab.body { Rigidbody3D {}, elasticBall(0.2) }),
      }
      local start = lab.energy(bodies)
      t:step(30)
      t:near(lab.energy(bodies) / start, 1, 1e-4)
      t:near(bodies[2].velocity:length() / speed, math.sqrt(1 - 0.1 / 0.16), 0.01)
    end
  end
end)

test("elastic balls, boxes and rods in a room keep their energy, and stay in it", function(t)
  for _, size in ipairs { false, vec3(0.4, 0.4, 0.4), vec3(1.2, 0.03, 0.03), vec3(0.4, 0.015, 0.4) } do
    lab.begin(t, 0)
    Physics3D.bounds = { min = { -2, -2, -2 }, max = { 2, 2, 2 } }
    local bodies = {}
    for i = 0, 7 do
      bodies[i + 1] = lab.body {
        position = vec3(i % 2, i // 2 % 2, i // 4) * 2 - vec3(1, 1, 1),
        rotation = randomTurn(),
        Rigidbody3D { velocity = randomVector():normalized() * 8 },
        size and BoxCollider3D { size = size, restitution = 1, friction = 0 } or elasticBall(0.2),
      }
    end
    local start = lab.energy(bodies)
    t:step(240)
    t:near(lab.energy(bodies) / start, 1, 0.02)
    for _, rb in ipairs(bodies) do
      local x, y, z = rb:getPosition()
      t:between(math.max(math.abs(x), math.abs(y), math.abs(z)), 0, 2)
    end
  end
end)

test("a gas of elastic balls under gravity gains no energy", function(t)
  lab.begin(t, 10, 30)
  Physics3D.bounds = { min = { -2, 0, -2 }, max = { 2, 500, 2 } }
  local bodies = {}
  for i = 0, 47 do
    local position = vec3(i % 4 - 1.5, i // 16 + 1, i // 4 % 4 - 1.5)
    bodies[i + 1] = lab.body { position = position, Rigidbody3D { velocity = randomVector() }, elasticBall(0.4) }
  end
  local start = lab.energy(bodies)
  t:step(300)
  t:between(lab.energy(bodies) / start, 0.98, 1.003)
end)

test("a thin stick that is thrown at the floor gains no energy", function(t)
  for trial = 1, 16 do
    lab.begin(t)
    lab.floor()
    local stick = BoxCollider3D { size = { 0.2, 0.004, 0.004 }, restitution = trial % 2 / 2 }
    local rb = lab.body { position = Y, rotation = randomTurn(), Rigidbody3D { velocity = -Y * 5 }, stick }
    local start = lab.energy { rb }
    for _ = 1, 60 do
      t:step()
      t:between(lab.energy { rb } / start, 0, 1.001)
    end
  end
end)

test("plates that fall together land in their order", function(t)
  for _, case in ipairs { { 5, 0.02, 6 }, { 5, 0.02, 20 }, { 5, 0.1, 20 }, { 30, 0.005, 0 } } do
    local count, thickness, speed = table.unpack(case)
    lab.begin(t)
    lab.floor()
    local plates = {}
    for i = 1, count do
      local plate = BoxCollider3D { size = { 0.3, thickness, 0.3 } }
      plates[i] =
        lab.body { position = Y * (1.5 * i * thickness + speed / 20), Rigidbody3D { velocity = -Y * speed }, plate }
    end
    t:stepUntil(lab.allAsleep, 400)
    for i, rb in ipairs(plates) do
      t:near(rb.centerOfMass.y / thickness, i - 0.5, 0.15)
    end
  end
end)

test("a bullet drives one plate into the next, and neither through the other or the wall", function(t)
  for trial = 1, 10 do
    lab.begin(t, 0)
    local bullet = Rigidbody3D { mass = 1, velocity = X * 50 * trial }
    local order = { (lab.body { position = -X * (10 + 0.7 * trial), bullet, SphereCollider3D { radius = 0.03 } }) }
    for x = 0, 2 do
      local body = Rigidbody3D { mass = 1, type = x == 2 and "static" or "dynamic" }
      order[x + 2] = lab.body { position = X * x, body, BoxCollider3D { size = { 0.02, 2, 2 } } }
    end
    t:step(30)
    for i = 2, 4 do
      t:that(order[i].centerOfMass.x > order[i - 1].centerOfMass.x)
    end
  end
end)

test("what clears a corner by 2 mm is not touched", function(t)
  for _, collider in ipairs { SphereCollider3D { radius = 0.2 }, BoxCollider3D { size = { 0.4, 0.4, 0.4 } } } do
    for trial = 1, 60 do
      lab.begin(t, 0)
      local speed, gap = 0.5 * 60 ^ math.random(), trial % 2 == 0 and 0.002 or 0.01
      Scene.spawn(GameObject3D { BoxCollider3D {} })
      local position = vec3(-0.8 - math.random() * speed / 60, 0, 0.7 + gap)
      local rb = lab.body { position = position, Rigidbody3D { velocity = X * speed }, collider }
      t:step(math.ceil(100 / speed) + 2)
      t:near(rb.velocity / speed, X, 1e-6)
    end
  end
end)

test("a ball bounces off crates on the floor as off the floor, whatever they weigh", function(t)
  for _, case in ipairs { { 0.5, 1 }, { 1000, 1 }, { 10, 3 } } do
    local mass, crates = table.unpack(case)
    lab.begin(t)
    lab.floor()
    local ball = lab.body {
      position = { 0.1, crates + 3.5, 0.2 },
      Rigidbody3D { mass = mass },
      SphereCollider3D { restitution = 0.8 },
    }
    for i = 1, crates do
      lab.body { position = Y * (i - 0.5), Rigidbody3D {}, BoxCollider3D {} }
    end
    t:stepUntil(function() return ball.velocity.y > 0 end, 60)
    t:near((ball.centerOfMass.y + ball.velocity.y ^ 2 / 20 - crates - 0.5) / 3, 0.64, 0.02)
  end
end)

test("a ball that lands on a plank's overhang tips it", function(t)
  lab.begin(t)
  Scene.spawn(GameObject3D { position = -Y * 0.5, BoxCollider3D {} })
  local plank = lab.body { position = Y * 0.05, Rigidbody3D {}, BoxCollider3D { size = { 4, 0.1, 0.5 } } }
  lab.body { position = { 1.5, 2, 0 }, Rigidbody3D { mass = 1 }, SphereCollider3D { radius = 0.2, restitution = 0.8 } }
  t:step(40)
  t:that(plank.angularVelocity.z < -1)
end)

test("a box slides over a thousand triangles at once, and a thin capsule rolls over them", function(t)
  lab.begin(t)
  Scene.spawn(GameObject3D { lab.grid(60, 0.2) })
  local box = lab.body {
    position = { -3, 2, -3 },
    Rigidbody3D { velocity = { 5, 0, 1 } },
    BoxCollider3D { size = { 4, 4, 4 }, friction = 0 },
  }
  local capsule = lab.body {
    position = { -5.5, 0.02, 4.097 },
    rotation = { math.pi / 2, 0, 0 },
    Rigidbody3D { velocity = X * 4, angularVelocity = -Z * 200 },
    CapsuleCollider3D { radius = 0.02, height = 0.08 },
  }
  t:step(30)
  t:near(box.velocity, vec3(5, 0, 1), 0.01)
  box.gameObject:destroy()
  t:step(120)
  t:near(capsule.velocity, X * 4, 0.04)
end)

test("a step that is taken in parts reports each stay once, with the whole step's impulse", function(t)
  lab.begin(t)
  lab.floor()
  local Scales = Component { weights = {} }
  function Scales:onCollisionStay(hit) table.insert(self.weights, hit.impulse / Time.dt) end
  local box = lab.body { position = Y * 0.5, Rigidbody3D { canSleep = false }, BoxCollider3D {}, Scales {} }
  local hung = lab.body {
    position = { 3, 2, 0 },
    Rigidbody3D { canSleep = false },
    DistanceJoint3D { connectedAnchor = { 3, 3, 0 }, breakForce = 11 },
  }
  t:step(30)
  for x = 10, 12, 2 do
    Scene.spawn(GameObject3D { position = { x, 5, 0 }, BoxCollider3D { size = { 0.1, 9, 9 } } })
  end
  lab.body { position = { 11, 5, 0 }, Rigidbody3D { velocity = X * 400 }, elasticBall(0.1) }
  box:getComponent(Scales).weights = {}
  for tick = 1, 20 do
    t:step()
    t:equal(#box:getComponent(Scales).weights, tick)
    t:near(box:getComponent(Scales).weights[tick], 10, 0.5)
    t:near(box:getContacts()[1].impulse / Time.dt, 10, 1)
    t:near(hung:getComponent(Joint3D).force, Y * 10, 0.5)
  end
end)

test("a fast ball elsewhere changes nothing about a stack, a chain and a rope", function(t)
  local function play(disturbed)
    lab.begin(t)
    lab.floor()
    local things, last, _ = {}, nil, nil
    for i = 1, 6 do
      _, things[i] = lab.body { position = { i % 2 / 50, i * 1.1, 0 }, Rigidbody3D {}, BoxCollider3D {} }
      _, last = lab.body {
        position = { 5 + i, 9, 0 },
        Rigidbody3D { mass = i ^ 3 },
        SphereCollider3D { radius = 0.2 },
        BallJoint3D { connected = last, anchor = -X / 2 },
      }
    end
    _, things[7] = lab.body { position = { -5, 5, 0 }, Rigidbody3D {} }
    things[8] = last
    Scene.spawn(GameObject3D { position = { -7, 6, 0 }, Rope3D { connected = things[7] } })
    for side = -1, 1, 2 do
      Scene.spawn(GameObject3D { position = { side, 5, 50 }, BoxCollider3D { size = { 1, 9, 9 } } })
    end
    lab.body {
      position = { 0, 5, 50 },
      Rigidbody3D { velocity = X * (disturbed and 97 or 0), gravityScale = 0 },
      elasticBall(0.02),
    }
    t:step(120)
    for i, thing in ipairs(things) do
      things[i] = thing.position
    end
    return things
  end
  t:near(play(true), play(false), 1e-4)
end)

test("a moving body that a ricochet reaches is hit where it then is, and loses no time", function(t)
  lab.begin(t, 0)
  Scene.spawn(GameObject3D { position = X * 1.6, BoxCollider3D { size = { 1, 9, 9 } } })
  local shot = lab.body { Rigidbody3D { velocity = X * 300, mass = 1 }, elasticBall(0.1) }
  local plate = lab.body {
    position = { -1.15, -0.6, 0 },
    Rigidbody3D { velocity = Y * 60, mass = 1, freezeRotation = true },
    BoxCollider3D { size = { 0.1, 0.2, 1 }, friction = 0 },
  }
  t:step()
  t:near(shot.velocity, lab.ZERO, 0.01)
  t:near(plate.velocity, vec3(-300, 60, 0), 0.01)
  t:near(plate.centerOfMass, vec3(-3.15, 0.4, 0), 0.01)
end)

test("a body jumps through the joins of one-way tiles, and is not slowed", function(t)
  for trial = 1, 14 do
    lab.begin(t)
    for x = -2, 12 do
      Scene.spawn(
        GameObject3D { position = { x, 2, 0 }, BoxCollider3D { size = { 1, 0.5, 3 }, oneWay = true, friction = 0 } }
      )
    end
    local rb = lab.body {
      position = X * trial / 14,
      Rigidbody3D { velocity = { 5, 6 + trial / 5, 0 }, freezeRotation = true },
      CapsuleCollider3D { radius = 0.3, height = 1 },
    }
    t:step(100)
    t:near(rb.velocity.x, 5, 0.05)
  end
end)
