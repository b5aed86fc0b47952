-- Joints as components: defaults, edits, and what becomes of them when their objects change.

local function ball(at, ...) return GameObject { position = at, Rigidbody2D {}, CircleCollider2D {}, ... } end
local function jointOf(object) return object:getComponent(Joint2D) end

-- Whether the object keeps its height for a while.
local function stays(t, object)
  local height = object.worldPosition.y
  t:step(20)
  return math.abs(object.worldPosition.y - height) < 0.01
end

test("what is left out is measured once references are set", function(t)
  local post = GameObject { position = { 1, 1 }, rotation = math.pi / 2, scale = 2 }
  t:load(Scene {
    ball({ 4, 5 }, HingeJoint2D { connected = post, anchor = { 1, 0 } }, DistanceJoint2D { connected = post }),
    post,
  })
  local hinge, rod = table.unpack(Scene.find("GameObject"):getComponents(Joint2D))
  t:near(hinge.connectedAnchor, vec2(2, -2), 1e-9)
  t:equal({ hinge.angle, hinge.collideConnected, hinge.maxMotorTorque }, { 0, false, 0 })
  t:equal(rod.connectedAnchor, vec2(0, 0))
  t:near(rod.length, 5, 1e-9)
  rod.connected = nil
  t:near(rod.length, math.sqrt(41), 1e-9)
end)

test("bad values are refused and change nothing", function(t)
  local object = Scene.spawn(ball({ 0, 0 }, SliderJoint2D { limits = { -1, 2 } }))
  local slider = jointOf(object)
  t:raises(function() slider.limits = { 2, 1 } end, "lo <= hi")
  t:raises(function() slider.limits = 3 end, "{ lo, hi }")
  t:raises(function() slider.limits = { 0, 0 / 0 } end, "NaN")
  t:raises(function() slider.axis = { 0, 0 } end, "zero")
  t:raises(function() slider.connected = object end, "its own object")
  t:raises(function() slider.force = { 0, 0 } end, "read-only")
  t:raises(function() return HingeJoint2D { breakForce = -1 } end, "breakForce")
  slider.limits = slider.limits
  t:equal({ slider.limits[1], slider.limits[2], slider.axis }, { -1, 2, vec2(1, 0) })
  slider.limits = nil
  t:equal(slider.limits, nil)
end)

test("anchors follow scale", function(t)
  local object = Scene.spawn(ball({ 0, -1 }, HingeJoint2D { anchor = { 0, 1 } }))
  object.scale = 2
  t:step(90)
  t:near(object.position, vec2(0, -2), 0.01)
end)

test("a joint to a body's child holds on to that body", function(t)
  local lift = Scene.spawn(GameObject {
    Rigidbody2D { type = "kinematic", velocity = { 1, 0 } },
    GameObject { name = "hook", position = { 0, -1 }, rotation = 1 },
  })
  local load = Scene.spawn(ball({ 0, -2 }, FixedJoint2D { connected = lift:find "hook" }))
  t:step(60)
  t:near(load.position, vec2(1, -2), 0.01)
  t:near(load.rotation, 0, 0.01)
end)

test("a joint to scenery follows it, and collides with it only if asked", function(t)
  local wall = Scene.spawn(GameObject { BoxCollider2D {} })
  local object = Scene.spawn(ball({ 0.75, 0 }, SliderJoint2D { connected = wall }))
  wall:addComponent(CircleCollider2D {})
  wall.position = { 0, 0.25 }
  t:step(60)
  t:near(object.position, vec2(0.75, 0.25), 0.01)
  jointOf(object).collideConnected = true
  t:step(30)
  t:that(object.position.x > 0.98)
end)

test("a joint waits while either side is missing, and holds again after", function(t)
  local post = Scene.spawn(GameObject { position = { 5, 0 }, Rigidbody2D { type = "static" } })
  local object = Scene.spawn(GameObject { HingeJoint2D { connected = post } })
  local hinge = jointOf(object)
  object.position = { 0, 3 }
  object:addComponent(Rigidbody2D {})
  t:that(stays(t, object), "once it has a body")
  object:getComponent(Rigidbody2D):destroy()
  t:equal(hinge.force, vec2(0, 0))
  object:addComponent(Rigidbody2D {})
  t:that(stays(t, object), "with a new body")
  post:getComponent(Rigidbody2D):destroy()
  t:that(stays(t, object), "to what became scenery")
  for _, switch in ipairs { { hinge, "enabled" }, { post, "active" } } do
    switch[1][switch[2]] = false
    t:that(not stays(t, object), switch[2])
    switch[1][switch[2]] = true
    t:step(90)
    t:near(object.position, vec2(0, 3), 0.01, switch[2])
  end
end)

test("a joint dies with either object, and with a parent of both", function(t)
  local first = Scene.spawn(ball { 0, 0 })
  local second = Scene.spawn(ball({ 1, 0 }, HingeJoint2D { connected = first }))
  local third = Scene.spawn(ball({ 2, 0 }, HingeJoint2D { connected = second }))
  local own, theirs = jointOf(second), jointOf(third)
  second:destroy()
  t:equal({ own.valid, theirs.valid, first.valid, third.valid }, { false, false, true, true })
  local later = ball { 5, 0 }
  local parent = Scene.spawn(GameObject { ball({ 4, 0 }, FixedJoint2D { connected = later }), later })
  local inner = jointOf(parent.children[1])
  parent.active = false
  parent.active = true
  parent:destroy()
  t:step()
  t:equal(inner.valid, false)
end)

test("both objects hear of a break while the joint can still be read", function(t)
  local log = {}
  local Listen = Component { side = "" }
  function Listen:onJointBreak(joint) log[#log + 1] = { self.side, joint.valid, joint.force.y > 1 } end
  local post = Scene.spawn(GameObject { Listen { side = "post" } })
  local object =
    Scene.spawn(ball({ 0, -1 }, HingeJoint2D { connected = post, breakForce = 1 }, Listen { side = "own" }))
  t:step(5)
  t:equal(log, { { "own", true, true }, { "post", true, true } })
  t:equal(jointOf(object), nil)
end)

test("a joint that breaks can be changed by a callback that runs before its break is reported", function(t)
  for _, change in ipairs {
    function(object) jointOf(object).enabled = false end,
    function(object) jointOf(object).connected = Scene.find "walker" end,
    function(object) object:destroy() end,
  } do
    local changes, hanging = 0, nil
    local Walker = Component {}
    function Walker:onCollisionStay()
      if hanging then change(hanging) end
      changes, hanging = changes + (hanging and 1 or 0), nil
    end
    function Walker:fixedUpdate() self:getComponent(CharacterController2D):move(0.02, 0) end
    t:load(Scene {
      GameObject { name = "walker", BoxCollider2D {}, CharacterController2D { collisionEvents = true }, Walker {} },
      GameObject { position = { 1.1, 0 }, BoxCollider2D {} },
    })
    t:step(10)
    hanging = Scene.spawn(ball({ 9, 0 }, HingeJoint2D { breakForce = 1 }))
    t:step()
    t:equal({ changes, #Scene.getComponents(Joint2D) }, { 1, 0 })
  end
end)

test("a reset mends a broken joint and undoes edits to a whole one", function(t)
  local object = Scene.spawn(ball({ 1, 0 }, HingeJoint2D { anchor = { -1, 0 }, breakForce = 100 }))
  jointOf(object).breakForce = 0
  t:step(30)
  t:equal(jointOf(object), nil)
  local hinge = jointOf(object:reset())
  hinge.connectedAnchor, hinge.limits = { 0.1, 0 }, { -1, 1 }
  t:step(10)
  t:equal(jointOf(object:reset()), hinge)
  t:equal({ hinge.connectedAnchor, hinge.angle, hinge.limits }, { vec2(0, 0), 0 })
end)

test("a reset joins things as they are described, and not to what is gone", function(t)
  local cart = GameObject { name = "cart" }
  t:load(Scene { cart, ball({ 1, 0 }, HingeJoint2D { connected = cart }) })
  Scene.find("cart").position = { 9, 9 }
  t:equal(jointOf(Scene.find("GameObject"):reset()).connectedAnchor, vec2(1, 0))
  local trailer = Scene.spawn(ball({ 0, 0 }, HingeJoint2D { connected = Scene.find "cart" }))
  Scene.find("cart"):destroy()
  t:equal(jointOf(trailer:reset()), nil)
end)

test("a sleeping body wakes when what it hangs from moves, or its joint goes", function(t)
  for _, body in ipairs { false, Rigidbody2D { type = "static" } } do
    local post = Scene.spawn(GameObject { body })
    local object = Scene.spawn(ball({ 0, -1 }, FixedJoint2D { connected = post }))
    local function sleeps() return object:getComponent(Rigidbody2D).sleeping end
    t:stepUntil(sleeps, 200)
    post.position = { 2, 0 }
    t:step(60)
    t:near(object.position, vec2(2, -1), 0.01)
    t:stepUntil(sleeps, 200)
    post:destroy()
    t:that(not stays(t, object))
    object:destroy()
  end
end)

-- The 3D world is stepped after the 2D one, so its onPreCollision runs once the joint has broken.
test("a joint that breaks can be changed by a 3D onPreCollision in the same tick", function(t)
  for _, change in ipairs {
    function(object) jointOf(object).enabled = false end,
    function(object) jointOf(object):destroy() end,
    function(object) object:destroy() end,
  } do
    t:load(Scene {})
    local object, changes = Scene.spawn(ball({ 0, -1 }, HingeJoint2D { breakForce = 1 })), 0
    local Meddler = Component {}
    function Meddler.onPreCollision()
      if changes == 0 then change(object) end
      changes = changes + 1
    end
    Scene.spawn(GameObject3D { BoxCollider3D {} })
    Scene.spawn(GameObject3D { position = { 0, 1, 0 }, Rigidbody3D {}, BoxCollider3D {}, Meddler {} })
    t:step()
    t:that(changes > 0)
    t:that(not object.valid or jointOf(object) == nil, "it stays broken")
  end
end)
