-- `--set movers=1000` balls are stirred in a box, beside `--set sleepers=0` boxes and `--set tiles=0` static ones.
-- A tick should cost the same with any number of those.
local params = Scene.params
local objects = {}

local function addGrid(count, left, body)
  for i = 0, (count or 0) - 1 do
    objects[#objects + 1] = GameObject { position = { left + i % 400 * 1.5, i // 400 * 1.5 }, body, BoxCollider2D {} }
  end
end

for i = 0, (params.movers or 1000) - 1 do
  objects[#objects + 1] = GameObject {
    position = { i % 40 * 0.6 - 12, i // 40 * 0.6 + 1 },
    Rigidbody2D { canSleep = false },
    CircleCollider2D { radius = 0.25 },
  }
end
objects[#objects + 1] = GameObject {
  EdgeCollider2D { points = { { -15, 0 }, { 15, 0 }, { 15, 30 }, { -15, 30 } }, loop = true },
}
objects[#objects + 1] = GameObject {
  position = { 0, 3 },
  Rigidbody2D { type = "kinematic", angularVelocity = 1 },
  BoxCollider2D { size = { 4.5, 0.4 } },
}
addGrid(params.sleepers, 17, Rigidbody2D { sleeping = true })
addGrid(params.tiles, -617, false)

return Scene(objects)
