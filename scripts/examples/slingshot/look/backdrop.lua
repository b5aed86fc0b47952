local shapes = require "look.shapes"

---The sky and the hills, in layers that slide past each other as the camera moves.
---@class ValleyBackdrop: Script
---@field sky Sky
local Backdrop = Component { sky = false }

---The outline of a range of hills. It dips in the middle, which frames the sun.
---@param base number
---@param height fun(x: number): number
---@return vec2[]
local function ridge(base, height)
  local points = { vec2(18, base), vec2(-18, base) }
  for x = -18, 18, 0.5 do
    points[#points + 1] = vec2(x, base + 0.1 + height(x) * (1 - 0.7 * math.exp(-((x + 1.6) / 5) ^ 2)))
  end
  return points
end

local PEAK = { vec2(-1, 0), vec2(-0.42, 0.52), vec2(0, 1), vec2(0.42, 0.52), vec2(1, 0) }
local LIT_FACE = { vec2(0, 1), vec2(0.42, 0.52), vec2(1, 0), vec2(0.3, 0), vec2(0.05, 0.4), vec2(0.12, 0.62) }
local MOUNTAINS = {
  { x = -11.5, width = 4.6, height = 4.1 },
  { x = -7.6, width = 4, height = 2.8 },
  { x = -4.6, width = 3, height = 1.5 },
  { x = 12.8, width = 4, height = 3.2 },
  { x = 8.4, width = 5, height = 4.4 },
  { x = 4.4, width = 3.8, height = 2.6 },
  { x = 1.4, width = 2.8, height = 1.3 },
}
local FOOTHILLS = ridge(2.2, function(x) return 0.6 + 0.4 * math.sin(x * 0.7 + 2) + 0.15 * math.sin(x * 1.9) end)

---@param x number
---@return number
local function shore(x) return 0.5 + 1.3 * (1 - math.exp(-((x + 1.6) / 7) ^ 2)) + 0.25 * math.sin(x * 0.7) end

local SHORE = { vec2(18, -1), vec2(-18, -1) }
for x = -18, 18, 0.5 do
  SHORE[#SHORE + 1] = vec2(x, shore(x))
end

-- stylua: ignore
local PINE = {
  vec2(0, 1), vec2(0.13, 0.68), vec2(0.07, 0.69), vec2(0.2, 0.38), vec2(0.11, 0.4), vec2(0.27, 0.08),
  vec2(-0.27, 0.08), vec2(-0.11, 0.4), vec2(-0.2, 0.38), vec2(-0.07, 0.69), vec2(-0.13, 0.68),
}

---Evenly scattered numbers from 0 to 1, which are the same in every run.
---@param i integer
---@param stride number
---@return number
local function scatter(i, stride) return i * i * stride % 1 end

---@param g Graphics
function Backdrop:drawSky(g)
  local sky = self.sky
  g:rect(0, 9.3, 36, 6, { color = sky.zenith, gradient = sky.middle })
  g:rect(0, 4.3, 36, 4.1, { color = sky.middle, gradient = sky.horizon })
  for i = 1, 70 do
    local height = scatter(i, 0.7549)
    local alpha = sky.starlight * (0.2 + height) * (0.75 + 0.25 * math.sin(Time.now * 2 + i))
    g:circle(scatter(i, 0.5698) * 28 - 14, 6.5 + height * 5.5, 0.02 + i % 3 * 0.009, { color = { 1, 1, 1, alpha } })
  end
  if sky.aurora then g:rect(0, 8.4, 30, 7, { color = "#ffffff80", shader = self.aurora, blend = "add" }) end
  shapes.glow(g, sky.sunAt.x, sky.sunAt.y, sky.sunRadius * 2.2, sky.sun .. "40")
  g:circle(sky.sunAt, sky.sunRadius, { color = "#fffaf0", gradient = sky.sun })
  if not sky.isMoon then return end
  for i = 1, 4 do
    local crater = sky.sunAt + vec2(sky.sunRadius * (0.25 + i * 0.1), 0):rotated(i * 2.2)
    g:circle(crater, sky.sunRadius * (0.27 - i * 0.04), { color = sky.middle .. "28" })
  end
end

---@param g Graphics
function Backdrop:drawClouds(g)
  for i = 1, 7 do
    local x, y = (i * 13.7 + Time.now * (0.05 + i * 0.012)) % 36 - 18, 5.2 + i * 0.62
    local style = { color = self.sky.cloud .. "70", gradient = self.sky.cloud .. "28", radius = 0.16 }
    g:rect(x, y, 3 + i % 3, 0.3, style)
    g:rect(x + i % 2 * 1.4 - 0.7, y + 0.3, 1.6 + i % 3 * 0.5, 0.3, style)
  end
end

---@param g Graphics
function Backdrop:drawMountains(g)
  for _, mountain in ipairs(MOUNTAINS) do
    g:push()
    g:translate(mountain.x, 2.2)
    g:scale(mountain.width, mountain.height)
    g:polygon(PEAK, { color = self.sky.ridges[1], gradient = self.sky.middle })
    -- The side that faces the sun catches its light.
    g:scale(mountain.x < self.sky.sunAt.x and 1 or -1, 1)
    g:polygon(LIT_FACE, { color = self.sky.horizon .. "60", gradient = self.sky.horizon .. "10" })
    g:pop()
  end
end

---@param g Graphics
function Backdrop:drawLake(g)
  local sky = self.sky
  g:polygon(FOOTHILLS, { color = sky.ridges[2], gradient = sky.ridges[1] })
  g:rect(0, 1, 36, 2.5, { color = sky.lake, gradient = sky.ridges[2] })
  for i = 1, 9 do
    local ripple = math.sin(Time.now * 1.2 + i * 2.1)
    local width = sky.sunRadius * (1.9 - i * 0.14 + 0.3 * ripple)
    g:rect(sky.sunAt.x + 0.25 * math.cos(i * 4 + Time.now), 2.3 - i * 0.18, width, 0.06, {
      color = sky.sun .. "b0",
      radius = 0.03,
    })
  end
end

---@param g Graphics
function Backdrop:drawSkyLanterns(g)
  for i = 1, 12 do
    local size = 0.09 + i % 4 * 0.03
    local x = scatter(i, 0.6823) * 26 - 13 + 0.3 * math.sin(Time.now * 0.4 + i)
    local y = (i * 3.1 + Time.now * size * 1.3) % 13
    if math.abs(x + 1.6) > 6 then
      shapes.glow(g, x, y, size * 4, "#ff9a4d60")
      g:rect(x, y, size * 1.2, size * 1.6, { color = "#ff9a5c", gradient = "#fff3c0", radius = size * 0.4 })
    end
  end
end

---@param g Graphics
function Backdrop:drawForest(g)
  local colors = self.sky.ridges
  for i = 1, 46 do
    local x = i * 0.7 - 16.5 + scatter(i, 0.4142) * 0.6
    if math.abs(x + 1.6) > 3.4 then
      g:push()
      local height = shore(x) * (0.65 + scatter(i, 0.7321) * 0.85)
      g:translate(x, shore(x) - 0.2 * height)
      g:scale(height)
      g:polygon(PINE, { color = colors[3] })
      g:pop()
    end
  end
  g:polygon(SHORE, { color = colors[3], gradient = colors[4] })
end

-- Each layer moves with the camera by a share, which is 1 for what is infinitely far away.
local LAYERS = {
  { Backdrop.drawSky, 0.9 },
  { Backdrop.drawClouds, 0.85 },
  { Backdrop.drawMountains, 0.8 },
  { Backdrop.drawLake, 0.7 },
  { Backdrop.drawSkyLanterns, 0.55 },
  { Backdrop.drawForest, 0.4 },
}

function Backdrop:awake()
  self.aurora = Shader "shaders/aurora.glsl"
  -- The ambient light dims the sun along with all else, so it has a light of its own.
  local sky = self.sky
  self.gameObject:addComponent(
    Light2D { offset = sky.sunAt, radius = sky.sunRadius * 4, intensity = 0.22, shadows = false }
  )
end

---@param g Graphics
function Backdrop:draw(g)
  local moved = Camera.position - vec2(0, 4.9)
  for _, layer in ipairs(LAYERS) do
    g:push()
    g:translate(moved * layer[2])
    layer[1](self, g)
    g:pop()
  end
end

return Backdrop
