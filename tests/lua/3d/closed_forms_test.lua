-- Single bodies against the textbook.
local lab = require "lab"
local G, X, Y, ZERO = lab.G, lab.X, lab.Y, lab.ZERO

local function sorted(v)
  local list = { v:unpack() }
  table.sort(list)
  return list
end

test("mass and inertia follow from the shape", function(t)
  lab.begin(t)
  local function check(collider, mass, moments)
    local rb = lab.body { rotation = { 1, 2, 3 }, Rigidbody3D {}, collider }
    t:near(rb.mass, mass, 1e-9)
    t:near(sorted(rb.inertia), sorted(moments * mass), 1e-9)
  end
  check(BoxCollider3D { size = { 1, 2, 3 }, density = 2 }, 12, vec3(13, 10, 5) / 12)
  check(SphereCollider3D { radius = 2 }, 32 / 3 * math.pi, vec3(1.6, 1.6, 1.6))
  check(CylinderCollider3D { radius = 2, height = 3 }, 12 * math.pi, vec3(21 / 12, 2, 21 / 12))
  -- A cylinder of 2 kg·π and two hemispheres of 4/3 kg·π together.
  local across = (2 * (3 + 4) / 12 + 4 / 3 * (2 / 5 + 1 + 3 / 4)) / (10 / 3)
  check(CapsuleCollider3D { radius = 1, height = 4 }, 10 / 3 * math.pi, vec3(across, (1 + 8 / 15) / (10 / 3), across))
  local octahedron = { X, -X, Y, -Y, lab.Z, -lab.Z, ZERO }
  check(ConvexCollider3D { points = octahedron }, 4 / 3, vec3(0.2, 0.2, 0.2))
end)

test("child colliders add up by the parallel axis theorem", function(t)
  lab.begin(t)
  local rb = lab.body {
    Rigidbody3D {},
    BoxCollider3D {},
    GameObject3D { position = { 4, 0, 0 }, BoxCollider3D { density = 3 } },
  }
  t:near(rb.centerOfMass, vec3(3, 0, 0), 1e-9)
  t:near(sorted(rb.inertia), { 4 / 6, 4 / 6 + 12, 4 / 6 + 12 }, 1e-9)
end)

test("a box that tumbles about its middle axis keeps its energy and angular momentum", function(t)
  for _, rate in ipairs { 30, 60, 240 } do
    lab.begin(t, 0, rate)
    local rb, box = lab.body { Rigidbody3D { angularVelocity = { 0.05, 12, 0 } }, BoxCollider3D { size = { 1, 2, 4 } } }
    local energy, momentum, lowest = lab.energy { rb }, lab.spinMomentum(rb), 1
    for _ = 1, 30 * rate do
      t:step()
      lowest = math.min(lowest, box.up.y)
    end
    t:near(lab.energy { rb } / energy, 1, 1e-6)
    t:near(lab.spinMomentum(rb):distance(momentum) / momentum:length(), 0, 1e-4)
    t:that(lowest < -0.99, "it flips over")
  end
end)

test("a free disc wobbles at |L| over its transverse moment", function(t)
  lab.begin(t, 0)
  local rb, disc =
    lab.body { Rigidbody3D { angularVelocity = { 1, 5, 0 } }, CylinderCollider3D { radius = 1, height = 0.2 } }
  local expected = 2 * math.pi * sorted(rb.inertia)[1] / lab.spinMomentum(rb):length()
  t:near(lab.period(t, 600, function() return disc.up.z end) / expected, 1, 1e-3)
end)

test("a gyroscope precesses at m g r over its spin's momentum", function(t)
  lab.begin(t)
  local spin, arm, radius = 100, 0.3, 0.5
  local rate = G * arm / (radius * radius / 2 * spin)
  local rb, wheel = lab.body {
    position = { arm, 0, 0 },
    rotation = { 0, 0, math.pi / 2 },
    Rigidbody3D { angularVelocity = { spin, rate, 0 }, velocity = { 0, 0, -rate * arm } },
    CylinderCollider3D { radius = radius, height = 0.1 },
    BallJoint3D { anchor = { 0, arm, 0 } },
  }
  t:step(300)
  t:near(math.atan(-wheel.position.z, wheel.position.x) / (5 * rate), 1, 0.02)
  t:near(wheel.position.y, 0, 0.02)
  t:near(rb.angularVelocity:length() / spin, 1, 0.01)
end)

test("a ball and a cylinder roll down a slope at 5/7 and 2/3 of a slider's acceleration", function(t)
  for share, collider in pairs { [5 / 7] = SphereCollider3D {}, [2 / 3] = CylinderCollider3D {} } do
    lab.begin(t)
    Physics3D.gravity = quat.angleAxis(0.3, lab.Z) * Physics3D.gravity
    lab.floor()
    local rb = lab.body { position = { 0, 0.5, 0 }, rotation = { math.pi / 2, 0, 0 }, Rigidbody3D {}, collider }
    t:step(120)
    t:near(rb.velocity.x / (2 * share * G * math.sin(0.3)), 1, 0.005)
    t:near(rb.angularVelocity.z * -0.5 / rb.velocity.x, 1, 0.005)
  end
end)

test("friction stops a box in the same distance in every direction", function(t)
  for step = 0, 11 do
    lab.begin(t)
    lab.floor { friction = 0.5 }
    local heading = quat.angleAxis(step * 0.53, Y) * X
    local _, box = lab.body {
      position = { 0, 0.25, 0 },
      Rigidbody3D { velocity = heading * 6 },
      BoxCollider3D { size = { 1, 0.5, 1 }, friction = 0.5 },
    }
    t:step(120)
    t:near(box.position, heading * 3.6 + Y * 0.25, 0.03)
  end
end)

test("a box stays on a slope until it is steeper than the angle of friction", function(t)
  for _, angle in ipairs { 0.44, 0.49 } do
    lab.begin(t)
    Physics3D.gravity = quat.angleAxis(angle, vec3(1, 0, 2)) * Physics3D.gravity
    lab.floor { friction = 0.5 }
    local rb =
      lab.body { position = { 0, 0.25, 0 }, Rigidbody3D {}, BoxCollider3D { size = { 1, 0.5, 1 }, friction = 0.5 } }
    t:step(180)
    t:near(rb.velocity:length(), math.max(0, 3 * G * (math.sin(angle) - 0.5 * math.cos(angle))), 0.02)
  end
end)

test("an elastic ball keeps its height", function(t)
  for _, rate in ipairs { 30, 60, 144 } do
    lab.begin(t, G, rate)
    lab.floor()
    local rb = lab.body { position = { 0, 5, 0 }, Rigidbody3D {}, SphereCollider3D { restitution = 1 } }
    local energy = lab.energy { rb }
    t:step(60 * rate)
    t:near(lab.energy { rb } / energy, 1, 0.005)
  end
end)

test("equal elastic balls trade their velocities, however fast they are", function(t)
  for _, speed in ipairs { 1, 30, 1000 } do
    lab.begin(t, 0)
    local ball = SphereCollider3D { radius = 0.1, restitution = 1 }
    local a = lab.body { position = { -0.7, 0, 0 }, Rigidbody3D { velocity = X * speed }, ball }
    local b = lab.body { Rigidbody3D {}, ball }
    t:step(60)
    t:near({ a.velocity / speed, b.velocity / speed }, { ZERO, X }, 1e-3)
  end
end)

test("frozen axes hold", function(t)
  lab.begin(t)
  lab.floor()
  local rb, box = lab.body {
    position = { 0, 2, 0 },
    rotation = { 0, 0, 0.5 },
    Rigidbody3D { freezeRotation = { "x", "y" }, freezePosition = { "z" } },
    BoxCollider3D {},
  }
  rb:addForceAt({ 1, 0, 2 }, { 1, 3, 1 }, "impulse")
  t:step(240)
  t:near({ box.position.z, box.forward.z, box.position.y }, { 0, -1, 0.5 }, 2e-3)
end)
