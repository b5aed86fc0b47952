local journal = require "fixtures.journal"
local props = require "fixtures.props"

local Listener = journal.class(Component, "onCollisionEnter", "onCollisionExit", "onTriggerEnter", "onTriggerExit")

local function zone(...)
  local trigger = BoxCollider2D { size = { 4, 4 }, isTrigger = true }
  return props.spawn { name = "zone", trigger, ... }
end

test("a trigger hears a body pass, and does not slow it", function(t)
  zone(Listener {})
  local _, rb = props.crate(0, 4)
  t:step(90)
  t:equal(journal.take(), "zone.onTriggerEnter zone.onTriggerExit")
  t:near(rb.velocity.y, -9.81 * 1.5, 1e-3)
end)

test("a trigger's hit names both sides and nothing else", function(t)
  local Keeper = Component { stays = 0 }
  function Keeper:onTriggerStay(hit)
    self.hit, self.stays = hit, self.stays + 1
  end
  local area = zone(Keeper {})
  local crate, rb = props.crate(0, 0)
  t:step(5)
  local keeper = area:getComponent(Keeper)
  local hit = keeper.hit
  t:between(keeper.stays, 4, 5)
  t:that(hit.other == crate and hit.body == rb and hit.collider == crate:getComponent(Collider2D))
  t:that(hit.ownCollider == area:getComponent(Collider2D))
  t:equal({ hit.point, hit.normal, hit.impulse, hit.speed, hit.relativeVelocity }, {})
end)

test("a trigger sees kinematic and script-moved colliders", function(t)
  zone(Listener {})
  for _, body in ipairs { false, Rigidbody2D { type = "kinematic" } } do
    local mover = props.spawn { position = { 9, 0 }, BoxCollider2D {}, body }
    t:step()
    mover.position = { 0, 0 }
    t:step()
    t:equal(journal.take(), "zone.onTriggerEnter")
    mover.position = { 9, 0 }
    t:step()
    t:equal(journal.take(), "zone.onTriggerExit")
  end
end)

test("flipping isTrigger ends one kind of touch and begins the other", function(t)
  local floor = props.floor(Listener {}):getComponent(Collider2D)
  props.crate(0, 0.499)
  t:step(2)
  t:equal(journal.take(), "floor.onCollisionEnter")
  floor.isTrigger = true
  t:step(3)
  t:equal(journal.take(), "floor.onCollisionExit floor.onTriggerEnter")
  floor.isTrigger = false
  t:step(3)
  t:equal(journal.take(), "floor.onTriggerExit floor.onCollisionEnter")
end)

test("a child trigger is heard on its object and its body's, and sleep ends nothing", function(t)
  props.floor()
  local foot = GameObject { name = "foot", position = { 0, -0.5 }, CircleCollider2D { isTrigger = true }, Listener {} }
  local _, rb = props.crate(0, 0.5, foot, journal.class(Component, "onTriggerEnter", "onTriggerExit") {})
  t:stepUntil(function() return rb.sleeping end, 200)
  t:step(5)
  t:equal(journal.take(), "foot.onTriggerEnter crate.onTriggerEnter")
end)

test("a script destroyed inside a trigger gets a trigger's exit", function(t)
  local area = zone(Listener {})
  props.crate(0, 0)
  t:step()
  area:getComponent(Listener):destroy()
  t:step()
  t:equal(journal.take(), "zone.onTriggerEnter zone.onTriggerExit")
end)
