---The sky and the far hills, which slide by more slowly than the road.
---@class CarBackdrop: Script
local Backdrop = Component {}

local RANGES = {
  { pace = 0.15, height = 2.4, color = "#a3c4dc" },
  { pace = 0.35, height = 0.8, color = "#7fb0b4" },
  { pace = 0.6, height = -0.8, color = "#5e9a86" },
}

---@param g Graphics
function Backdrop:draw(g)
  local view = Camera.position
  for y = -2, 7, 0.25 do
    g:rect(view.x, y, 60, 0.25, { color = { 1, 0.96, 0.85, (7 - y) / 11 } })
  end
  g:circle(view.x + 6.5, 4.6, 0.9, { color = "#fff8dc" })
  for i, range in ipairs(RANGES) do
    local travelled = view.x * range.pace
    local points = { vec2(view.x + 20, -20), vec2(view.x - 20, -20) }
    for x = math.floor(travelled) - 20, travelled + 20, 0.5 do
      points[#points + 1] = vec2(view.x + x - travelled, range.height + 2.2 * Noise.perlin(x * 0.17 + i * 31.4))
    end
    g:polygon(points, { color = range.color })
  end
end

return Backdrop
