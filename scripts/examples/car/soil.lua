local REACH = 17 -- Metres that are drawn on each side of the camera.

-- From the deepest up, since each is drawn over the last. Depths are in metres, and `wave` makes a lower edge uneven.
local SOIL = {
  { depth = 3.2, wave = 1.1, color = "#4d362f" },
  { depth = 1.9, wave = 0.8, color = "#5e4134" },
  { depth = 0.9, wave = 0.5, color = "#74513b" },
}
local TURF = {
  { depth = 0.38, wave = 0.12, color = "#563d2e" },
  { depth = 0.28, wave = 0.12, color = "#58a045" },
  { depth = 0.1, wave = 0, color = "#97d45c" },
}
local SAND = { depth = 0.4, wave = 0.12, color = "#d9bf88" }
local PETALS = { "#ffffff", "#ffd166", "#ff8fa3" }

---Paints land as layers of soil with stones in them, under grass or, in the lake, under sand.
---@class CarSoil: Script
---@field surface vec2[] From left to right.
---@field shore number The height below which no grass grows.
local Soil = Component { surface = {}, shore = -1.6 }

---@param g Graphics
---@param surface vec2[]
---@param layer { depth: number, wave: number, color: string }
local function drawLayer(g, surface, layer)
  if #surface < 2 then return end
  local outline = { table.unpack(surface) }
  for i = #surface, 1, -1 do
    local x, y = surface[i]:unpack()
    outline[#outline + 1] = vec2(x, y - layer.depth - layer.wave * Noise.perlin(x * 0.45 / layer.depth ^ 0.5 + 0.3))
  end
  g:polygon(outline, { color = layer.color })
end

---@param g Graphics
---@param foot vec2
local function drawPlant(g, foot)
  local kind, sway = foot.x * 1.236 % 1, 0.05 * math.sin(2 * Time.now + foot.x)
  if kind < 0.35 then
    for blade = -1, 1 do
      local tip = foot + vec2(0.13 * blade + sway, 0.3 - 0.1 * math.abs(blade))
      g:polygon({ foot - vec2(0.06, 0.05), foot + vec2(0.06, -0.05), tip }, { color = "#97d45c", order = -1 })
    end
  elseif kind > 0.85 then
    local head = foot + vec2(sway, 0.33)
    g:line(foot, head, { color = "#97d45c", size = 0.03, order = -1 })
    g:circle(head, 0.075, { color = PETALS[math.floor(foot.x) % #PETALS + 1], order = -1 })
  end
end

---@param g Graphics
function Soil:draw(g)
  local visible, dry, wet = {}, {}, {}
  for _, point in ipairs(self.surface) do
    if math.abs(point.x - Camera.position.x) < REACH then
      visible[#visible + 1] = point
      if point.y > self.shore then dry[#dry + 1] = point end
      if point.y < self.shore + 0.4 then wet[#wet + 1] = point end
    end
  end
  for _, layer in ipairs(SOIL) do
    drawLayer(g, visible, layer)
  end
  drawLayer(g, wet, SAND)
  for _, layer in ipairs(TURF) do
    drawLayer(g, dry, layer)
  end
  for i = 2, #visible - 1 do
    local x, y = visible[i]:unpack()
    local size = 0.1 + x * 0.83 % 1 * 0.2
    g:rect(x, y - 0.8 - x * x * 0.618 % 1 * 4.5, size, size * 0.6, { color = "#e8c8a028", radius = size, rotation = x })
    if y > self.shore then drawPlant(g, visible[i]) end
  end
end

return Soil
