---The evening sky and the far hills. Nothing here touches the physics.
---@class Backdrop: Script
local Backdrop = Component {}

---@param height number
---@param seed number
---@return vec2[]
local function hills(height, seed)
  local points = { vec2(40, 0), vec2(-40, 0) }
  for x = -40, 40, 0.5 do
    local swell = 0.6 * Noise.perlin(x * 0.13 + seed) + 0.12 * Noise.perlin(x * 0.6 + seed)
    points[#points + 1] = vec2(x, height * (1 + swell))
  end
  return points
end

local farHills, nearHills = hills(4, 3.4), hills(2.2, 71.8)

local stars = {}
for i = 1, 90 do
  stars[i] = vec2(math.random() * 60 - 30, 12 + math.random() * 6)
end

---@param g Graphics
function Backdrop:draw(g)
  -- Thin bands fade the sunset into the camera's background.
  for y = 0, 18, 0.25 do
    local glow = 1 - y / 18
    g:rect(0, y, 200, 0.25, { color = { 1, 0.38 + 0.42 * glow ^ 2, 0.55, glow } })
  end
  for i, star in ipairs(stars) do
    g:circle(star, 0.04, { color = { 1, 1, 1, (star.y - 12) / 9 * (1 + 0.4 * math.sin(Time.now * 2 + i)) } })
  end
  for radius = 2, 4, 0.25 do
    g:circle(7.5, 3.4, radius, { color = "#ffe9b00c" })
  end
  g:circle(7.5, 3.4, 1.9, { color = "#ffeab8" })
  g:polygon(farHills, { color = "#c9768a" })
  g:polygon(nearHills, { color = "#92567f" })
end

return Backdrop
