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
  g:polygon(outline, { color = "#3cc0d8b0", gradient = "#14508cf0" })
  g:polyline({ table.unpack(outline, 3) }, { color = "#e6f9ff", size = 0.06 })
  for x = 1, self.width - 1 do
    local glint = math.sin(1.3 * Time.now + x * 2.4)
    local color = { 1, 1, 1, 0.12 + 0.12 * glint }
    g:rect(x + 0.15 * glint, -0.25 - x * 0.618 % 1 * 0.9, 0.7, 0.05, { color = color, radius = 0.025 })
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
    ParticleEmitter2D {
      rate = 14,
      area = { size.x - 1, 1 },
      offset = { size.x / 2, -1.9 },
      spread = 0.3,
      speed = { 0.3, 0.6 },
      lifetime = { 1.2, 2.2 },
      size = { 0.05, 0.12 },
      color = "#e6f9ffa0",
      fadeIn = 0.3,
      order = 2,
    },
  }
end

return water
