local rig = require "rig"
local G, at, start, weight = rig.G, rig.at, rig.start, rig.weight

test("a rope reels in, and drops its load when disconnected or broken", function(t)
  local load = weight(0, -2, 1)
  local rope = start(t, load, GameObject { Rope2D { connected = load } })
  local object = rope.connected
  t:near(rope.length, 2, 1e-9)
  for _ = 1, 60 do
    rope.length = rope.length - 0.01
    t:step()
  end
  t:near(object.position.y, -1.4, 0.03)
  rope.connected = nil
  t:step(60)
  t:that(object.position.y < -4)
  rope.breakForce = 1
  t:step(5)
  t:that(rope.linkCount < 25)
end)

test("an overloaded rope snaps rather than falling to bits", function(t)
  local load = weight(0, -5, 20)
  local rope = start(t, load, GameObject { Rope2D { connected = load, breakForce = 150 } })
  t:step(60)
  t:between(rope.linkCount, 23, 24)
end)

test("a pin follows its object, and ends with it", function(t)
  local body = start(t, GameObject { VerletBody2D { points = { { 1, 0 } } } }, GameObject { name = "hook" })
  body:attach(1, Scene.find "hook")
  Scene.find("hook").position = vec2(0, 2)
  t:step(2)
  t:near(at(body, 1), vec2(1, 2), 1e-6)
  Scene.find("hook"):destroy()
  t:step(60)
  t:that(at(body, 1).y < 0)
end)

test("described chains, springs and offsets", function(t)
  local body = start(
    t,
    GameObject {
      VerletBody2D {
        points = { { 0, 0 }, { 0, 1 }, { 2, 0 }, { 0.5, -2 } },
        pins = { { 0, 0 } },
        chains = { { 1, 2 } },
        offsets = { { 1, 3 } },
        springs = { { 1, 4 } },
        selfCollision = false,
      },
    }
  )
  t:step(20)
  t:that(at(body, 2).y < 0.6, "a chain goes slack")
  t:near(at(body, 3), vec2(2, 0), 0.01)
  t:near(at(body, 4):length(), vec2(0.5, -2):length(), 0.01)
end)

test("particles, links and pins are added and removed by method", function(t)
  local body = start(t, GameObject { VerletBody2D { damping = 4 } })
  local spare, top, bob = body:addParticle(5, 5), body:addParticle(0, 0), body:addParticle(0, -1, { mass = 2 })
  body:pin(top)
  body:addLink(top, bob, { kind = "spring", stiffness = 100 })
  body:removeParticle(spare)
  t:step(240)
  t:near(at(body, 1).y, -1 - 2 * G / 100, 0.01)
  t:equal(body:nearest(0, 0.2), 2)
  t:equal(body:nearest(9, 9, 1), nil)
  t:equal({ body:removeLink(1, 2), body.linkCount }, { true, 0 })
end)

test("a disabled body waits, and a destroyed one can be read until the tick ends", function(t)
  local body = start(t, GameObject { VerletBody2D { points = { { 1, 2 } }, enabled = false } })
  t:step(5)
  t:equal(at(body, 1), vec2(1, 2))
  body.enabled = true
  t:step(5)
  body:destroy()
  t:that(at(body, 1).y < 2)
  t:raises(function() body:addParticle(0, 0) end, "destroyed")
end)

test("particles come at their rate, up to a limit, and go when their time is up", function(t)
  local jet = start(t, GameObject { Particles2D { rate = 120, velocity = { 20, 0 }, lifetime = 0.5 } })
  t:step(60)
  t:equal(jet.particleCount, 60)
  jet.maxParticles = 0
  t:equal(jet:emit(), nil)
  t:step(31)
  t:equal(jet.particleCount, 0)
end)

test("mistakes name their cause and change nothing", function(t)
  local body = start(t, GameObject { VerletBody2D { points = { { 0, 0 }, { 1, 0 } } } })
  t:raises(function() body:getPosition(3) end, "getPosition")
  t:raises(function() body:addLink(1, 1) end, "itself")
  t:raises(function() body:addParticle(0, 0, { radios = 1 }) end, "radius")
  t:raises(function() body.chains = { { 1, 3 } } end, "beyond the last")
  t:equal({ body.particleCount, body.linkCount }, { 2, 0 })
end)
