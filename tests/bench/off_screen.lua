-- 1,000 balls are stirred on screen, beside `--set others=0` boxes that are off screen. Half of those are sleeping
-- bodies. With `--set renderers=true`, each object has a ShapeRenderer. A frame should cost the same with any number of
-- boxes.
local look = Scene.params.renderers and ShapeRenderer {}
local objects = {
  GameObject { EdgeCollider2D { points = { { -15, 0 }, { 15, 0 }, { 15, 30 }, { -15, 30 } }, loop = true }, look },
  GameObject {
    position = { 0, 3 },
    Rigidbody2D { type = "kinematic", angularVelocity = 1 },
    BoxCollider2D { size = { 4.5, 0.4 } },
    look,
  },
}

for i = 0, 999 do
  local position = { i % 40 * 0.6 - 12, i // 40 * 0.6 + 1 }
  objects[#objects + 1] =
    GameObject { position = position, Rigidbody2D { canSleep = false }, CircleCollider2D { radius = 0.25 }, look }
end
for i = 0, (Scene.params.others or 0) - 1 do
  local body = i % 2 == 0 and Rigidbody2D { sleeping = true }
  objects[#objects + 1] = GameObject { position = { 60 + i % 400 * 1.5, i // 400 * 1.5 }, body, BoxCollider2D {}, look }
end

return Scene { Camera { position = { 0, 9 }, height = 20 }, objects }
