local lab = require "lab"
local G = 10

local function wheel(x, radius, hinge, ...)
  return lab.body(
    { x, 0 },
    {},
    CircleCollider2D { radius = radius, ignore = { "default" } },
    HingeJoint2D(hinge or {}),
    ...
  )
end

local function angle(body) return body:getComponent(HingeJoint2D).angle end

local function atwood(first, second, ratio, extra)
  local other = lab.body({ 2, 0 }, { mass = second }, lab.box(0.2, { isTrigger = true }))
  local rope = { connected = other.gameObject, pulley = { -2, 50 }, connectedPulley = { 2, 50 }, ratio = ratio }
  for key, value in pairs(extra or {}) do
    rope[key] = value
  end
  local own = lab.body({ -2, 0 }, { mass = first }, lab.box(0.2, { isTrigger = true }), PulleyJoint2D(rope))
  return own, other, own:getComponent(PulleyJoint2D)
end

test("Atwood's machine has the textbook's acceleration and tension", function(t)
  for _, case in ipairs { { 1, 2, 1 }, { 5, 4.9, 1 }, { 1, 100, 1 }, { 1, 3, 2 }, { 2, 3, 0.25 } } do
    local m1, m2, ratio = table.unpack(case)
    lab.open(t, G)
    local own, other, rope = atwood(m1, m2, ratio)
    t:step(60)
    local tension = G * (1 + ratio) / (1 / m1 + ratio ^ 2 / m2)
    t:near(own.velocity.y, tension / m1 - G, 0.01)
    t:near(other.velocity.y, ratio * tension / m2 - G, 0.01)
    t:near(rope.force.y, tension, 0.01 * tension)
  end
end)

test("a pulley goes slack, and catches again without gaining energy", function(t)
  lab.open(t, G)
  local own, other, rope = atwood(1, 1, 1)
  t:step()
  own.velocity = { 0, 5 }
  local energy = lab.energy(own, G) + lab.energy(other, G)
  t:step(10)
  t:equal(rope.force, vec2(0, 0))
  t:near(other.velocity.y, -G / 6, 0.01)
  t:between(lab.peak(t, 120, function() return lab.energy(own, G) + lab.energy(other, G) end), 0, energy + 0.01)
  t:near(lab.position(own).y + lab.position(other).y, 0, 0.01)
end)

test("an overloaded pulley or gear breaks", function(t)
  lab.open(t, G)
  atwood(1, 1, 1, { breakForce = 9 })
  local strong = select(3, atwood(1, 1, 1, { breakForce = 11, length = 100 }))
  local held = wheel(10, 0.5, { limits = { 0, 0 } })
  local driven = wheel(
    12,
    0.5,
    { motorSpeed = 1, maxMotorTorque = 50 },
    GearJoint2D { connected = held.gameObject, breakForce = 20 }
  )
  t:step(30)
  t:equal(Scene.getComponents(PulleyJoint2D), { strong })
  t:equal(driven:getComponent(GearJoint2D), nil)
end)

test("a gear multiplies torque by the inverse of its ratio", function(t)
  for _, ratio in ipairs { -0.25, 0.1, 3 } do
    lab.open(t, 0)
    local input = wheel(0, 0.5, { motorSpeed = 100, maxMotorTorque = 2 })
    local output = wheel(3, 1, { limits = { 0, 0 } }, GearJoint2D { connected = input.gameObject, ratio = ratio })
    t:step(60)
    t:near(output:getComponent(GearJoint2D).torque, 2 / ratio, 0.01 * math.abs(2 / ratio))
  end
end)

test("geared wheels speed up as one inertia", function(t)
  lab.open(t, 0)
  local input = wheel(0, 0.5, { motorSpeed = 1000, maxMotorTorque = 2 })
  local output = wheel(3, 1, nil, GearJoint2D { connected = input.gameObject, ratio = -0.5 })
  t:step(60)
  local speed = 2 / (input.inertia + output.inertia / 4)
  t:near({ input.angularVelocity, output.angularVelocity }, { speed, -speed / 2 }, 0.005 * speed)
end)

test("a pinion lifts a rack only if its torque exceeds the weight times the ratio", function(t)
  for _, torque in ipairs { 4.5, 5.5 } do
    lab.open(t, G)
    local pinion = wheel(0, 0.5, { motorSpeed = 1, maxMotorTorque = torque })
    local rack = lab.body(
      { 2, 0 },
      { mass = 1 },
      lab.box(0.3),
      SliderJoint2D { axis = { 0, 1 } },
      GearJoint2D { connected = pinion.gameObject, ratio = 0.5 }
    )
    t:step(120)
    t:near(rack:getComponent(SliderJoint2D).translation, angle(pinion) / 2, 1e-3)
    t:equal(rack.velocity.y > 0, torque > 5)
  end
end)

test("a train of 20 gears keeps its phase for an hour", function(t)
  lab.open(t, G, 15)
  local gears, ratios = { wheel(0, 0.5, { motorSpeed = 3, maxMotorTorque = 500 }) }, { 1 }
  for i = 2, 20 do
    local ratio = ({ -1.5, -1 / 1.5, -0.7, -1 / 0.7 })[i % 4 + 1]
    gears[i] = wheel(i, 0.3 + 0.1 * (i % 3), nil, GearJoint2D { connected = gears[i - 1].gameObject, ratio = ratio })
    ratios[i] = ratios[i - 1] * ratio
  end
  t:step(15 * 3600)
  t:near(angle(gears[1]), 3 * 3600, 10)
  for i = 2, 20 do
    t:near(angle(gears[i]), ratios[i] * angle(gears[1]), 1e-3)
  end
end)

test("a servo swings at its frequency, whatever it carries", function(t)
  for _, arm in ipairs { 0, 3 } do
    lab.open(t, 0, 240)
    local servo = { anchor = { -arm, 0 }, target = 0.1, frequency = 1, damping = 0 }
    local turning = lab.body({ 0, 0 }, { mass = 7 }, lab.box(1), HingeJoint2D(servo))
    local sliding = lab.body(
      { 0, 9 },
      { mass = 1 + arm },
      lab.box(1),
      SliderJoint2D { target = 0.1, frequency = 1, damping = 0 }
    )
    for _, expected in ipairs { 0.1, 0.2, 0.1, 0 } do
      t:step(60)
      t:near({ angle(turning), lab.position(sliding).x }, { expected, expected }, 0.004)
    end
  end
end)

test("a servo sags by its load over its stiffness, obeys limits, and lets go without a frequency", function(t)
  lab.open(t, G)
  local lift = lab.body({ 0, 0 }, {}, lab.box(1), SliderJoint2D { axis = { 0, 1 }, target = 1, frequency = 2 })
  local slider = lift:getComponent(SliderJoint2D)
  t:step(180)
  t:near(slider.translation, 1 - G / (4 * math.pi) ^ 2, 0.002)
  slider.limits, slider.target = { -1, 2 }, 5
  t:step(180)
  t:near(slider.translation, 2, 0.01)
  slider.frequency = nil
  t:step(180)
  t:near(slider.translation, -1, 0.01)
end)

test("a rolling disc stops after 3 v² / (4 μ g)", function(t)
  for _, case in ipairs { { 0.5, 3, 0.1 }, { 0.1, 2, 0.05 }, { 2, 6, 0.2 } } do
    local radius, speed, resistance = table.unpack(case)
    lab.open(t, G)
    lab.floor()
    local motion = { velocity = { speed, 0 }, angularVelocity = -speed / radius }
    local disc = lab.body({ 0, radius }, motion, lab.circle(2 * radius, { rollingResistance = resistance }))
    t:stepUntil(function() return disc.sleeping end, 900)
    local distance = 3 * speed ^ 2 / (4 * resistance * G)
    t:near(lab.position(disc).x, distance, 0.02 * distance)
  end
end)

test("rolling resistance holds a disc on a slope gentler than itself", function(t)
  for _, slope in ipairs { 0.08, 0.12 } do
    t:load(Scene { Physics2DSystem { gravity = { slope * G, -G } } })
    lab.floor { rollingResistance = 0.1 }
    local disc = lab.body({ 0, 0.5 }, {}, lab.circle(1))
    t:step(180)
    t:near(disc.velocity.x, math.max(slope - 0.1, 0) * G * 2, 0.02)
  end
end)

test("a bad value is an error that changes nothing", function(t)
  lab.open(t, G)
  local rope = select(3, atwood(1, 1, 2))
  t:raises(function() rope.ratio = 0 end, "ratio")
  t:equal(rope.ratio, 2)
  t:raises(function() return PulleyJoint2D { pulley = { 0, 0 } } end, "connectedPulley")
  t:raises(function() return GearJoint2D { ratio = 0 / 0 } end, "ratio")
  t:raises(function() return HingeJoint2D { frequency = -1 } end, "frequency")
  t:raises(function() return CircleCollider2D { rollingResistance = -1 } end, "rollingResistance")
end)
