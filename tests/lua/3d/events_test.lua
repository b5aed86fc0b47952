-- Collision, trigger and joint events in 3D.
local lab = require "lab"
local X, Y, Z = lab.X, lab.Y, lab.Z

local heard
local Listener = Component {}
for _, event in ipairs { "CollisionEnter", "CollisionExit", "TriggerEnter", "TriggerExit", "JointBreak" } do
  Listener["on" .. event] = function(self, hit)
    self.hit = hit
    table.insert(heard, self.gameObject.name .. "." .. event)
  end
end

local function begin(t, gravity)
  heard = {}
  lab.begin(t, gravity)
end

-- The events since the last call, sorted, since either side may hear first.
local function take()
  table.sort(heard)
  local text = table.concat(heard, " ")
  heard = {}
  return text
end

test("each side gets a hit of its own, which may be kept", function(t)
  begin(t, 0)
  local floor = lab.floor()
  floor:addComponent(Listener {})
  local rb, ball = lab.body {
    position = { 2, 0.55, 3 },
    Rigidbody3D { mass = 2, velocity = -Y * 6 },
    SphereCollider3D {},
    Listener {},
  }
  t:step(10)
  local ours, theirs = ball:getComponent(Listener).hit, floor:getComponent(Listener).hit
  t:that(ours.other == floor and ours.collider == floor:getComponent(Collider3D) and ours.body == nil)
  t:that(theirs.other == ball and theirs.body == rb and theirs.ownCollider == ours.collider)
  t:near(ours.point, vec3(2, 0, 3), 0.06)
  t:near(ours.normal, Y, 1e-6)
  t:near(theirs.normal, -Y, 1e-6)
  t:near(ours.speed, 6, 0.01)
  t:near(ours.relativeVelocity, Y * 6, 0.01)
  t:near(ours.impulse, 12, 0.5)
end)

test("events reach the collider's object and its body's, once for each pair of colliders", function(t)
  begin(t)
  lab.floor()
  local function foot(name, x) return GameObject3D { name = name, position = X * x, BoxCollider3D {}, Listener {} } end
  local rb =
    lab.body { name = "body", position = Y * 0.5, Rigidbody3D {}, Listener {}, foot("left", -1), foot("right", 1) }
  t:stepUntil(lab.allAsleep, 300)
  t:equal(take(), "body.CollisionEnter body.CollisionEnter left.CollisionEnter right.CollisionEnter")
  t:equal(#rb:getContacts(), 2)
  rb.velocity = Y * 5
  t:step(5)
  t:equal(take(), "body.CollisionExit body.CollisionExit left.CollisionExit right.CollisionExit")
end)

test("a ball that rolls over many triangles enters their mesh once, and its weight is reported", function(t)
  begin(t)
  local Scales = Component {}
  function Scales:onCollisionStay(hit) self.weight = hit.impulse / Time.dt end
  Scene.spawn(GameObject3D { lab.grid(40, 0.5) })
  local rb = lab.body {
    name = "ball",
    position = Y * 0.5,
    Rigidbody3D { velocity = { 3, 0, 2 } },
    SphereCollider3D {},
    Listener {},
    Scales {},
  }
  t:step(120)
  t:equal(take(), "ball.CollisionEnter")
  t:near(rb:getComponent(Scales).weight / rb.mass, lab.G, 0.05)
end)

test("a trigger hears a body pass at any speed, and does not slow it", function(t)
  for _, speed in ipairs { 5, 600 } do
    begin(t, 0)
    Scene.spawn(GameObject3D { name = "gate", BoxCollider3D { size = { 2, 2, 0.1 }, isTrigger = true }, Listener {} })
    local rb = lab.body { position = -Z * 3, Rigidbody3D { velocity = Z * speed }, SphereCollider3D { radius = 0.1 } }
    t:step(60)
    t:equal(take(), "gate.TriggerEnter gate.TriggerExit")
    t:near(rb.velocity, Z * speed, 1e-6)
  end
end)

test("a destroyed body leaves what it touched", function(t)
  begin(t)
  lab.floor():addComponent(Listener {})
  Scene.spawn(GameObject3D { name = "zone", SphereCollider3D { radius = 3, isTrigger = true }, Listener {} })
  local _, box = lab.body { position = Y * 0.5, Rigidbody3D {}, BoxCollider3D {} }
  t:stepUntil(lab.allAsleep, 300)
  t:equal(take(), "floor.CollisionEnter zone.TriggerEnter")
  box:destroy()
  t:step()
  t:equal(take(), "floor.CollisionExit zone.TriggerExit")
end)

test("layers and ignoreCollision let bodies pass, unheard", function(t)
  begin(t)
  local floor = lab.floor { layer = "ground" }
  local function drop(x, ignore)
    return select(
      2,
      lab.body {
        name = "box" .. x,
        position = { x, 0.6, 0 },
        Rigidbody3D {},
        BoxCollider3D { ignore = ignore },
        Listener {},
      }
    )
  end
  local held, layered, exempt = drop(0), drop(2, { "ground" }), drop(4)
  Physics3D.ignoreCollision(exempt:getComponent(Collider3D), floor:getComponent(Collider3D))
  t:step(60)
  t:equal(take(), "box0.CollisionEnter")
  t:that(held.position.y > 0.49 and layered.position.y < -4 and exempt.position.y < -4)
end)

test("onPreCollision lets a fast body through or bounces it, before the touch has any effect", function(t)
  for _, speed in ipairs { 5, 300 } do
    for answer, expected in pairs { [false] = 1, [{ restitution = 1 }] = -1, [true] = 0 } do
      begin(t, 0)
      local Rule = Component {}
      function Rule:onPreCollision(hit)
        self.normal = hit.normal
        return answer
      end
      Scene.spawn(GameObject3D { BoxCollider3D { size = { 4, 4, 0.05 } } })
      local rb =
        lab.body { position = -Z * 2, Rigidbody3D { velocity = Z * speed }, SphereCollider3D { radius = 0.1 }, Rule {} }
      t:step(60)
      t:near(rb.velocity / speed, Z * expected, 0.01)
      t:near(rb:getComponent(Rule).normal, -Z, 1e-4)
    end
  end
end)

test("both objects hear that their joint breaks", function(t)
  begin(t)
  local _, hook = lab.body { name = "hook", Rigidbody3D { type = "kinematic" }, Listener {} }
  local _, load = lab.body {
    name = "load",
    position = -Y,
    Rigidbody3D {},
    DistanceJoint3D { connected = hook, breakForce = 9 },
    Listener {},
  }
  t:step(30)
  t:equal(take(), "hook.JointBreak load.JointBreak")
  t:equal(load:getComponent(Joint3D), nil)
  t:that(load.position.y < -2)
end)
