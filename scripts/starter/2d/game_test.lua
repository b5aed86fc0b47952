-- `perigee test` plays these without a window.

test("rolling into a star collects it, and R puts it back", function(t)
  t:load "main.lua"
  local stars = #Scene.findAll "star"
  t:hold "right"
  t:stepUntil(function() return #Scene.findAll "star" < stars end)
  t:press "r"
  t:step()
  t:equal(#Scene.findAll "star", stars)
end)

test("the marble jumps from the ground, but not from the air", function(t)
  t:load "main.lua"
  local body = assert(Scene.find "marble"):getComponent(Rigidbody2D)
  t:step(10)
  t:press "space"
  t:step(10)
  local rising = body.velocity.y
  t:that(rising > 0, "it rises")
  t:press "space"
  t:step()
  t:that(body.velocity.y < rising, "it slows")
end)
