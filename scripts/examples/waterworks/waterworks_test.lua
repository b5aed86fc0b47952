local function water() return Scene.find("water"):getComponent(Fluid2D) end

local function angle(name) return Scene.find(name):getComponent(HingeJoint2D).angle end

local function countWater(low, high)
  local fluid, count = water(), 0
  for i = 1, fluid.particleCount do
    local at = vec2(fluid:getPosition(i))
    if at.x > low.x and at.x < high.x and at.y > low.y and at.y < high.y then count = count + 1 end
  end
  return count
end

local function drag(t, from, to)
  t:moveMouse(from.x, from.y)
  t:hold "mouse1"
  t:step()
  t:moveMouse(to.x, to.y)
  t:release "mouse1"
  t:step()
end

test("the geared wheel lifts water to the flume, whose fall turns the mill", function(t)
  t:load "main.lua"
  local count = water().particleCount
  t:step(480)
  t:near(angle "motor", -2.4 * angle "wheel", 0.01)
  t:that(countWater(vec2(-0.5, 5), vec2(2.5, 6.5)) > 20)
  t:that(math.abs(angle "mill") > 1)
  t:equal(countWater(vec2(-9, 0.4), vec2(9, 10)), count)
end)

test("a stroke cuts the flume: one half falls, and the other swings down from its nail", function(t)
  t:load "main.lua"
  drag(t, vec2(1, 6), vec2(1, 4.5))
  t:step(40)
  local heights = {}
  for _, half in ipairs(Scene.findAll "cuttable") do
    if half.name == "flume" then heights[half:getComponent(HingeJoint2D) and "nailed" or "loose"] = half.position.y end
  end
  t:between(heights.nailed, 4.3, 4.7)
  t:between(heights.loose, 0, 4.7)
end)

test("cutting the load lets the counterweight down", function(t)
  t:load "main.lua"
  local counterweight = Scene.find "counterweight"
  local height = counterweight.position.y
  drag(t, vec2(4.5, 6), vec2(6.2, 6))
  t:step(45)
  t:that(counterweight.position.y < height - 0.5)
end)

test("water runs into a hole that is dug", function(t)
  t:load "main.lua"
  t:moveMouse(8.4, 1.5)
  t:hold "mouse2"
  t:step(45)
  t:that(countWater(vec2(8.3, 1), vec2(9, 2)) > 10)
end)

test("S stops the motor, and space drops a melon", function(t)
  t:load "main.lua"
  local things = #Scene.findAll "cuttable"
  t:press "space"
  t:hold "s"
  t:step(35)
  t:equal(Scene.find("motor"):getComponent(HingeJoint2D).motorSpeed, 0)
  t:equal(#Scene.findAll "cuttable", things + 1)
end)

test("crumbs are cleared away once there are too many things", function(t)
  t:load "main.lua"
  local log = Scene.find "log"
  log:shatter(log.position, 64)
  t:that(#Scene.findAll "cuttable" > 60)
  t:step(15)
  t:equal(#Scene.findAll "cuttable", 60)
end)
