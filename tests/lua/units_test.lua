local function body(x, y, width, height)
  return GameObject { position = { x, y }, Rigidbody2D {}, BoxCollider2D { size = { width, height or width } } }
end

local inPixels = {
  ["a sprite in the middle of a screen"] = Scene { body(400, 300, 16), body(420, 100, 4) },
  ["a large sprite at the origin"] = Scene { body(0, 0, 32) },
  ["a small sprite under a screen's gravity"] = Scene { Physics2DSystem { gravity = { 0, 980 } }, body(0, 0, 10) },
}
for name, scene in pairs(inPixels) do
  test(name .. " gets one warning of the units", function(t)
    for _ = 1, 2 do
      t:load(scene)
      t:step(3)
    end
    t:that(t:warnings():match "^units_test.lua:%d+: warning: [^\n]*pixels[^\n]*metres[^\n]*\n$")
  end)
end

test("sprites that are spawned later get it too", function(t)
  t:step(5)
  Scene.spawn(body(400, 300, 32))
  t:step()
  t:contains(t:warnings(), "pixels")
end)

local inMetres = {
  ["a big level"] = Scene { GameObject { BoxCollider2D { size = { 4000, 600 } } }, body(900, 400, 1) },
  ["a barge"] = Scene { body(700, 5, 60, 10) },
  ["a long plank"] = Scene { body(0, 100, 200, 1) },
  ["a person among asteroids"] = Scene { body(400, 300, 50), body(100, 300, 50), body(0, 0, 0.5, 2) },
}
for name, scene in pairs(inMetres) do
  test(name .. " gets no warning of the units", function(t)
    t:load(scene)
    t:step(3)
    t:equal(t:warnings(), "")
  end)
end
