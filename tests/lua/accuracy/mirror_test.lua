local lab = require "lab"

-- A cart with a driven wheel, a limited arm on a servo, a ram on a slider, and a belt.
local function figure(position)
  local function limb(place, ...) return GameObject { position = place, Rigidbody2D {}, ... } end
  local chassis = Ref ".."
  return Scene.spawn(GameObject {
    position = position,
    Rigidbody2D { velocity = { 0.5, 0 }, angularVelocity = 0.1 },
    PolygonCollider2D { points = { { -1, 0 }, { 1.3, 0 }, { 0.8, 0.4 }, { -1, 0.6 } }, offset = { 0.1, 0 } },
    limb({ -0.7, -0.3 }, lab.circle(0.6), WheelJoint2D { connected = chassis, motorSpeed = -3, maxMotorTorque = 2 }),
    limb({ 1, -0.3 }, lab.circle(0.6, { surfaceSpeed = 0.5 }), FixedJoint2D { connected = chassis }),
    limb(
      { 0.4, 1.2 },
      lab.slab(0.1, 1),
      HingeJoint2D { connected = chassis, anchor = { 0, -0.5 }, limits = { -0.2, 0.9 }, target = -1, frequency = 2 }
    ),
    limb(
      { -1.3, 0.3 },
      lab.box(0.2),
      SliderJoint2D { connected = chassis, axis = { -1, 0.5 }, limits = { 0, 0.5 }, motorSpeed = 1, maxMotorForce = 5 }
    ),
  })
end

local function parts(object)
  local list = { object }
  table.move(object.children, 1, #object.children, 2, list)
  return list
end

test("a mirrored figure goes on as the mirror image of its twin", function(t)
  for _, ticks in ipairs { 0, 7, 40 } do
    lab.open(t, 10)
    lab.floor()
    local twin, turned = figure { -50, 0.6 }, figure { 50, 0.6 }
    t:step(ticks)
    local axis = turned.position.x - 50
    turned:mirror()
    t:step(120)
    t:that(twin.position.x > -49.5)
    for i, part in ipairs(parts(turned)) do
      local model = parts(twin)[i]
      t:near(part.worldPosition, { 50 + 2 * axis - (model.worldPosition.x + 50), model.worldPosition.y }, 0.01)
      t:near(part:getComponent(Rigidbody2D).angularVelocity, -model:getComponent(Rigidbody2D).angularVelocity, 0.05)
    end
  end
end)

test("mirroring twice restores every setting", function(t)
  lab.open(t, 10)
  local cart = figure { 3, 5 }
  t:step(20)
  local arm = cart.children[3]
  local hinge = arm:getComponent(HingeJoint2D)
  local function state()
    return { { table.unpack(hinge.limits) }, hinge.target, hinge.angle, arm.worldPosition, cart.scale, cart.rotation }
  end
  local before = state()
  cart:mirror()
  t:near({ table.unpack(state(), 1, 3) }, { { -0.9, 0.2 }, 1, -before[3] }, 1e-6)
  cart:mirror()
  t:near(state(), before, 1e-6)
end)

test("it takes along free bodies that are jointed to it, and not anchored ones", function(t)
  lab.open(t, 0)
  local hand = lab.body({ 0, 0 }, {}, lab.box(0.5)).gameObject
  local flail = lab.body({ 2, 0 }, {}, lab.box(0.5), DistanceJoint2D { connected = hand })
  local post = lab.body({ 1, 3 }, {}, lab.box(0.5), HingeJoint2D {}, DistanceJoint2D { connected = hand })
  t:step()
  hand:mirror()
  t:step(30)
  t:near({ lab.position(flail), lab.position(post) }, { { -2, 0 }, { 1, 3 } }, 1e-4)
end)

test("it takes along a body that is tied on, and one that a target pulls", function(t)
  lab.open(t, 0)
  local torso = lab.body({ 0, 0 }, {}, lab.box(1)).gameObject
  local flail = lab.body({ 3, 0 }, {}, lab.box(0.5), Rope2D { connected = torso, connectedAnchor = { 0.5, 0 } })
  local hand = lab.body({ 1, 1 }, {}, lab.box(0.2), HingeJoint2D { connected = torso }, TargetJoint2D { maxForce = 5 })
  t:step(5)
  torso:mirror()
  t:step(30)
  t:near({ torso.position, lab.position(flail), lab.position(hand) }, { vec2(0, 0), vec2(-3, 0), vec2(-1, 1) }, 0.01)
end)
