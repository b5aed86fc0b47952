local Race = require "race"

local function start(t)
  t:load "main.lua"
  return Scene.find "car", #Scene.getComponents(HingeJoint2D)
end

local function driveTo(t, car, x)
  t:hold "d"
  t:stepUntil(function() return car.position.x > x end, 1800)
  t:release "d"
end

test("the bridge carries the car to the flag, and the camera follows", function(t)
  local car, hinges = start(t)
  driveTo(t, car, 79)
  t:that(Scene.getSystem(Race).won)
  t:equal(t:sounds(), { "sounds/engine.wav", "sounds/splash.wav", "sounds/finish.wav" })
  t:equal(#Scene.getComponents(HingeJoint2D), hinges)
  t:near(Camera.position.x, car.position.x, 4)
end)

test("a jump onto the bridge breaks it, and the car can paddle out of the lake", function(t)
  local car, hinges = start(t)
  driveTo(t, car, 19)
  t:hold "d"
  t:press "space"
  t:stepUntil(function() return car.position.y < -1.5 end)
  t:that(#Scene.getComponents(HingeJoint2D) < hinges)
  t:contains(table.concat(t:sounds(), " "), "sounds/snap.wav sounds/splash.wav")
  driveTo(t, car, 79)
  t:that(Scene.getSystem(Race).won)
end)

test("crates float, and R starts again", function(t)
  local car = start(t)
  t:step(400)
  t:near(Scene.findAll("crate")[1].position.y, -1.8 + 0.6 * (0.5 - 24 / 80), 0.02)
  driveTo(t, car, 5)
  t:press "r"
  t:step(2)
  t:near(Scene.find("car").position.x, 0, 0.01)
end)

test("a gamepad's stick drives, and paddles", function(t)
  local car = start(t)
  t:moveAxis("pad.leftx", 1)
  t:stepUntil(function() return car.position.x > 5 end)
  car:teleport(46, -1.8)
  t:stepUntil(function() return car.position.x > 66 end)
end)
