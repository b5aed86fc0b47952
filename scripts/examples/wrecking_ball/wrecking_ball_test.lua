local Job = require "job"

local function start(t)
  t:load "main.lua"
  return Scene.getSystem(Job), Scene.find "ball"
end

local function holdFor(t, key, ticks)
  t:hold(key)
  t:step(ticks)
  t:release(key)
end

test("the wall and the dummies stay up while the crane reaches out and winds in", function(t)
  local job, ball = start(t)
  local drop = ball.position:length()
  t:moveAxis("pad.leftx", 0.5)
  holdFor(t, "q", 60)
  t:near(ball.position:length(), drop - 2, 0.25)
  t:near(Scene.find("trolley").position.x, 9 + 1.5, 0.1)
  t:equal({ job.progress, job.seated }, { 0, 3 })
end)

test("swings flatten the wall and throw the dummies, and R builds it again", function(t)
  local job = start(t)
  holdFor(t, "w", 210)
  t:that(job.progress > 0.3, "the first pass makes a hole")
  -- Later passes are aimed at the two ends of the wall in turn.
  local trolley, tick = Scene.find "trolley", 0
  t:stepUntil(function()
    local back = tick // 210 % 2 == 0
    tick = tick + 1
    t:release("w", "a", "s", "d")
    t:hold(back and "s" or "w", trolley.position.x > (back and 7 or 10.5) and "a" or "d")
    return job.done
  end, 3600)
  t:equal(t:sounds()[1], "sounds/crash.wav")
  t:step(60)
  for _, joint in ipairs(Scene.getComponents(HingeJoint3D)) do
    t:between(joint.angle, joint.limits[1] - 0.05, joint.limits[2] + 0.05)
  end
  t:press "r"
  t:step(2)
  t:equal(Scene.getSystem(Job).seated, 3)
end)

test("the wind moves the sheet", function(t)
  start(t)
  local sheet = Scene.findAll("sheet")[1]
  local cloth = sheet:getComponent(Cloth3D)
  t:stepUntil(function() return math.abs(cloth.center.z - sheet.position.z) > 0.1 end, 120)
end)
