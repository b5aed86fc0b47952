-- Type here, and the running game changes.
-- Try a larger size, or another gravity near the end.

local Cannon = Component { speed = 22, size = 0.45 }

-- Click or touch the game to fire.
-- Drag the timeline under it to go back.
function Cannon:fixedUpdate()
  if Input.pressed "mouse1" then self:fire(Input.mouse) end
  if Time.tick % 240 == 60 then self:fire(vec2(4, 5)) end
end

---@param target vec2
function Cannon:fire(target)
  local from = self.gameObject.position
  local direction = (target - from):normalized()
  self.gameObject.rotation = direction:angle()
  Scene.spawn(GameObject {
    position = from + direction,
    Rigidbody2D { velocity = direction * self.speed },
    CircleCollider2D { radius = self.size, density = 4 },
    ShapeRenderer { color = "#f0564a" },
  })
end

---@param rows integer
---@return Description[]
local function pyramid(rows)
  local colors = { "#ffc94d", "#e8a04c", "#c97b45" }
  local crates = {}
  for row = 0, rows - 1 do
    for column = 1, rows - row do
      local color = colors[(column - row) % 3 + 1]
      crates[#crates + 1] = GameObject {
        position = vec2(column + row / 2, row + 0.5) * 0.8,
        Rigidbody2D {},
        BoxCollider2D { size = { 0.8, 0.8 } },
        ShapeRenderer { color = color },
      }
    end
  end
  return crates
end

return Scene {
  Camera { position = { 0, 4 }, height = 11, background = "#1e2a44" },
  Physics2DSystem { gravity = { 0, -9.8 } },

  GameObject {
    name = "ground",
    position = { 0, -1 },
    BoxCollider2D { size = { 60, 2 } },
    ShapeRenderer { color = "#4f9d69" },
  },
  GameObject {
    name = "cannon",
    position = { -7.5, 0.3 },
    rotation = 0.4,
    BoxCollider2D { size = { 2.4, 1 }, isTrigger = true },
    ShapeRenderer { color = "#8b97b3" },
    Cannon {},
  },
  pyramid(8),
}
