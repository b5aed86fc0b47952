local function space(t, ...) t:load(Scene { Physics2DSystem { gravity = { 0, 0 } }, ... }) end

local function field(effector, rotation)
  local trigger = CircleCollider2D { radius = 100, isTrigger = true }
  return GameObject { name = "field", rotation = rotation, trigger, effector }
end

local function body(position, settings, colliders)
  local object = GameObject {
    position = position,
    Rigidbody2D(settings or { mass = 1 }),
    colliders or CircleCollider2D { radius = 0.5 },
  }
  return Scene.spawn(object):getComponent(Rigidbody2D)
end

test("an area pushes each body once, whatever its colliders and the area's", function(t)
  space(t, field { AreaEffector2D { force = { 6, 0 } }, BoxCollider2D { size = { 50, 50 }, isTrigger = true } })
  local compound = body({ 0, 0 }, { mass = 2 }, { BoxCollider2D {}, CircleCollider2D { offset = { 0, 2 } } })
  local wire = body({ 0, 9 }, { mass = 3 }, EdgeCollider2D { points = { { 0, 0 }, { 1, 1 } } })
  local outside, kinematic = body { 80, 80 }, body({ 0, -9 }, { type = "kinematic" })
  t:step(60)
  t:near(compound.velocity, { 3, 0 })
  t:near(compound.angularVelocity, 0)
  t:near(wire.velocity, { 2, 0 })
  t:equal({ outside.velocity, kinematic.velocity }, { vec2(0, 0), vec2(0, 0) })
end)

test("an acceleration moves every mass alike, and may turn with the object", function(t)
  space(t, field(AreaEffector2D { force = { 2, 0 }, mode = "acceleration", space = "local" }, math.pi / 2))
  local rb = body({ 0, 0 }, { mass = 70 })
  t:step(60)
  t:near(rb.velocity, { 0, 2 })
end)

test("any drag brings a body to the flow exponentially, and ends with the area", function(t)
  for _, drag in ipairs { 0.5, 50, 1e4, 1e9 } do
    space(t, field(AreaEffector2D { drag = drag, angularDrag = drag, flow = { 4, 0 } }))
    local rb = body({ 0, 0 }, { velocity = { 0, 10 }, angularVelocity = 3 })
    t:step(6)
    local kept = math.exp(-drag / 10)
    t:near(rb.velocity, { 4 * (1 - kept), 10 * kept }, 1e-5)
    t:near(rb.angularVelocity, 3 * kept, 1e-5)
    Scene.find("field"):destroy()
    t:step(6)
    t:near(rb.velocity, { 4 * (1 - kept), 10 * kept }, 1e-5)
  end
end)

test("any drag presses a body against a wall and no further", function(t)
  for _, drag in ipairs { 5, 1e3, 1e9 } do
    space(
      t,
      field(AreaEffector2D { drag = drag, flow = { 4, 0 } }),
      GameObject { position = { 3, 0 }, BoxCollider2D { size = { 1, 9 } } }
    )
    local rb = body { 0, 0 }
    t:step(120)
    t:near(rb.gameObject.position, { 2, 0 }, 0.02, "drag " .. drag)
  end
end)

test("layers and exemptions count from either side", function(t)
  space(t, field(AreaEffector2D { force = { 60, 0 } }))
  local trigger = Scene.find("field"):getComponent(Collider2D)
  trigger.layer, trigger.ignore = "wind", { "stone" }
  local stone = body({ 0, 0 }, nil, CircleCollider2D { layer = "stone" })
  local sheltered = body({ 0, 3 }, nil, CircleCollider2D { ignore = { "wind" } })
  local exempt, leaf = body { 0, 6 }, body { 0, 9 }
  Physics2D.ignoreCollision(trigger, exempt:getComponent(Collider2D))
  t:step()
  t:equal({ stone.velocity.x, sheltered.velocity.x, exempt.velocity.x }, { 0, 0, 0 })
  t:near(leaf.velocity.x, 1)
end)

test("a crate sleeps in a breeze, and wakes when it becomes a gale", function(t)
  t:load(Scene {
    field(AreaEffector2D { force = { 1, 0 } }),
    GameObject { position = { 0, -1 }, BoxCollider2D { size = { 90, 1 } } },
  })
  local rb = body({ 0, 0 }, nil, BoxCollider2D { size = { 1, 1 } })
  t:stepUntil(function() return rb.sleeping end)
  t:step(30)
  Scene.getComponents(AreaEffector2D)[1].force = { 8, 0 }
  t:step(60)
  t:near(rb.velocity.x, 8 - 0.6 * 9.81, 0.02)
end)

test("a point repels and attracts by its falloff, and fades out at its centre", function(t)
  for falloff, expected in pairs { none = 50, inverse = 10, inverseSquare = 2 } do
    for sign = -1, 1, 2 do
      space(t, field(PointEffector2D { force = 50 * sign, falloff = falloff }))
      local rb, centred = body { 3, 4 }, body { 0, 0 }
      t:step()
      t:near(rb.velocity / Time.dt, vec2(0.6, 0.8) * expected * sign)
      t:equal(centred.velocity, vec2(0, 0))
    end
  end
end)

test("a circular orbit keeps its radius for ten turns", function(t)
  space(t, field(PointEffector2D { force = -125, mode = "acceleration", falloff = "inverseSquare" }))
  local rb = body({ 5, 0 }, { velocity = { 0, 5 } })
  for _ = 1, 63 do
    t:step(60)
    t:near(rb.gameObject.position:length(), 5, 0.005)
  end
end)

test("an explosion fades with the distance to a body's nearest point, and hits each once", function(t)
  space(t, GameObject { position = { 0, -3 }, BoxCollider2D {} })
  local near, far, around = body { 0, 2.5 }, body { 9, 0 }, body { -0.3, 0 }
  local compound = body(
    { 4.5, 0 },
    { mass = 2 },
    { CircleCollider2D { radius = 0.5 }, CircleCollider2D { offset = { 1, 0 } } }
  )
  far.sleeping, near.sleeping = true, true
  Physics2D.explode({ 0, 0 }, 8, 16)
  t:near(near.velocity, { 0, 12 })
  t:near(compound.velocity, { 4, 0 })
  t:near(around.velocity, { -16, 0 })
  t:equal({ near.sleeping, far.sleeping }, { false, true })
end)

test("an explosion spins what it hits off centre, and takes a filter", function(t)
  space(t)
  local plank, spared = body({ 1, 1.5 }, nil, BoxCollider2D { size = { 4, 1 } }), body { 0, -1 }
  Physics2D.explode({ 0, 0 }, 2, 4, { exclude = spared.gameObject })
  t:near(plank.velocity, { 0, 2 })
  t:near(plank.angularVelocity, -2 / plank.inertia)
  t:equal(spared.velocity, vec2(0, 0))
end)

test("mistakes are named", function(t)
  space(t)
  t:raises(function() return AreaEffector2D { drag = -1 } end, "drag")
  t:raises(function() return PointEffector2D { falloff = "inverseSquared" } end, "inverseSquare")
  t:raises(function() return BuoyancyEffector2D { density = 0 / 0 } end, "density")
  t:raises(function() Physics2D.explode({ 0, 0 }, -1, 5) end, "Physics2D.explode: radius")
  t:raises(function() Physics2D.explode({ 0, 0 }, 1) end, "Physics2D.explode: impulse")
end)

local function particles(kind, properties) return Scene.spawn(GameObject { kind(properties) }):getComponent(kind) end

test("an area and an explosion move ropes, cloth, particles and liquid", function(t)
  local function all()
    local grains = particles(Particles2D, { damping = 0, layer = "a", ignore = { "default", "b", "c" } })
    grains:emit()
    return {
      grains,
      particles(Rope2D, { damping = 0, pinned = false, layer = "b", ignore = { "default", "c" } }),
      particles(Cloth2D, { damping = 0, pinned = "none", layer = "c", ignore = { "default" } }),
      particles(Fluid2D, { size = { 0.5, 0.5 } }),
    }
  end
  space(t)
  Scene.spawn(GameObject {
    CircleCollider2D { radius = 100, isTrigger = true, layer = "air" },
    AreaEffector2D { force = { 2, 0 }, mode = "acceleration" },
  })
  for _, action in ipairs {
    function() end,
    function()
      Scene.getComponents(AreaEffector2D)[1].enabled = false
      Physics2D.explode({ -1000, 0 }, 2000, 2)
    end,
  } do
    local things, starts = all(), {}
    for i, thing in ipairs(things) do
      starts[i] = thing.center
    end
    action()
    t:step(60)
    for i, thing in ipairs(things) do
      t:near(thing.center - starts[i], { 1, 0 }, 0.02, tostring(thing))
      thing.gameObject:destroy()
    end
  end
end)
