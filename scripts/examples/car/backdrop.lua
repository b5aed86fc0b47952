---The sky, the mountains and the woods, which slide by more slowly than the road.
---@class CarBackdrop: Script
local Backdrop = Component {}

local REACH = 16 -- Metres that are drawn on each side of the camera.
local SUN = vec2(6.5, 3.6)

---@class CarRange
---@field pace number Its speed on the screen, as a share of the road's.
---@field height number Metres above the middle of the view.
---@field relief number Metres.
---@field crags? number Metres of sharp peaks.
---@field pines? number Their height in metres.
---@field color string
---@field haze string The colour at its foot.

---@type CarRange[]
local RANGES = {
  { pace = 0.08, height = 2.2, relief = 2.6, crags = 1.7, color = "#8fa9d8", haze = "#ffe6cf" },
  { pace = 0.18, height = 0.5, relief = 2.2, crags = 0.8, color = "#7fa9c4", haze = "#e2ecd8" },
  { pace = 0.35, height = -0.9, relief = 2, pines = 0.7, color = "#62a3a2", haze = "#b5dbc0" },
  { pace = 0.6, height = -2.2, relief = 1.8, pines = 1.5, color = "#3d8478", haze = "#5fa889" },
}

---@param range CarRange
---@param x number
---@return number
local function heightAt(range, x)
  local seed = range.pace * 314
  local crags = (range.crags or 0) * math.abs(Noise.perlin(x * 0.45 + seed))
  return range.height + range.relief * Noise.perlin(x * 0.17 + seed) - crags
end

---@param g Graphics
---@param foot vec2
---@param height number
---@param color string
local function pine(g, foot, height, color)
  for tier = 0, 2 do
    local base, half = foot + vec2(0, height * (0.27 * tier - 0.05)), vec2(height * (0.27 - 0.06 * tier), 0)
    g:polygon({ base - half, base + half, base + vec2(0, height * 0.5) }, { color = color })
  end
end

---@param g Graphics
---@param range CarRange
local function drawRange(g, range)
  local travelled = Camera.position * range.pace
  local left = math.floor(travelled.x) - REACH
  local points = { vec2(left + 2 * REACH, range.height - 4), vec2(left, range.height - 4) }
  for x = left, left + 2 * REACH, 0.25 do
    points[#points + 1] = vec2(x, heightAt(range, x))
  end
  g:push()
  g:translate(-travelled.x, -travelled.y)
  for x = left, left + 2 * REACH, 0.5 do
    local growth = x * 1.236 % 1
    if range.pines and Noise.perlin(x * 0.3 + 7.7) > growth - 0.5 then
      pine(g, vec2(x, heightAt(range, x) - 0.1), range.pines * (0.7 + 0.6 * growth), range.color)
    end
  end
  g:polygon(points, { color = range.color, gradient = range.haze })
  g:pop()
end

---@param g Graphics
function Backdrop.draw(_, g)
  g:translate(Camera.position)
  g:rect(0, 4.5, 2 * REACH, 4, { color = "#3f96e4", gradient = "#b4e0f4" })
  g:rect(0, 0.75, 2 * REACH, 3.5, { color = "#b4e0f4", gradient = "#fff0cb" })
  g:circle(SUN, 1.7, { color = "#fff3c8b0", blur = 3.4 })
  g:circle(SUN, 0.75, { color = "#fffdf0" })
  for i = 1, 6 do
    local x = (i * 5.7 - Camera.position.x * 0.04 - Time.now * 0.1) % (2 * REACH) - REACH
    local y = 3.4 + i * 0.618 % 1 * 1.9
    g:rect(x, y, 3, 0.36, { color = "#eef8ff", radius = 0.18 })
    g:rect(x - 0.4, y + 0.19, 1.5, 0.46, { color = "#ffffff", gradient = "#eef8ff", radius = 0.23 })
  end
  for _, range in ipairs(RANGES) do
    drawRange(g, range)
  end
end

return Backdrop
