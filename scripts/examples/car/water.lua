---@class Ripples: Script
---@field width number
---@field depth number
local Ripples = Component { width = 1, depth = 1 }

---@param g Graphics
function Ripples:draw(g)
  local outline = { vec2(self.width, -self.depth), vec2(0, -self.depth) }
  for x = 0, self.width, 0.25 do
    outline[#outline + 1] = vec2(x, 0.04 * math.sin(2.2 * x + 2 * Time.now))
  end
  g:polygon(outline, { color = "#1f7fb8a8" })
  for i = 4, #outline do
    g:line(outline[i - 1], outline[i], { color = "#dff6ff", size = 0.05 })
  end
end

---@param lake { left: number, right: number, surface: number, depth: number }
local function water(lake)
  local size = vec2(lake.right - lake.left, lake.depth)
  return GameObject {
    name = "water",
    position = { lake.left, lake.surface },
    BoxCollider2D { size = size, offset = { size.x / 2, -size.y / 2 }, isTrigger = true },
    BuoyancyEffector2D { density = 80, drag = 1.5 },
    ShapeRenderer { color = "#00000000", order = 2 },
    Ripples { width = size.x, depth = size.y },
  }
end

return water
