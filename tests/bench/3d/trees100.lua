-- 500 ticks. 50 trunks of 22 hulls each topple onto a wavy mesh of 60,000 triangles.
local SCALE = Scene.params.scale or 1
local DEPTH = 200 * SCALE

local vertices, triangles, logs, trees = {}, {}, {}, {}
for x = 0, 150 do
  for z = 0, DEPTH do
    vertices[#vertices + 1] = { x - 75, 0.4 * math.sin(0.2 * math.pi * x) * math.sin(0.1 * math.pi * z), z - 100 }
    if x < 150 and z < DEPTH then
      local a = #vertices
      triangles[#triangles + 1] = { a, a + 1, a + DEPTH + 2 }
      triangles[#triangles + 1] = { a + DEPTH + 2, a + DEPTH + 1, a }
    end
  end
end

local y, radius, moment, volume = 1, 0.75, 0, 0
for i = 1, 22 do
  local points, length = {}, 1.5 + 2 * radius
  for k = 0, 11 do
    local angle = k // 2 * math.pi / 3
    points[k + 1] = { radius * math.cos(angle), y - radius + k % 2 * length, radius * math.sin(angle) }
  end
  logs[i] = ConvexCollider3D { points = points, friction = 0.9, rollingResistance = 0.05 }
  moment, volume = moment + radius ^ 2 * length * (y + 0.75), volume + radius ^ 2 * length
  y, radius = y + length, radius * 0.95
end
for i = 0, 50 * SCALE - 1 do
  local spin = (i % 2 - 0.5) * (0.5 + i % 50 / 100)
  trees[i + 1] = GameObject3D {
    position = { 0, 1, i * 3 - 70 },
    Rigidbody3D { angularVelocity = { 0, 0, spin }, velocity = { -spin * moment / volume, 0, 0 } },
    logs,
  }
end

return Scene {
  Physics3DSystem { gravity = { 0, -10, 0 } },
  GameObject3D { MeshCollider3D { vertices = vertices, triangles = triangles } },
  trees,
}
