-- 3D objects, bodies and colliders as scripts use them.
local lab = require "lab"
local X, Y, Z, ZERO = lab.X, lab.Y, lab.Z, lab.ZERO
local QUARTER = math.pi / 2

test("a pose is relative to the parent, and the axes are glTF's", function(t)
  lab.begin(t)
  local parent = Scene.spawn(GameObject3D {
    position = { 1, 2, 3 },
    rotation = { 0, QUARTER, 0 },
    scale = 2,
    GameObject3D { name = "child", position = X },
  })
  local child = parent:find "child"
  t:near(child.worldPosition, vec3(1, 2, 1))
  t:near(child.forward, -X)
  t:near(child.right, -Z)
  t:near(child.up, Y)
  t:near(child:toLocal(child:toWorld(1, 2, 3)), vec3(1, 2, 3))
  child.worldPosition, child.worldRotation = ZERO, quat.identity
  t:near(child.position, vec3(1.5, -1, -0.5))
  t:near(child.forward, -Z)
end)

test("reparenting keeps the world pose and size", function(t)
  lab.begin(t)
  local parent = Scene.spawn(GameObject3D { position = Y, rotation = { 0.3, 1, -2 }, scale = 4 })
  local object = Scene.spawn(GameObject3D { position = X, rotation = { 1, 0, 0 }, BoxCollider3D {} })
  local bounds = object:getComponent(Collider3D).bounds
  for _, new in ipairs { parent, false } do
    object.parent = new or nil
    t:near(object.worldPosition, X)
    t:near(object.worldRotation:angleTo(quat.euler(1, 0, 0)), 0, 1e-6)
    t:near(object:getComponent(Collider3D).bounds.max, bounds.max, 1e-6)
  end
end)

test("a dynamic child stays when its parent is moved, and goes when it is teleported", function(t)
  lab.begin(t, 0)
  local parent = Scene.spawn(GameObject3D { GameObject3D { name = "child", position = X, Rigidbody3D {} } })
  parent.position = Y
  t:step()
  t:near(parent:find("child").worldPosition, X)
  parent:teleport(0, 1, 5)
  t:step()
  t:near(parent:find("child").worldPosition, X + Z * 5)
  parent:teleport(Y, quat.euler(0, QUARTER, 0))
  t:near(parent:find("child").worldPosition, -Z)
  t:near(parent:find("child").forward, -X)
end)

test("2D and 3D objects share a scene, and never touch", function(t)
  t:load(Scene {
    GameObject { position = { 0, -1 }, BoxCollider2D {} },
    GameObject3D { position = { 5, -1, 0 }, BoxCollider3D {} },
    GameObject { name = "flat", position = { 5, 0 }, Rigidbody2D {}, BoxCollider2D {} },
    GameObject3D { name = "solid", Rigidbody3D {}, BoxCollider3D {} },
  })
  t:step(60)
  t:near(Scene.find("flat").position.y, -9.81 / 2, 0.01)
  t:near(Scene.find("solid").position.y, -9.81 / 2, 0.01)
end)

test("each mode of a force does what its name says", function(t)
  lab.begin(t, 0)
  for mode, expected in pairs { force = Time.dt / 4, impulse = 1 / 4, acceleration = Time.dt, velocityChange = 1 } do
    local rb = lab.body { Rigidbody3D { mass = 4 } }
    rb:addForce(1, 2, 3, mode)
    t:step(2)
    t:near(rb.velocity, vec3(1, 2, 3) * expected, 1e-6, mode)
  end
  local rb = lab.body { position = Y * 9, Rigidbody3D { mass = 6 }, BoxCollider3D {} }
  rb:addForceAt(Z, Y * 9 + X, "impulse")
  t:near(rb.angularVelocity, -Y, 1e-6)
  rb:addTorque(0, 3, 0, "impulse")
  t:near(rb.angularVelocity, Y * 2, 1e-6)
end)

test("damping decays speed exponentially, and a still body sleeps until it is pushed", function(t)
  lab.begin(t, 0)
  local rb = lab.body {
    Rigidbody3D { velocity = X, angularVelocity = Y, linearDamping = 2, angularDamping = 3 },
    SphereCollider3D {},
  }
  t:step(60)
  t:near(rb.velocity, X * math.exp(-2), 1e-4)
  t:near(rb.angularVelocity, Y * math.exp(-3), 1e-4)
  t:stepUntil(lab.allAsleep, 600)
  rb:addForce(Z, "impulse")
  t:equal(rb.sleeping, false)
end)

test("mass follows the colliders as they are edited, scaled, disabled and destroyed", function(t)
  lab.begin(t)
  local rb, object =
    lab.body { Rigidbody3D {}, BoxCollider3D {}, GameObject3D { name = "arm", position = X * 2, BoxCollider3D {} } }
  local arm = object:find("arm"):getComponent(BoxCollider3D)
  t:near(rb.centerOfMass, X)
  arm.size = { 1, 3, 1 }
  t:near(rb.mass, 4)
  object.scale = 2
  t:near(rb.mass, 32)
  t:near(rb.centerOfMass, X * 3)
  arm.isTrigger = true
  t:near(rb.mass, 8)
  arm.isTrigger, arm.enabled = false, false
  t:near(rb.mass, 8)
  arm.enabled = true
  arm.gameObject:destroy()
  t:near(rb.centerOfMass, ZERO)
end)

test("a sleeping body falls when what it rests on is moved, shrunk, disabled or destroyed", function(t)
  for _, change in ipairs {
    function(floor) floor.position = -Y * 9 end,
    function(floor) floor:getComponent(BoxCollider3D).size = { 9, 0.1, 9 } end,
    function(floor) floor:getComponent(BoxCollider3D).ignore = { "default" } end,
    function(floor) floor.active = false end,
    function(floor) floor:destroy() end,
  } do
    lab.begin(t)
    local floor = lab.floor()
    local _, box = lab.body { position = Y * 0.5, Rigidbody3D {}, BoxCollider3D {} }
    t:stepUntil(lab.allAsleep, 300)
    change(floor)
    t:step(30)
    t:that(box.position.y < 0.1)
  end
end)

test("moveTo arrives in one step, and then stops", function(t)
  lab.begin(t)
  local rb, object = lab.body { Rigidbody3D { type = "kinematic" }, BoxCollider3D {} }
  rb:moveTo({ 1, 2, 3 }, quat.euler(0.5, 1, 0))
  for _ = 1, 2 do
    t:step()
    t:near(object.position, vec3(1, 2, 3), 1e-6)
    t:near(object.rotation:angleTo(quat.euler(0.5, 1, 0)), 0, 1e-4)
  end
end)

test("a reset puts a body back as it is described", function(t)
  lab.begin(t)
  local rb, object = lab.body { position = Y, rotation = { 1, 0, 0 }, Rigidbody3D { velocity = X }, BoxCollider3D {} }
  rb.angularVelocity = Z
  t:step(20)
  object:reset()
  t:near(object.position, Y)
  t:near(object.rotation:angleTo(quat.euler(1, 0, 0)), 0, 1e-6)
  t:near(rb.velocity, X)
  t:near(rb.angularVelocity, ZERO)
end)

test("a scene plays the same 1,000 km from the origin", function(t)
  local function play(origin)
    lab.begin(t)
    lab.floor().position = origin
    local _, box =
      lab.body { position = origin + Y * 2, rotation = { 0.3, 0, 0.2 }, Rigidbody3D { velocity = X }, BoxCollider3D {} }
    t:stepUntil(lab.allAsleep, 600)
    return box.position - origin
  end
  t:near(play(vec3(1e6, -1e6, 1e6)), play(ZERO), 1e-3)
end)

test("a hull ignores inner and repeated points, and a mesh its triangles with no area", function(t)
  lab.begin(t)
  local points = { ZERO, ZERO, X * 0.5 }
  for i = 0, 15 do
    table.insert(points, vec3(i % 2, i // 2 % 2, i // 4 % 2) - vec3(0.5, 0.5, 0.5))
  end
  Scene.spawn(GameObject3D {
    MeshCollider3D {
      vertices = { X * 9, Z * 9, (X + Z) * -9, X * 9 },
      triangles = { { 1, 1, 2 }, { 1, 4, 2 }, { 1, 2, 3 }, { 3, 2, 1 } },
    },
  })
  local rb, hull = lab.body { position = Y, Rigidbody3D {}, ConvexCollider3D { points = points } }
  t:near(rb.mass, 1)
  t:stepUntil(lab.allAsleep, 300)
  t:near(hull.position, Y * 0.5, 0.005)
end)

test("a mistake names its cause, and spawns nothing", function(t)
  lab.begin(t)
  local corners = { X, Y, Z }
  local mistakes = {
    plane = function() return { ConvexCollider3D { points = { ZERO, X, Z, X + Z, X * 2 } } } end,
    ["4 points"] = function() return { ConvexCollider3D { points = corners } } end,
    ["vertex 4"] = function() return { MeshCollider3D { vertices = corners, triangles = { { 1, 2, 4 } } } } end,
    ["from 1"] = function() return { MeshCollider3D { vertices = corners, triangles = { { 0, 1, 2 } } } } end,
    area = function() return { MeshCollider3D { vertices = corners, triangles = { { 1, 1, 2 } } } } end,
    dynamic = function() return { Rigidbody3D {}, lab.grid(1, 1) } end,
    row = function() return { HeightFieldCollider3D { heights = { { 0, 0 }, { 0 } } } } end,
    zero = function() return { rotation = { 0, 0, 0, 0 } } end,
    BoxCollider2D = function() return { BoxCollider2D {} } end,
    GameObject3D = function() return { GameObject {} } end,
    size = function() return { BoxCollider3D { size = { 1, 1 } } } end,
    position = function() return { position = { 0, 0 / 0, 0 } } end,
    freezeRotation = function() return { Rigidbody3D { freezeRotation = { "w" } } } end,
  }
  for cause, options in pairs(mistakes) do
    t:raises(function()
      local described = options()
      described.name = "mistake"
      Scene.spawn(GameObject3D(described))
    end, cause)
    t:equal(Scene.find "mistake", nil)
  end
  t:raises(function() Scene.spawn(GameObject { Rigidbody3D {} }) end, "GameObject3D")
end)

test("a mesh cannot come to be on a dynamic body", function(t)
  lab.begin(t)
  t:raises(function() GameObject3D { GameObject3D { lab.grid(1, 1) }, Rigidbody3D {} } end, "dynamic")
  local scenery = Scene.spawn(GameObject3D { GameObject3D { lab.grid(1, 1) } })
  t:raises(function() scenery:addComponent(Rigidbody3D {}) end, "dynamic")
  local rb = scenery:addComponent(Rigidbody3D { type = "kinematic" })
  t:raises(function() rb.type = "dynamic" end, "dynamic")
  t:equal(rb.type, "kinematic")
  local _, cart = lab.body { Rigidbody3D {}, GameObject3D { lab.grid(1, 1), Rigidbody3D { type = "kinematic" } } }
  t:raises(function() cart:addComponent(lab.grid(1, 1)) end, "dynamic")
end)
