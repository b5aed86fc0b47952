local function sweep(t, button, from, to)
  t:moveMouse(from)
  t:hold(button)
  for i = 0, 20 do
    t:moveMouse(from:lerp(to, i / 20))
    t:step()
  end
end

test("left alone, nothing tears and the hammock holds its jellies", function(t)
  t:load "main.lua"
  local curtain = Scene.find("curtain"):getComponent(Cloth2D)
  local links = curtain.linkCount
  t:step(180)
  t:equal(curtain.linkCount, links)
  t:between(Scene.findAll("jelly")[1]:getComponent(SoftBody2D).center.y, 2, 5)
end)

test("the left button pulls a rope", function(t)
  t:load "main.lua"
  local cord = Scene.find("cord"):getComponent(Rope2D)
  sweep(t, "mouse1", vec2(cord:getPosition(26)), vec2(8.8, 5))
  t:near(vec2(cord:getPosition(26)), vec2(8.8, 5), 0.01)
end)

test("the right button cuts the ball loose", function(t)
  t:load "main.lua"
  local rope = Scene.find("pendulum"):getComponent(Rope2D)
  sweep(t, "mouse2", vec2(5, 9.4), vec2(5, 6))
  t:that(rope.linkCount < 25)
  t:stepUntil(function() return rope.connected.position.y < 4 end, 120)
end)

test("the blade cuts nothing between two strokes", function(t)
  t:load "main.lua"
  local curtain = Scene.find("curtain"):getComponent(Cloth2D)
  local links = curtain.linkCount
  sweep(t, "mouse2", vec2(-9, 7), vec2(-9, 6))
  t:release "mouse2"
  t:step()
  sweep(t, "mouse2", vec2(-2, 7), vec2(-2, 6))
  t:equal(curtain.linkCount, links)
end)
