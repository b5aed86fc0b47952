-- 100 ticks. 196 walls of 55 cubes.
local SCALE = Scene.params.scale or 1

local cubes = {}
for i = 0, 14 * SCALE - 1 do
  for j = 0, 13 do
    for row = 0, 9 do
      for column = 0, 9 - row do
        cubes[#cubes + 1] = GameObject3D {
          position = { j * 11 - 76 + row / 2 + column, row + 0.5, i * 152 / 13 - 76 },
          Rigidbody3D {},
          BoxCollider3D {},
        }
      end
    end
  end
end

return Scene {
  Physics3DSystem { gravity = { 0, -10, 0 }, sleep = false },
  GameObject3D { position = { 0, -1, 0 }, BoxCollider3D { size = { 154, 2, 330 * SCALE - 176 } } },
  cubes,
}
