local journal = require "fixtures.journal"

local Listener = journal.class(Component, "onCollisionEnter", "onCollisionExit")

local function ground(...)
  return GameObject { name = "ground", position = { 0, -0.5 }, BoxCollider2D { size = { 20, 1 } }, ... }
end
local function ball(...)
  return GameObject { name = "ball", position = { 0, 0.5 }, Rigidbody2D {}, CircleCollider2D { radius = 0.5 }, ... }
end

-- The events since the last call, sorted, since either side may hear first.
local function heard()
  local events = {}
  for event in journal.take():gsub("onCollision", ""):gmatch "%S+" do
    events[#events + 1] = event
  end
  table.sort(events)
  return table.concat(events, " ")
end

test("each side gets a hit of its own, which may be kept", function(t)
  local Keeper = Component {}
  function Keeper:onCollisionEnter(hit) self.hit = hit end
  t:load(Scene { Physics2DSystem { gravity = { 0, 0 } }, ground(Keeper {}), ball(Keeper {}) })
  local floor, object = Scene.find "ground", Scene.find "ball"
  local rb = object:getComponent(Rigidbody2D)
  object.position, rb.velocity, rb.mass = { 2, 0.55 }, { 0, -6 }, 2
  t:step(30)
  local ours, theirs = object:getComponent(Keeper).hit, floor:getComponent(Keeper).hit
  t:that(ours.other == floor and ours.collider == floor:getComponent(Collider2D) and ours.body == nil)
  t:that(theirs.other == object and theirs.body == rb and theirs.ownCollider == ours.collider)
  t:near(ours.point, { 2, 0 }, 0.06)
  t:near(ours.normal, { 0, 1 })
  t:near(theirs.normal, { 0, -1 })
  t:near(ours.speed, 6, 0.01)
  t:near(ours.relativeVelocity, { 0, 6 }, 0.01)
  t:near(ours.impulse, 12, 0.5)
  t:raises(function() ours.speed = 0 end, "read-only")
end)

test("a callback gets its hit through `...` too, and is called if it takes none", function(t)
  local Variadic, Plain = Component {}, Component { calls = 0 }
  function Variadic:onCollisionEnter(...) self.hit = ... end
  function Plain:onCollisionEnter() self.calls = self.calls + 1 end
  t:load(Scene { ground(), ball(Variadic {}, Plain {}) })
  t:step(2)
  t:equal(Scene.getComponents(Variadic)[1].hit.other.name, "ground")
  t:equal(Scene.getComponents(Plain)[1].calls, 1)
end)

test("events reach the collider's object and its body's, once for each pair of colliders", function(t)
  local function foot(name, x) return GameObject { name = name, position = { x, 0 }, BoxCollider2D {}, Listener {} } end
  local legs = GameObject { name = "legs", Listener {}, foot("left", -1), foot("right", 1) }
  t:load(Scene { ground(), GameObject { name = "body", position = { 0, 0.5 }, Rigidbody2D {}, Listener {}, legs } })
  t:step(10)
  t:equal(heard(), "body.Enter body.Enter left.Enter right.Enter")
end)

test("stay gives the impulse of the whole step, and sleep causes no enter or exit", function(t)
  local Scales = Component {}
  function Scales:onCollisionStay(hit) self.weight = hit.impulse / Time.dt end
  t:load(Scene { ground(), ball(Listener {}, Scales {}) })
  local rb = Scene.find("ball"):getComponent(Rigidbody2D)
  t:stepUntil(function() return rb.sleeping end)
  t:near(rb:getComponent(Scales).weight, rb.mass * 9.81, 0.05)
  rb.sleeping = false
  t:step(5)
  t:equal(heard(), "ball.Enter")
end)

local endings = {
  ["a jump"] = function(object) object:getComponent(Rigidbody2D):setVelocity(0, 10) end,
  ["a teleport"] = function(object) object:teleport(0, 50) end,
  ["destroying the object"] = function(object) object:destroy() end,
  ["destroying the collider"] = function(object) object:getComponent(Collider2D):destroy() end,
  ["destroying the body"] = function(object) object:getComponent(Rigidbody2D):destroy() end,
  ["destroying the ground"] = function() Scene.find("ground"):destroy() end,
  ["deactivating the object"] = function(object) object.active = false end,
  ["disabling the collider"] = function(object) object:getComponent(Collider2D).enabled = false end,
  ["shrinking the collider"] = function(object)
    object:getComponent(Collider2D).radius = 0.01
    object:getComponent(Rigidbody2D).gravityScale = 0
  end,
  ["making the body static"] = function(object) object:getComponent(Rigidbody2D).type = "static" end,
  ["ignoring the layer"] = function(object) object:getComponent(Collider2D).ignore = { "default" } end,
  ["loading a scene"] = function() Scene.load(Scene {}) end,
}
for name, ending in pairs(endings) do
  test(name .. " gives each side one exit, asleep or awake", function(t)
    for _, ticks in ipairs { 2, 120 } do
      t:load(Scene { ground(Listener {}), ball(Listener {}) })
      t:step(ticks)
      t:equal(heard(), "ball.Enter ground.Enter")
      ending(Scene.find "ball")
      t:step(10)
      t:equal(heard(), "ball.Exit ground.Exit")
    end
  end)
end

test("both sides get the enter and the exit, though each destroys the other", function(t)
  local Killer = Component {}
  function Killer:onCollisionEnter(hit) hit.other:destroy() end
  t:load(Scene { ground(Killer {}, Listener {}), ball(Killer {}, Listener {}) })
  t:step()
  t:equal(heard(), "ball.Enter ball.Exit ground.Enter ground.Exit")
end)

test("an exit goes to exactly the scripts that were there at the enter", function(t)
  t:load(Scene { ground(), ball(Listener { label = "disabled" }, Listener { label = "destroyed" }) })
  t:step(2)
  journal.take()
  local object = Scene.find "ball"
  local listeners = object:getComponents(Listener)
  object:addComponent(Listener { label = "late" })
  listeners[1].enabled = false
  listeners[2]:destroy()
  t:step()
  t:equal(heard(), "destroyed.Exit")
  object:teleport(0, 50)
  t:step(2)
  t:equal(heard(), "disabled.Exit")
end)
