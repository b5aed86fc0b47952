local course = require "course"

local function kinematic(velocity, spin)
  return Rigidbody2D { type = "kinematic", velocity = velocity, angularVelocity = spin }
end

course.test("rides platforms in every direction", function(t, run)
  for _, velocity in ipairs { vec2(3, 0), vec2(1, 6), vec2(-2, -25) } do
    for _, oneWay in ipairs { false, true } do
      local platform = course.block(-2, 2, -0.2, 0, { oneWay = oneWay }, kinematic())
      run.land(0, 0)
      platform:getComponent(Rigidbody2D).velocity = vec2(run.side * velocity.x, velocity.y)
      run.stayGrounded(60)
      t:near(run.at(), velocity, 1e-3)
      platform:destroy()
    end
  end
end)

course.test("rides a platform that a script places, and lands where it jumped", function(t, run)
  local platform = course.block(-2, 2, -1, 0, {}, kinematic())
  local character = run.land(0, 0)
  for _ = 1, 20 do
    platform.position = platform.position + vec2(run.side * 0.05, 0.05)
    run.stayGrounded(1)
  end
  t:near(run.at(), { 1, 1 }, 1e-3)
  platform:getComponent(Rigidbody2D).velocity = vec2(run.side * 3, 0)
  t:step()
  character:jump(4)
  t:step(59)
  t:near(run.at(), { 4, 1 }, 0.06)
end)

course.test("turns with a platform", function(t, run)
  local platform = course.block(-5, 5, -0.2, 0, {}, kinematic(nil, run.side * 0.3))
  run.land(3, 0)
  run.stayGrounded(60)
  t:near(math.abs(platform:toLocal(run.side * run.at().x, run.at().y).x), 3, 0.15)
  t:between(run.at().y, 0.85, 1.1)
end)

course.test("jumps up through a one-way platform, and drops back", function(t, run)
  course.floor()
  local platform = course.block(-2, 2, 0.8, 1, { oneWay = true })
  local character = run.land(-4, 0)
  t:equal(character:dropThrough(), false)
  run.walk(4)
  run.stayGrounded(60)
  t:near(run.at(), { 0, 0 }, 1e-3)
  run.walk(0)
  character:jump(4)
  t:step(70)
  t:near(run.at().y, 0, 1e-3, "too low a jump")
  character:jump(5)
  t:step(70)
  t:equal(character.ground, platform)
  t:equal(character:dropThrough(), true)
  t:step(40)
  t:near(run.at().y, 0, 1e-3)
end)

course.test("a rising one-way platform picks it up", function(t, run)
  local platform = course.block(-2, 2, -0.2, 0, { oneWay = true }, kinematic { 0, 5 })
  local character = run.land(0, 2)
  run.stayGrounded(10)
  t:equal(character.ground, platform)
end)

course.test("a conveyor carries it", function(t, run)
  course.floor { surfaceSpeed = run.side * 2 }
  run.land(0, 0)
  run.stayGrounded(60)
  t:near(run.at().x, 2, 1e-3)
end)

course.test("a moving wall pushes it", function(t, run)
  course.floor()
  course.block(-run.side * 2, -run.side, 0, 3, {}, kinematic { run.side * 3, 0 })
  run.land(0, 0)
  run.stayGrounded(59)
  t:between(run.at().x, 2.14, 2.41)
end)

course.test("pushes a light crate at its own speed, and a heavy one not at all", function(t, run)
  course.floor()
  for _, case in ipairs { { mass = 1, low = 4.2, high = 5 }, { mass = 20, low = 1.49, high = 1.51 } } do
    local crate = course.block(run.side, run.side * 2, 0, 1, {}, Rigidbody2D { mass = case.mass })
    run.land(0, 0)
    run.walk(2)
    run.stayGrounded(120)
    t:between(run.side * crate.position.x, case.low, case.high)
    crate:destroy()
  end
end)

course.test("pushes with pushForce and no more", function(t, run)
  course.floor { friction = 0 }
  local crate = course.block(run.side * 0.4, run.side * 1.4, 0, 1, {}, Rigidbody2D { mass = 100 })
  run.land(0, 0, { pushForce = 200 })
  run.walk(20)
  t:step(60)
  t:near(crate:getComponent(Rigidbody2D).velocity.x, run.side * 2, 0.05)
end)

course.test("weighs a seesaw down, and rides a dynamic lift", function(t, run)
  local plank = course.block(-3, 3, -0.2, 0, {}, Rigidbody2D {}, HingeJoint2D { limits = { -0.3, 0.3 } })
  run.land(2, 0)
  run.stayGrounded(90)
  t:near(plank.rotation, -run.side * 0.3, 0.02)
  plank:destroy()
  local motor = SliderJoint2D { axis = { 0, 1 }, motorSpeed = 2, maxMotorForce = 500 }
  course.block(-3, 3, -0.2, 0, {}, Rigidbody2D {}, motor)
  run.land(0, 0)
  run.stayGrounded(60)
  t:near(run.at().y, 2, 0.1)
end)

course.test("passes what it ignores, and triggers see it", function(t, run)
  local heard = {}
  local Listener = Component {}
  function Listener.onTriggerEnter() heard[#heard + 1] = "enter" end
  function Listener.onTriggerExit() heard[#heard + 1] = "exit" end
  course.floor()
  local function wall(x, ...) return course.block(run.side * x, run.side * (x + 0.5), 0, 3, ...) end
  wall(1, { layer = "ghost" })
  wall(2, { ignore = { "hero" } })
  wall(4, { isTrigger = true }, Listener {})
  local collider = run.land(0, 0, {}, Listener {}):getComponent(Collider2D)
  collider.layer, collider.ignore = "hero", { "ghost" }
  Physics2D.ignoreCollision(collider, wall(3):getComponent(Collider2D))
  run.walk(6)
  t:step(60)
  t:near(run.at().x, 6, 1e-3)
  t:equal(heard, { "enter", "enter", "exit", "exit" })
end)

course.test("move slides at once, and a teleport or lost ground leaves it in the air", function(t, run)
  local floor = course.floor()
  local character = run.spawn(0, 1)
  character:move(run.side * 5, -3)
  t:near(run.at(), { 5, 0 }, 1e-3)
  t:that(character.grounded)
  t:equal(character.velocity, vec2(0, 0))
  character.gameObject:teleport(0, 3)
  t:step()
  t:that(not character.grounded)
  t:step(60)
  floor:destroy()
  t:equal(character:getContacts(), {})
  t:step()
  t:that(not character.grounded)
end)

course.test("seen from above, it slides along a steep wall and never falls", function(t, run)
  course.slope(60, run.side)
  local character = run.spawn(0, 2, { topDown = true })
  t:step(10)
  t:near(run.at(), { 0, 2 })
  run.walk(4)
  character:move(run.side * 2, 0)
  local start = run.at()
  for _ = 1, 60 do
    character.velocity = vec2(0, 0)
    t:step()
  end
  t:near(run.at() - start, { 1, math.sqrt(3) }, 1e-3)
  t:that(not character.grounded)
end)

course.test("stops a ball, hears it, and bears a crate", function(t, run)
  local Listener = Component { heard = {} }
  function Listener:onCollisionEnter(hit) self.heard[#self.heard + 1] = hit.other.name end
  course.floor()
  local listener = run.land(0, 0, {}, Listener {}):getComponent(Listener)
  local ball = Scene.spawn(GameObject {
    name = "ball",
    position = { run.side * 3, 0.8 },
    Rigidbody2D { velocity = { -run.side * 50, 0 }, gravityScale = 0 },
    CircleCollider2D { radius = 0.1 },
  })
  local crate = course.block(-0.5, 0.5, 2, 3, {}, Rigidbody2D { freezeRotation = true })
  crate.name = "crate"
  run.stayGrounded(60)
  t:equal(listener.heard, { "ball", "crate" })
  t:that(run.side * ball.position.x > 0)
  t:near(crate.position.y, 2.1, 0.01)
  t:near(run.at(), { 0, 0 }, 1e-3)
  run.walk(3)
  t:step(120)
  t:near(run.at().x, 6, 0.1)
  t:that(crate.position.y < 1, "a sleeping crate falls when it walks away")
end)

course.test("works under a parent, mirrored, and with a kinematic body", function(t, run)
  local platform = course.block(-9, 9, -1, 0, {}, kinematic { run.side, 0 })
  for _, body in ipairs { false, kinematic() } do
    local object = run.land(0, 0, {}, body).gameObject
    object.parent, object.scale = platform, vec2(-1, 1)
    local start = run.at()
    run.walk(2)
    run.stayGrounded(60)
    t:near(run.at() - start, { 3, 0 }, 1e-3)
  end
end)

test("mistakes name their cause", function(t)
  local object = Scene.spawn(GameObject { CharacterController2D {} })
  local character = object:getComponent(CharacterController2D)
  local function refused(part, method, ...)
    local arguments = { ... }
    t:raises(function() method(table.unpack(arguments)) end, part)
  end
  refused("needs a collider", character.walk, character, 1)
  object:addComponent(BoxCollider2D {})
  refused("jump", character.jump, character, 0 / 0)
  refused("use teleport", character.move, character, 1e6, 0)
  refused("slopeLimit", CharacterController2D, { slopeLimit = 45 })
  refused("already has", object.addComponent, object, CharacterController2D {})
  object:addComponent(Rigidbody2D {})
  refused("dynamic Rigidbody2D", character.walk, character, 1)
end)
