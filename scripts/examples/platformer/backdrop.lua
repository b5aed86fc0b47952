---The sky and the hills, which drift by more slowly the further off they are.
---@class PlatformerBackdrop: Script
local Backdrop = Component {}

local RANGES = {
  { height = 7.5, lag = 0.8, color = "#93bfe0" },
  { height = 5.5, lag = 0.6, color = "#86c3c4" },
  { height = 3.8, lag = 0.4, color = "#69ad98" },
}

---@param g Graphics
function Backdrop.draw(_, g)
  local view = Camera.position.x
  for y = 0, 14, 0.5 do
    g:rect(view, y, 60, 0.5, { color = { 1, 0.97, 0.88, 0.9 - y / 16 } })
  end
  g:circle(view + 7, 10.2, 1.1, { color = "#fff8d6" })
  for i = -2, 5 do
    local x, y = view * 0.85 + i * 6.5, 9.3 + i * 1.3 % 2
    for puff = -1, 1 do
      g:circle(x + puff * 0.6, y - math.abs(puff) * 0.15, 0.6 - math.abs(puff) * 0.15, { color = "#f4faff" })
    end
  end
  for i, range in ipairs(RANGES) do
    local shift = view * range.lag
    local left = (view - shift) // 1 - 18
    local points = { vec2(left + 36 + shift, -1), vec2(left + shift, -1) }
    for x = left, left + 36, 0.5 do
      points[#points + 1] = vec2(x + shift, range.height + 2.5 * Noise.perlin(x * 0.17 + i * 9.3))
    end
    g:polygon(points, { color = range.color })
  end
end

return Backdrop
