-- 500 ticks. 10,584 rocks fall into a yard, and a pillar ploughs through them.
local SIDE = math.sqrt(Scene.params.scale or 1)
local ROWS = math.floor(21 * SIDE)

local rock, pillar, rocks = {}, {}, {}
for i = 0, 9 do
  local z, angle = 1 - (2 * i + 1) / 10, i * 4 * math.pi / (1 + math.sqrt(5))
  local across = math.sqrt(1 - z * z)
  rock[i + 1] = vec3(across * math.cos(angle), across * math.sin(angle), z) * 1.5
end
for i = 0, 31 do
  pillar[i + 1] = { 4 * math.cos(i // 2 * math.pi / 8), i % 2 * 24, 4 * math.sin(i // 2 * math.pi / 8) }
end
local shape = ConvexCollider3D { points = rock }
for i = 0, 24 * ROWS * ROWS - 1 do
  local x, y, z = i // ROWS % ROWS * 4 - 40 * SIDE, i // (ROWS * ROWS) * 4 + 25, i % ROWS * 4 - 40 * SIDE
  rocks[i + 1] = GameObject3D { position = { x, y, z }, Rigidbody3D {}, shape }
end

local Plough = Component {}

function Plough:fixedUpdate()
  local angle = math.rad(-0.1 * Time.tick)
  self:getComponent(Rigidbody3D):moveTo { 35 * math.cos(angle), 0, 35 * math.sin(angle) }
end

return Scene {
  Physics3DSystem { gravity = { 0, -10, 0 } },
  GameObject3D {
    position = { 0, -1, 0 },
    BoxCollider3D { size = { 240 * SIDE, 2, 240 * SIDE } },
    BoxCollider3D { size = { 2, 16, 100 * SIDE }, offset = { -50 * SIDE, 8, 0 } },
    BoxCollider3D { size = { 2, 16, 100 * SIDE }, offset = { 50 * SIDE, 8, 0 } },
    BoxCollider3D { size = { 100 * SIDE, 16, 2 }, offset = { 0, 8, -50 * SIDE } },
    BoxCollider3D { size = { 100 * SIDE, 16, 2 }, offset = { 0, 8, 50 * SIDE } },
  },
  rocks,
  GameObject3D {
    position = { 35, 0, 0 },
    Rigidbody3D { type = "kinematic" },
    ConvexCollider3D { points = pillar },
    Plough {},
  },
}
