-- 1000 ticks. 8,000 small cubes in a turning drum with four paddles.
local SCALE = Scene.params.scale or 1

local function stave(inner, outer, from, to)
  local points = {}
  for corner = 0, 7 do
    local radius, angle = corner & 1 == 0 and inner or outer, corner & 2 == 0 and from or to
    points[corner + 1] =
      { radius * math.cos(angle), radius * math.sin(angle), corner & 4 == 0 and -10 or 16 * SCALE - 6 }
  end
  return ConvexCollider3D { points = points }
end

local staves, cubes, pitch = {}, {}, math.pi / 18
for i = 0, 35 do
  staves[#staves + 1] = stave(16, 18, (i - 0.1) * pitch, (i + 1.1) * pitch)
  if i % 9 == 0 then staves[#staves + 1] = stave(14, 16, i * pitch, (i + 1) * pitch) end
end
for i = 0, 8000 * SCALE - 1 do
  cubes[i + 1] = GameObject3D {
    position = { i // 400 % 20 * 0.8 - 8, i // 20 % 20 * 0.8 + 13, (i % 20 + i // 8000 * 20) * 0.8 - 8 },
    Rigidbody3D {},
    BoxCollider3D { size = { 0.4, 0.4, 0.4 } },
  }
end

return Scene {
  Physics3DSystem { gravity = { 0, -10, 0 } },
  GameObject3D { position = { 0, -1, 0 }, BoxCollider3D { size = { 120, 2, 120 * SCALE } } },
  GameObject3D {
    position = { 0, 21, 0 },
    staves,
    Rigidbody3D { type = "kinematic", velocity = { 0.001, -0.002, 0 }, angularVelocity = { 0, 0, math.rad(25) } },
  },
  cubes,
}
