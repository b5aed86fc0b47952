local Rally = require "rally"
local island = require "island"

local function start(t)
  t:load "main.lua"
  return Scene.find "truck", Scene.getSystem(Rally)
end

-- Steers for a point a little further along the track.
local function followTrack(t, truck)
  local angle = math.atan(-truck.position.z, truck.position.x)
  local aside = truck:toLocal(island.trackPoint(angle + 0.25)).x
  t:release("a", "d")
  t:hold "w"
  if math.abs(aside) > 0.7 then t:hold(aside > 0 and "d" or "a") end
end

test("a lap passes every gate in turn, and the camera follows", function(t)
  local truck, rally = start(t)
  t:stepUntil(function()
    followTrack(t, truck)
    t:that(truck.up.y > 0.5, "on its wheels")
    return rally:isFinished()
  end, 2400)
  t:equal(#t:sounds(), 1 + 6, "the engine, and each gate")
  t:between(truck:toLocal(Camera3D.position).z, 5, 10)
end)

test("a gate does not count out of turn, and R starts again", function(t)
  local truck, rally = start(t)
  local from, last = truck.position, rally.gates[6]
  t:stepUntil(function()
    followTrack(t, truck)
    return last:toLocal(truck.position).z < -3
  end)
  t:equal(rally.passed, 0)
  t:press "r"
  t:step(2)
  t:near(Scene.find("truck").position, from, 0.05)
end)

test("Space puts an overturned truck back on its wheels", function(t)
  local truck = start(t)
  t:stepUntil(function()
    truck:getComponent(Rigidbody3D):addTorque(truck.forward * 12000)
    return truck.up.y < -0.8
  end)
  t:press "space"
  t:step(90)
  t:that(truck.up.y > 0.9, "on its wheels")
  for _, wheel in ipairs(Scene.findAll "wheel") do
    t:near(truck:toLocal(wheel.worldPosition).y, -0.5, 0.3)
  end
end)

test("a gamepad drives into the sea, from which the truck returns to the track", function(t)
  local truck = start(t)
  t:moveAxis("pad.righttrigger", 1)
  t:moveAxis("pad.leftx", 1)
  t:stepUntil(function() return truck.forward.x > 0.9 end)
  t:moveAxis("pad.leftx", 0)
  t:stepUntil(function() return truck.position.y < -1 end)
  t:stepUntil(function() return island.offTrack(truck.position.x, truck.position.z) < 0.5 end, 60)
end)
