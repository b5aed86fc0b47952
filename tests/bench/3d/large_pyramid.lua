-- 200 ticks. A wall of 5,050 cubes.
local ROWS = math.floor(100 * math.sqrt(Scene.params.scale or 1))

local cubes = {}
for row = 0, ROWS - 1 do
  for column = 0, ROWS - 1 - row do
    cubes[#cubes + 1] =
      GameObject3D { position = { row / 2 + column - (ROWS - 1) / 2, row + 0.5, 0 }, Rigidbody3D {}, BoxCollider3D {} }
  end
end

return Scene {
  Physics3DSystem { gravity = { 0, -10, 0 }, sleep = false },
  GameObject3D { position = { 0, -1, 0 }, BoxCollider3D { size = { 800, 2, 800 } } },
  cubes,
}
