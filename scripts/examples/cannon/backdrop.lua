local SUN = vec2(7.5, 4.2)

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

local farHills, middleHills, nearHills = hills(4.2, 3.4), hills(2.8, 71.8), hills(1.3, 18.1)

local stars = {}
for i = 1, 90 do
  stars[i] = vec2(math.random() * 60 - 30, 11 + math.random() * 7)
end

---@param g Graphics
function Backdrop:draw(g)
  g:rect(0, 15, 200, 6, { color = "#191a45", gradient = "#453577" })
  g:rect(0, 9.5, 200, 5, { color = "#453577", gradient = "#b45586" })
  g:rect(0, 4.5, 200, 5, { color = "#b45586", gradient = "#ffa872" })
  for i, star in ipairs(stars) do
    local brightness = (star.y - 11) / 8 * (1 + 0.4 * math.sin(Time.now * 2 + i))
    g:circle(star, 0.025 + i % 3 * 0.012, { color = { 1, 1, 1, brightness } })
  end
  g:circle(SUN, 3.4, { color = "#ffb46e90", blur = 6 })
  g:circle(SUN, 1.9, { color = "#fff0b8", gradient = "#ffc078" })
  g:polygon(farHills, { color = "#b55f88", gradient = "#f59a7c" })
  g:polygon(middleHills, { color = "#80477f", gradient = "#c06c84" })
  g:polygon(nearHills, { color = "#553572", gradient = "#6c3f78" })
  for i = 3, #nearHills do
    local height, foot = 2 * Noise.perlin(i * 0.13 + 5.5) + i * 0.618 % 1 * 0.6, nearHills[i] - vec2(0, 0.1)
    if height > 0.6 then
      g:polygon({ foot - vec2(0.4, 0), foot + vec2(0.4, 0), foot + vec2(0, height) }, { color = "#573673" })
    end
  end
end

return Backdrop
