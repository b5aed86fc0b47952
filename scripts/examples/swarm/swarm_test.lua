local Mote = require "mote"

local function mean(f)
  local motes, sum = Scene.getComponents(Mote), 0
  for _, mote in ipairs(motes) do
    sum = sum + f(mote.gameObject.position, mote.body.velocity)
  end
  return sum / #motes
end

test("ten thousand circles and boxes have a script and a sprite each", function(t)
  t:load "main.lua"
  t:step()
  t:equal(#Scene.getComponents(Mote), 10000)
  t:equal(#Scene.getComponents(SpriteRenderer), 10000)
  t:between(#Scene.getComponents(CircleCollider2D), 4000, 6000)
end)

test("the swarm circles the beacon, and space turns it round", function(t)
  local function turning(position, velocity) return position:normalized():cross(velocity) end
  t:load("main.lua", { count = 200 })
  t:step(180)
  t:between(mean(turning), 3, 8)
  t:press "space"
  t:step(300)
  t:between(mean(turning), -8, -3)
end)

test("the mouse attracts and repels it, and the bounds hold it in", function(t)
  local mouse = vec2(20, 10)
  local function distance(position) return position:distance(mouse) end
  t:load("main.lua", { count = 200 })
  local before = mean(distance)
  t:moveMouse(mouse)
  t:hold "mouse1"
  t:step(240)
  t:between(mean(distance), 0, before / 2)
  t:release "mouse1"
  t:hold "mouse2"
  t:step(400)
  t:that(mean(distance) > before)
  local corner = Physics2D.bounds.max
  t:equal(mean(function(at) return math.abs(at.x) < corner.x and math.abs(at.y) < corner.y and 1 or 0 end), 1)
end)
