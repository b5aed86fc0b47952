-- Change anything here, and the running game changes with it.
-- Try a larger `size`, or another gravity near the end.

local Cannon = Component { speed = 22, size = 0.45, color = "#f0564a" }

-- Click or touch the game to fire. Drag the timeline to go back.
function Cannon:fixedUpdate()
  if not Input.pressed "mouse1" and Time.tick % 240 ~= 60 then return end
  local from = self.gameObject.position
  local target = Input.pressed "mouse1" and Input.mouse or vec2(4, 5)
  Scene.spawn(GameObject {
    position = from,
    Rigidbody2D { velocity = (target - from):normalized() * self.speed },
    CircleCollider2D { radius = self.size, density = 4, restitution = 0.3 },
    ShapeRenderer { color = self.color },
  })
end

---@param rows integer
---@return Description[]
local function pyramid(rows)
  local crates = {}
  for row = 0, rows - 1 do
    for column = 1, rows - row do
      crates[#crates + 1] = GameObject {
        position = { 0.8 * (column + row / 2), 0.8 * (row + 0.5) },
        Rigidbody2D {},
        BoxCollider2D { size = { 0.8, 0.8 } },
        ShapeRenderer { color = row % 2 == 0 and "#ffc94d" or "#e8a04c" },
      }
    end
  end
  return crates
end

return Scene {
  Camera { position = { 0, 5 }, height = 12, background = "#1e2a44" },
  Physics2DSystem { gravity = { 0, -9.8 } },

  GameObject {
    name = "ground",
    position = { 0, -0.5 },
    BoxCollider2D { size = { 60, 1 } },
    ShapeRenderer { color = "#4f9d69" },
  },
  GameObject { name = "cannon", position = { -7, 1 }, Cannon {} },
  pyramid(8),
}
