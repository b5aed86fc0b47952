local function settle(t)
  t:step(470)
  local balls, places = Scene.find("pourer"):getComponent(Particles2D), {}
  for ball = 1, balls.particleCount do
    places[ball] = vec2(balls:getPosition(ball))
  end
  return places
end

test("the second pouring knows its colours, and every ball lands where it did in the first", function(t)
  t:load "main.lua"
  local pourer = Scene.find "pourer"
  local first = settle(t)
  t:equal(#first, 4000)
  t:stepUntil(function() return not pourer.valid end, 200)
  t:equal(settle(t), first)
  t:that(Scene.getComponents(require "pourer")[1].knows)
end)
