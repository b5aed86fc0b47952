-- `perigee test` plays these without a window.

test("a crate that is pushed off the table is gone, and R puts it back", function(t)
  t:load "main.lua"
  local crates = #Scene.findAll "crate"
  t:hold "up"
  t:stepUntil(function() return #Scene.findAll "crate" < crates end)
  t:press "r"
  t:step()
  t:equal(#Scene.findAll "crate", crates)
end)

test("the marble jumps from the table, but not from the air", function(t)
  t:load "main.lua"
  local body = assert(Scene.find "marble"):getComponent(Rigidbody3D)
  t:press "space"
  t:step(10)
  local rising = body.velocity.y
  t:that(rising > 0, "it rises")
  t:press "space"
  t:step()
  t:that(body.velocity.y < rising, "it slows")
end)
