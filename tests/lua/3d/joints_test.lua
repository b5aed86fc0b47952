-- Each 3D joint against its closed form.
local lab = require "lab"
local G, X, Y, Z, ZERO = lab.G, lab.X, lab.Y, lab.Z, lab.ZERO

local function jointed(position, joint, options)
  local rb, object = lab.body { position = position, Rigidbody3D(options or {}), BoxCollider3D {}, joint }
  return object:getComponent(Joint3D), object, rb
end

test("a hinge, a ball joint and a rod swing with a pendulum's period", function(t)
  local start = quat.angleAxis(0.05, Z) * vec3(0, -2, 0)
  local physical = 2 * math.pi * math.sqrt((4 + 1 / 6) / (G * 2))
  local cases = {
    { HingeJoint3D { anchor = -start }, physical },
    { BallJoint3D { anchor = -start }, physical },
    { DistanceJoint3D {}, 2 * math.pi * math.sqrt(2 / G) },
  }
  for _, case in ipairs(cases) do
    lab.begin(t)
    local _, bob = jointed(start, case[1], { canSleep = false })
    t:near(lab.period(t, 900, function() return bob.position.x end) / case[2], 1, 2e-3)
  end
end)

test("a pendulum keeps its energy for a minute", function(t)
  for _, joint in ipairs { HingeJoint3D, BallJoint3D } do
    lab.begin(t)
    local _, _, rb = jointed({ 2, 0, 0 }, joint { anchor = { -2, 0, 0 } })
    t:step(3600)
    t:near(lab.energy { rb } / (2 * G), 0, 0.02)
  end
end)

test("a conical pendulum keeps its angle, and its joint bears the tension", function(t)
  lab.begin(t)
  local radius, drop = 1.2, 1.6
  local joint, bob = jointed({ radius, -drop, 0 }, DistanceJoint3D {}, { velocity = Z * radius * math.sqrt(G / drop) })
  t:step(600)
  t:near(bob.position.y, -drop, 0.01)
  t:near(joint.force:length(), G * 2 / drop, 0.1)
end)

test("a motor gives its torque until it reaches its speed", function(t)
  lab.begin(t, 0)
  local axis = vec3(1, 2, 2) / 3
  local joint, _, rb = jointed(ZERO, HingeJoint3D { axis = axis, motorSpeed = 9, maxMotorTorque = 1 })
  t:step(60)
  t:near(rb.angularVelocity, axis * 6, 1e-3)
  t:step(120)
  t:near(rb.angularVelocity, axis * 9, 1e-3)
  t:near(joint.angle, 6.75 + 13.5, 0.05)
end)

test("a limit is stronger than any motor", function(t)
  for _, strength in ipairs { 10, 1e4, 1e9 } do
    lab.begin(t)
    local hinge = jointed(ZERO, HingeJoint3D { limits = { -1, 4 }, motorSpeed = 20, maxMotorTorque = strength })
    local slider = jointed(Z * 5, SliderJoint3D { limits = { -1, 2 }, motorSpeed = -20, maxMotorForce = strength })
    t:step(120)
    t:near({ hinge.angle, slider.translation }, { 4, -1 }, 1e-3)
  end
end)

test("a weight on a long arm rests on a hinge's limit, and sleeps", function(t)
  for _, arm in ipairs { 0.5, 3, 10 } do
    lab.begin(t)
    local joint, _, rb = jointed(X * arm, HingeJoint3D { anchor = -X * arm, limits = { -0.4, 1 } })
    t:stepUntil(function() return rb.sleeping end, 240)
    t:near(joint.angle, -0.4, 5e-3)
    t:near(joint.torque.z, G * arm * math.cos(0.4), 0.02 * G * arm)
  end
end)

test("a slider lets a body fall along its axis alone", function(t)
  lab.begin(t)
  local axis = vec3(2, -1, 2) / 3
  local joint, box = jointed(ZERO, SliderJoint3D { axis = axis }, { angularVelocity = { 1, 2, 3 } })
  t:step(60)
  t:near(box.position, axis * joint.translation, 1e-3)
  t:near(joint.translation, G / 6, 0.01)
  t:near(box.rotation:angleTo(quat.identity), 0, 1e-3)
end)

test("springs have the frequency that they are given", function(t)
  local cases = {
    { SpringJoint3D { frequency = 1.5, damping = 0, connectedAnchor = -X * 3 }, { velocity = X }, "position" },
    { SliderJoint3D { frequency = 1.5, damping = 0 }, { velocity = X }, "position" },
    { WheelJoint3D { frequency = 1.5, damping = 0, axis = X, axle = Z }, { velocity = X }, "position" },
    { HingeJoint3D { frequency = 1.5, damping = 0 }, { angularVelocity = Z }, "up" },
    { BallJoint3D { frequency = 1.5, damping = 0 }, { angularVelocity = Z }, "up" },
  }
  for _, case in ipairs(cases) do
    lab.begin(t, 0)
    local _, box, rb = jointed(ZERO, case[1], case[2])
    local energy = lab.energy { rb }
    t:near(lab.period(t, 400, function() return box[case[3]].x end), 1 / 1.5, 2e-3)
    t:near(lab.energy { rb } / energy, 1, 0.02, "after ten periods")
  end
end)

test("a ball joint's spring turns its body to the target", function(t)
  lab.begin(t, 0)
  local target = quat.euler(0.4, 2, -0.7)
  local _, box = jointed(ZERO, BallJoint3D { frequency = 2, target = target, axis = { 1, 1, 0 } })
  t:step(180)
  t:near(box.rotation:angleTo(target), 0, 0.01)
end)

test("a ball joint keeps within its cone and its twist", function(t)
  lab.begin(t, 0)
  local _, box, rb = jointed(ZERO, BallJoint3D { coneLimit = 0.5, twistLimits = { -0.2, 0.3 } })
  for _ = 1, 120 do
    rb:addTorque(box.up * 2 + X * 3)
    t:step()
  end
  local _, y, _, w = box.rotation:unpack()
  t:near({ math.acos(box.up.y), 2 * math.atan(y / w) }, { 0.5, 0.3 }, 0.01)
end)

test("a fixed joint bears a cantilever's weight and moment, and breaks above its limit", function(t)
  lab.begin(t)
  local joint, box = jointed(X * 2, FixedJoint3D { anchor = -X * 2, breakForce = 1.5 * G })
  t:step(20)
  t:near({ joint.force, joint.torque }, { Y * G, Z * 2 * G }, 0.05)
  t:near(box.position, X * 2, 2e-3)
  box:getComponent(Rigidbody3D).mass = 2
  t:step(20)
  t:that(not joint.valid and box.position.y < -0.1)
end)

test("a slack joint lets its body fall to its length", function(t)
  lab.begin(t)
  local _, box = jointed(-Y, DistanceJoint3D { slack = true, length = 3 })
  t:step(30)
  t:near(box.position.y, -1 - G / 8, 0.02)
  t:step(90)
  t:near(box.position.y, -3, 2e-3)
end)

test("a target joint brings its body there, with no more than its force", function(t)
  lab.begin(t, 0)
  local _, box, rb = jointed(ZERO, TargetJoint3D { target = { 30, 40, 0 }, maxForce = 5 })
  t:step(60)
  t:near(rb.velocity, vec3(3, 4, 0), 0.01)
  local _, free = jointed(Z * 9, TargetJoint3D { target = { 1, 2, 9 } })
  t:step(60)
  t:near(free.position, vec3(1, 2, 9), 1e-3)
  t:that(box.position.x > 5)
end)

test("a steered car drives round the circle of its geometry", function(t)
  lab.begin(t)
  lab.floor { friction = 1 }
  local rb, car =
    lab.body { position = { 0, 0.6, 0 }, Rigidbody3D { mass = 100 }, BoxCollider3D { size = { 1, 0.3, 2 } } }
  for i = 0, 3 do
    local x, z = (i % 2 - 0.5) * 1.4, i < 2 and -1 or 1
    lab.body {
      position = { x, 0.4, z },
      Rigidbody3D { mass = 10 },
      SphereCollider3D { radius = 0.4, friction = 1 },
      WheelJoint3D {
        connected = car,
        frequency = 8,
        steering = z < 0 and math.atan(2 / (8 + x)) or 0,
        motorSpeed = -5,
        maxMotorTorque = i == 3 and 100 or 0,
      },
    }
  end
  t:step(240)
  t:near(rb.velocity:length() / rb.angularVelocity.y, math.sqrt(64 + 1), 0.2)
end)

test("a chain swings a load of up to 1000 links without stretching or gaining energy", function(t)
  for _, load in ipairs { 1, 100, 1000 } do
    lab.begin(t)
    local bodies, last = {}, nil
    for i = 1, 20 do
      bodies[i], last = lab.body {
        position = { i * 0.5 - 0.25, 0, 0 },
        Rigidbody3D { mass = i == 20 and load or 1, velocity = Z * i * 0.2 },
        BoxCollider3D { size = { 0.5, 0.1, 0.1 }, ignore = { "default" } },
        BallJoint3D { connected = last, anchor = { -0.25, 0, 0 } },
      }
    end
    local energy, scale, reach, most = lab.energy(bodies), G * (load * 9.75 + 95), 0, -math.huge
    for _ = 1, 600 do
      t:step()
      reach, most = math.max(reach, last.position:length()), math.max(most, lab.energy(bodies))
    end
    t:between(reach / 9.75, 0.999, 1.01, "its length")
    t:between((most - energy) / scale, -0.01, 0.01, "its most energy")
    t:between((lab.energy(bodies) - energy) / scale, -0.1, 0.01, "its last energy")
  end
end)

test("a wheel turns to its steering angle at 6 rad/s, and reports that speed", function(t)
  lab.begin(t, 0)
  local rb, wheel = lab.body { Rigidbody3D {}, SphereCollider3D {}, WheelJoint3D { steering = 0.5 } }
  t:step(3)
  t:near(rb.angularVelocity, Y * 6, 0.01)
  t:near(wheel.rotation:angleTo(quat.angleAxis(0.3, Y)), 0, 0.002)
  t:step(10)
  t:near(rb.angularVelocity, lab.ZERO, 0.01)
  t:near(wheel.rotation:angleTo(quat.angleAxis(0.5, Y)), 0, 0.002)
end)

test("a limb that dangles from a resting body comes to sleep, and a pendulum swings on", function(t)
  for limit, sleeps in pairs { [1] = true, [false] = false } do
    lab.begin(t)
    lab.floor()
    local _, stand = lab.body { position = Y, Rigidbody3D { mass = 1000 }, BoxCollider3D { size = { 2, 2, 2 } } }
    lab.body { position = Y * 2.5, Rigidbody3D {}, BoxCollider3D {} }
    lab.body {
      position = { 1.5, 1, 0 },
      Rigidbody3D { velocity = Z * 0.5 },
      SphereCollider3D { radius = 0.2 },
      BallJoint3D { connected = stand, anchor = Y * 0.8, coneLimit = limit or nil },
    }
    t:step(600)
    t:equal(lab.allAsleep(), sleeps)
  end
end)

test("a hinge with limits does not lose count of its turns, however hard its bodies are spun", function(t)
  local function spin() return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * 1500 end
  for _ = 1, 30 do
    lab.begin(t, 0)
    local arm = BoxCollider3D { size = { 0.4, 0.1, 0.1 } }
    local _, upper = lab.body { Rigidbody3D { angularVelocity = spin(), angularDamping = 10 }, arm }
    local lower = lab.body {
      position = X * 0.4,
      Rigidbody3D { angularVelocity = spin(), angularDamping = 10 },
      arm,
      HingeJoint3D { connected = upper, anchor = -X * 0.2, limits = { -1, 1.5 } },
    }
    for _ = 1, 20 do
      t:step()
      t:between(lower:getComponent(HingeJoint3D).angle, -1.3, 1.8)
    end
  end
end)

-- A ball joint with no limit has a kernel of its own. One whose cone is never reached goes through the general one.
local function randomChain(t, seed, cone)
  local function scatter() return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) end
  lab.begin(t)
  math.randomseed(seed)
  local joints, links, position = {}, {}, ZERO
  for i = 1, 6 do
    local step = scatter():normalized()
    position = position + step
    local _, link = lab.body {
      position = position,
      Rigidbody3D { angularVelocity = scatter(), freezeRotation = i == seed and { "y" } or nil },
      BoxCollider3D { size = scatter() / 2 + vec3(0.5, 0.5, 0.5), ignore = { "default" } },
      BallJoint3D { connected = links[i - 1], anchor = -step / 2, coneLimit = cone },
    }
    links[i], joints[i] = link, link:getComponent(BallJoint3D)
  end
  return joints, links[6]
end

test("a chain of plain ball joints swings as one with limits that it never reaches", function(t)
  for seed = 1, 12 do
    local results = {}
    for i, cone in ipairs { false, 3.14 } do
      local joints, last = randomChain(t, seed, cone or nil)
      t:step(20)
      results[i] = { last.position, last.rotation * X, joints[1].force / 100 }
    end
    t:near(results[1], results[2], 1e-3)
  end
end)

test("a ball joint bears its load as it gains and loses a limit", function(t)
  lab.begin(t)
  local joint, bob = jointed({ 0, -2, 0 }, BallJoint3D { anchor = { 0, 2, 0 } }, { canSleep = false })
  t:step(30)
  for _, cone in ipairs { 1, false, 1, false } do
    joint.coneLimit = cone or nil
    t:step()
    t:near(bob.position, vec3(0, -2, 0), 1e-3)
    t:near(joint.force, Y * G, 0.01)
    t:near(joint.torque, ZERO, 1e-6)
  end
end)
