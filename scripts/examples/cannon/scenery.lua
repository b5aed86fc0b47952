-- The looks of the ground and the wall. Their colliders are in main.lua.
local DARK = "#1d1b38"

---@class CannonMeadow: Script
local Meadow = Component {}

---@param g Graphics
function Meadow:draw(g)
  g:translate(0, self:getComponent(BoxCollider2D).size.y / 2)
  g:rect(0, -1, 200, 2, { color = "#2a2148", gradient = DARK })
  for x = -24, 24, 0.2 do
    local tip = vec2(x + 0.12 * math.sin(Time.now * 1.5 + x), 0.2 + 0.4 * Noise.perlin(x * 1.7))
    if tip.y > 0.1 then g:polygon({ { x - 0.08, -0.02 }, { x + 0.08, -0.02 }, tip }, { color = "#2a2148" }) end
  end
end

---@class CannonTower: Script
local Tower = Component {}

---@param g Graphics
function Tower:draw(g)
  local size = self:getComponent(BoxCollider2D).size
  local top = size.y / 2
  g:rect(0, 0, size.x, size.y, { color = "#382d60", gradient = "#2a2148" })
  for row = 1, size.y * 2 - 1 do
    g:rect(row * 0.618 % 1 * 0.8 - 0.4, top - row / 2, 0.5, 0.22, { color = "#ffb0a012", radius = 0.05 })
  end
  g:rect(size.x / 2 - 0.04, 0, 0.08, size.y, { color = "#ff9a7c50", gradient = "#ff9a7c10" })
  for y = top - 2, 2 - top, -4 do
    g:circle(0, y, 0.45, { color = "#ff9a4070", blur = 0.9, blend = "add" })
    g:rect(0, y, 0.3, 0.7, { color = "#ffe2a0", gradient = "#ff9a50", radius = 0.15 })
  end
  g:polygon({ { -0.95, top }, { 0.95, top }, { 0, top + 1.7 } }, { color = "#b45586", gradient = "#6c3f78" })
end

return { Meadow = Meadow, Tower = Tower }
