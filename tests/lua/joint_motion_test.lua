-- Each joint's limit, motor, spring and force, against closed forms.

local G, MASS, RADIUS = 9.81, 2, 0.5
local INERTIA = MASS * RADIUS ^ 2 / 2

-- A disc on the joint. Returns the object, the joint and the body.
local function hang(joint, position, gravityScale)
  local object = Scene.spawn(GameObject {
    position = position or { 0, 0 },
    Rigidbody2D { mass = MASS, gravityScale = gravityScale or 1 },
    CircleCollider2D { radius = RADIUS, ignore = { "default" } },
    joint,
  })
  return object, object:getComponent(Joint2D), object:getComponent(Rigidbody2D)
end

-- The time between upward zero crossings of what `read` gives, over four cycles.
local function period(t, read)
  local crossings, last = {}, read()
  t:stepUntil(function()
    local now = read()
    if last < 0 and now >= 0 then crossings[#crossings + 1] = Time.now - Time.dt * now / (now - last) end
    last = now
    return #crossings == 5
  end, 2000)
  return (crossings[5] - crossings[1]) / 4
end

test("every joint bears the weight that hangs on it", function(t)
  local joints = {}
  for i, kind in ipairs { HingeJoint2D, FixedJoint2D, SliderJoint2D, WheelJoint2D, DistanceJoint2D, TargetJoint2D } do
    joints[i] = select(2, hang(kind {}, { 0, -2 }))
  end
  joints[#joints + 1] = select(2, hang(SpringJoint2D { damping = 1 }, { 0, -2 }))
  t:step(120)
  for _, joint in ipairs(joints) do
    t:near(joint.force, vec2(0, MASS * G), 0.05, tostring(joint))
  end
end)

test("a pendulum has its period, on a hinge and on a rod", function(t)
  local length, swing = 2, 0.05
  local place = vec2(math.sin(swing), -math.cos(swing)) * length
  local compound = hang(HingeJoint2D { anchor = -place }, place)
  local expected = 2 * math.pi * math.sqrt((INERTIA + MASS * length ^ 2) / (MASS * G * length))
  t:near(period(t, function() return compound.position.x end), expected, expected * 0.005)
  local simple = hang(DistanceJoint2D {}, place)
  expected = 2 * math.pi * math.sqrt(length / G)
  t:near(period(t, function() return simple.position.x end), expected, expected * 0.005)
end)

test("springs ring at their frequency and sag by g over omega squared", function(t)
  for _, kind in ipairs { SpringJoint2D, WheelJoint2D, FixedJoint2D } do
    local object, joint = hang(kind { frequency = 1, damping = 0 }, { 0, -2 })
    local balance = -2 - G / (2 * math.pi) ^ 2
    t:near(period(t, function() return object.position.y - balance end), 1, 0.01, tostring(joint))
    joint.damping = 1
    t:step(180)
    t:near(object.position.y, balance, 0.005, tostring(joint))
  end
end)

test("a hinge stops at either limit, counted from how it was made", function(t)
  local object, hinge, body = hang(HingeJoint2D { anchor = { -1, 0 }, limits = { -0.5, 0.25 } })
  t:step(90)
  t:near(hinge.angle, -0.5, 0.005)
  body.gravityScale = -1
  t:step(90)
  t:near(object.rotation, 0.25, 0.005)
end)

test("a turning motor gains speed at torque over inertia, then holds it", function(t)
  for _, kind in ipairs { HingeJoint2D, WheelJoint2D } do
    local _, joint, body = hang(kind { motorSpeed = 3 })
    t:step(10)
    t:equal(body.angularVelocity, 0)
    joint.maxMotorTorque = 0.5
    t:step(30)
    t:near(body.angularVelocity, 0.5 / INERTIA * 0.5, 0.005)
    t:step(90)
    t:near(body.angularVelocity, 3, 0.005)
  end
end)

test("a slider's motor accelerates it along the axis as far as its limit", function(t)
  local object, slider, body =
    hang(SliderJoint2D { axis = { 3, 4 }, limits = { -1, 5 }, motorSpeed = 2, maxMotorForce = 4 }, nil, 0)
  t:step(30)
  t:near(body.velocity, vec2(0.6, 0.8) * (4 / MASS * 0.5), 0.005)
  t:step(60)
  t:near(body.velocity, vec2(0.6, 0.8) * 2, 0.005)
  t:step(150)
  t:near(object.position, vec2(3, 4), 0.005)
  slider.motorSpeed = -2
  t:step(300)
  t:near(object.position, vec2(-0.6, -0.8), 0.005)
end)

test("a wheel's suspension bottoms out at its limit", function(t)
  local object = hang(WheelJoint2D { frequency = 0.5, limits = { -0.25, 0.25 } })
  t:step(90)
  t:near(object.position, vec2(0, -0.25), 0.005)
end)

test("a rope lets a body fall freely until it is taut, and a rod does not", function(t)
  local onRope, rope = hang(DistanceJoint2D { slack = true, length = 3 }, { 0, 1 })
  local onRod = hang(DistanceJoint2D {}, { 0, 1 })
  t:step(20)
  t:near(onRope.position.y, 1 - G / 2 / 9, 0.02)
  t:near(rope.force, vec2(0, 0), 1e-6)
  t:near(onRod.position.y, 1, 0.005)
  t:step(120)
  t:near(onRope.position.y, -3, 0.005)
end)

test("a target joint holds where it is, follows its target, and pulls no harder than maxForce", function(t)
  local object, joint, body = hang(TargetJoint2D {}, { 1, 2 })
  t:step(60)
  t:near(object.position, vec2(1, 2), 0.005)
  joint.target = { 4, 4 }
  t:step(60)
  t:near(object.position, vec2(4, 4), 0.005)
  body.gravityScale, joint.maxForce, joint.target = 0, 6, vec2(1000, 4)
  t:step(30)
  t:near(body.velocity.x, 6 / MASS * 0.5, 0.005)
end)

test("a joint breaks above its breakForce, and not below", function(t)
  local _, weak = hang(HingeJoint2D { breakForce = MASS * G * 0.95 })
  local _, strong = hang(HingeJoint2D { breakForce = MASS * G * 1.1 })
  t:step(60)
  t:equal({ weak.valid, strong.valid }, { false, true })
end)
