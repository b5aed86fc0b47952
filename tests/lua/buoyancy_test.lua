local G = 9.81

local function pool(options, trigger)
  return GameObject {
    name = "pool",
    trigger or BoxCollider2D { size = { 400, 100 }, offset = { 0, -50 }, isTrigger = true },
    BuoyancyEffector2D(options or {}),
  }
end

local function launch(t, water, body)
  body.name = "body"
  t:load(Scene { water, GameObject(body) })
  local object = Scene.find "body"
  return object, object:getComponent(Rigidbody2D)
end

-- The area and the centroid's x that the first step's push implies. In weak gravity it hardly moves meanwhile.
local function displaced(t, body, trigger)
  table.insert(body, Rigidbody2D { mass = 1e4, localCenterOfMass = { 0, 0 } })
  local object, rb = launch(t, pool({ density = 1, drag = 0, angularDrag = 0 }, trigger), body)
  local x = object.position.x
  local gravity = 0.01
  Physics2D.gravity = { 0, -gravity }
  t:step()
  local area = (rb.velocity.y / Time.dt + gravity) * rb.mass / gravity
  return area, x + rb.angularVelocity / Time.dt * rb.inertia / (gravity * area)
end

local function segment(radius, height)
  return radius ^ 2 * math.acos(height / radius) - height * (radius ^ 2 - height ^ 2) ^ 0.5
end

test("the push is the weight of the displaced area, for every shape", function(t)
  local notched = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { 0, -0.5 }, { -1, 1 } }
  local cases = {
    { 0.25, { position = { 0, 0.25 }, BoxCollider2D { size = { 1, 1 } } } },
    { 0.5, { rotation = 0.7, BoxCollider2D { size = { 1, 1 } } } },
    { segment(1, 0.4), { position = { 0, 0.4 }, rotation = 1, CircleCollider2D { radius = 1 } } },
    { math.pi, { position = { 0, -5 }, CircleCollider2D { radius = 1 } } },
    { math.pi, { scale = { 2, 1 }, CircleCollider2D { radius = 1 } } },
    { math.pi / 8 + 0.7, { position = { 0, 0.3 }, CapsuleCollider2D { radius = 0.5, height = 3 } } },
    {
      segment(0.5, 0.2) + 0.6,
      { position = { 0, 0.2 }, rotation = math.pi / 2, CapsuleCollider2D { radius = 0.5, height = 3 } },
    },
    { 2 - 1 / 6, { PolygonCollider2D { points = notched } } },
    { 0, { position = { 0, -1 }, EdgeCollider2D { points = notched } } },
    { 0.5, { BoxCollider2D { size = { 1, 1 } }, CircleCollider2D { radius = 3, isTrigger = true } } },
  }
  for i, case in ipairs(cases) do
    t:near(displaced(t, case[2]), case[1], 1e-4, "case " .. i)
  end
end)

test("it acts through the centroid of what is submerged", function(t)
  local area, x = displaced(t, { position = { 200, 0 }, CircleCollider2D { radius = 1 } })
  t:near(area, math.pi / 4, 1e-4)
  t:near(x, 200 - 4 / (3 * math.pi), 1e-4)
  area, x = displaced(t, {
    BoxCollider2D { size = { 1, 1 }, offset = { -1, 0 } },
    GameObject { position = { 2, -2 }, BoxCollider2D { size = { 1, 1 } } },
  })
  t:near(area, 1.5, 1e-4)
  t:near(x, 1, 1e-4)
end)

test("triggers of any shape hold fluid, and overlapping ones count once", function(t)
  local function under(trigger) return (displaced(t, { BoxCollider2D { size = { 4, 4 } } }, trigger)) end
  t:near(under(CircleCollider2D { radius = 1, isTrigger = true }), math.pi, 1e-4)
  t:near(
    under(
      PolygonCollider2D { points = { { 0, 0 }, { 9, 0 }, { 9, 1 }, { 1, 1 }, { 1, 9 }, { 0, 9 } }, isTrigger = true }
    ),
    3,
    1e-4
  )
  local cross =
    { BoxCollider2D { size = { 9, 1 }, isTrigger = true }, BoxCollider2D { size = { 1, 9 }, isTrigger = true } }
  t:near(under(cross), 7, 1e-4)
end)

test("a box of half the density floats half under, rights itself and falls asleep", function(t)
  local box, rb =
    launch(t, pool(), { position = { 0, 2 }, rotation = 0.9, Rigidbody2D {}, BoxCollider2D { size = { 2, 0.5 } } })
  t:stepUntil(function() return rb.sleeping end, 1500)
  t:near(box.position.y, 0, 1e-3)
  t:near(math.sin(box.rotation), 0, 1e-3)
end)

test("a light plank finds its level, with or without drag", function(t)
  for _, case in ipairs { { 0.5, 2 }, { 0.01, 2 }, { 0.01, 0 }, { 0.5, 30 } } do
    local share, drag = case[1], case[2]
    local water = pool { density = 1, drag = drag, angularDrag = drag }
    local plank =
      launch(t, water, { rotation = 0.05, Rigidbody2D {}, BoxCollider2D { size = { 2, 0.1 }, density = share } })
    t:step(1200)
    t:near(plank.position.y, 0.05 - 0.1 * share, 1e-3, ("density %g, drag %g"):format(share, drag))
  end
end)

test("a plank too light for the step to resolve stays at the surface", function(t)
  local foil = BoxCollider2D { size = { 2, 0.1 }, density = 1e-4 }
  local plank = launch(t, pool(), { position = { 0, -3 }, rotation = 0.05, Rigidbody2D {}, foil })
  t:step(600)
  for _ = 1, 120 do
    t:step()
    t:near(plank.position.y, 0.05, 0.005)
  end
end)

test("with no drag it bobs at the natural frequency, and neither gains nor loses height", function(t)
  local box, rb = launch(
    t,
    pool { drag = 0 },
    { position = { 0, 0.2 }, Rigidbody2D { freezeRotation = true }, BoxCollider2D { size = { 1, 1 } } }
  )
  local ticks = 0
  for _ = 1, 10 do
    ticks = ticks
      + t:stepUntil(function() return rb.velocity.y > 0 end)
      + t:stepUntil(function() return rb.velocity.y < 0 end)
  end
  t:near(ticks * Time.dt / 10, 2 * math.pi / math.sqrt(2 * G), 0.005)
  t:near(box.position.y, 0.2, 0.005)
end)

test("a dense body sinks at its terminal speed and drifts with the flow", function(t)
  for _, drag in ipairs { 4, 1000, 1e9 } do
    local water = pool { density = 1, drag = drag, flow = { 3, 0 } }
    local _, rb = launch(t, water, { position = { 0, -2 }, Rigidbody2D {}, CircleCollider2D { density = 2 } })
    t:step(600)
    t:near(rb.velocity, { 3, -G / drag }, 1e-4)
  end
end)

test("a raft sits lower by the weight of its load", function(t)
  local raft = launch(t, pool(), { Rigidbody2D {}, BoxCollider2D { size = { 4, 1 } } })
  Scene.spawn(GameObject { position = { 0, 1 }, Rigidbody2D { mass = 2 }, BoxCollider2D { size = { 1, 1 } } })
  t:step(900)
  t:near(raft.position.y, -0.25, 0.005)
end)

test("a sleeper follows a change of density or level", function(t)
  local box, rb = launch(t, pool(), { Rigidbody2D {}, BoxCollider2D { size = { 4, 1 } } })
  local function settle()
    t:step()
    t:stepUntil(function() return rb.sleeping end, 1500)
    return box.position.y
  end
  t:near(settle(), 0, 1e-3)
  local water = Scene.find "pool"
  water:getComponent(BuoyancyEffector2D).density = 4
  t:near(settle(), 0.25, 1e-3)
  water.position = { 0, -3 }
  t:near(settle(), -2.75, 1e-3)
  water:getComponent(Collider2D).size = { 400, 102 }
  t:near(settle(), -1.75, 1e-3)
end)

test("a sleeper falls when the fluid is taken away in any manner", function(t)
  for _, drain in ipairs {
    function(water) water:destroy() end,
    function(water) water.active = false end,
    function(water) water:getComponent(Effector2D).enabled = false end,
    function(water) water:getComponent(Collider2D):destroy() end,
    function(water) water:getComponent(Collider2D).ignore = { "default" } end,
  } do
    local _, rb = launch(t, pool(), { Rigidbody2D {}, BoxCollider2D { size = { 4, 1 } } })
    t:stepUntil(function() return rb.sleeping end)
    t:step(10)
    drain(Scene.find "pool")
    t:step(60)
    t:near(rb.velocity.y, -G, 1e-4)
  end
end)
