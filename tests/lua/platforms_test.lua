local props = require "fixtures.props"

local function platform(body, ...)
  return { position = { 0, -0.5 }, Rigidbody2D(body or { type = "kinematic" }), BoxCollider2D { size = { 8, 1 } }, ... }
end

test("moveTo arrives in one step, and then stops", function(t)
  local object, rb = props.spawn(platform())
  rb:moveTo({ 1, 2 }, 0.5)
  t:near(object.position, { 0, -0.5 })
  for _ = 1, 2 do
    t:step()
    t:near(object.position, { 1, 2 }, 1e-6)
    t:near(object.rotation, 0.5, 1e-6)
  end
end)

test("moveTo carries a rider", function(t)
  local _, rb = props.spawn(platform())
  local crate = props.crate(0, 0.5)
  for tick = 1, 120 do
    rb:moveTo { tick / 120, -0.5 }
    t:step()
  end
  t:near(crate.position, { 1, 0.5 }, 0.05)
end)

test("moveTo turns the short way, and keeps the spin if given no rotation", function(t)
  local object, rb = props.spawn(platform { type = "kinematic", angularVelocity = 6 })
  rb:moveTo { 0, 0 }
  t:step()
  t:near(object.rotation, 0.1, 1e-6)
  rb:moveTo({ 0, 0 }, 2 * math.pi - 0.1)
  t:step()
  t:near(object.rotation, -0.1, 1e-6)
end)

test("moveTo puts a static body there at once, with what is below it", function(t)
  local object, rb = props.spawn(platform({ type = "static" }, GameObject(platform())))
  rb:moveTo { 3, 0 }
  t:near(object.children[1].worldPosition, { 3, -0.5 })
end)

test("moveTo refuses what it cannot do", function(t)
  local _, rb = props.spawn(platform())
  t:raises(function() rb:moveTo { 0 / 0, 0 } end, "moveTo")
  t:raises(function() rb:moveTo({ 0, 0 }, math.huge) end, "moveTo")
  t:raises(function() rb:moveTo { 1e8, 0 } end, "teleport")
end)

for _, kind in ipairs { "kinematic", "dynamic" } do
  test("a kinematic child of a " .. kind .. " body carries a rider", function(t)
    local parent =
      props.spawn { Rigidbody2D { type = kind, gravityScale = 0, velocity = { 0.5, 0 } }, GameObject(platform()) }
    local crate = props.crate(0, 0.5)
    t:step(120)
    t:near(crate.position, { 1, 0.5 }, 0.05)
    t:equal(parent.children[1].position, vec2(0, -0.5))
  end)
end

test("a carried body's own velocity adds to the ride, but moveTo is in the world", function(t)
  local lift = GameObject(platform { type = "kinematic", velocity = { 0, 1 } })
  local child = props.spawn({ Rigidbody2D { type = "kinematic", velocity = { 2, 0 } }, lift }).children[1]
  t:step(60)
  t:near(child.worldPosition, { 2, 0.5 }, 1e-5)
  child:getComponent(Rigidbody2D):moveTo { 3, 1 }
  t:step()
  t:near(child.worldPosition, { 3, 1 }, 1e-5)
end)

test("getContacts lists the collisions of all its colliders, asleep too", function(t)
  local floor = props.floor()
  props.spawn { BoxCollider2D { isTrigger = true } }
  local crate, rb = props.crate(0, 0.6, GameObject { position = { 2, 0 }, BoxCollider2D {} })
  t:equal(rb:getContacts(), {})
  t:stepUntil(function() return rb.sleeping end, 200)
  local hits = rb:getContacts()
  t:equal(#hits, 2)
  for _, hit in ipairs(hits) do
    t:that(hit.other == floor and hit.ownCollider.body == rb)
    t:near(hit.normal, { 0, 1 }, 1e-3)
  end
  crate.children[1]:destroy()
  t:equal(#rb:getContacts(), 1)
  rb.enabled = false
  t:equal(rb:getContacts(), {})
end)

test("a body with a kinematic child and its rider still falls asleep", function(t)
  props.floor()
  local deck = platform()
  deck.position = { 0, 2 }
  local _, cart = props.crate(0, 0.6, GameObject(deck))
  local rider, rb = props.crate(0, 3.7)
  t:stepUntil(function() return cart.sleeping and rb.sleeping end, 300)
  t:near(rider.position, { 0, 3.5 }, 0.02)
end)
