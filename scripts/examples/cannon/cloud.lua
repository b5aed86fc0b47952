local Wind = require "wind"

local EDGE = 21 -- A cloud that drifts this far out comes back on the other side.

---@class Cloud: Script
---@field drift number Metres per second for each newton of wind.
---@field speed number
local Cloud = Component { drift = 0.5, speed = 0 }

---@param dt number
function Cloud:fixedUpdate(dt)
  self.speed = self.speed + (Scene.getSystem(Wind).force * self.drift - self.speed) * 4 * dt
  local position = self.gameObject.position + vec2(self.speed * dt, 0)
  if math.abs(position.x) > EDGE then
    self.gameObject:teleport((position.x + EDGE) % (2 * EDGE) - EDGE, position.y)
  else
    self.gameObject.position = position
  end
end

-- One outline, flat below and with bumps above, so that no overlap shows through.
local outline = {}
for i = 0, 60 do
  local x, y = i / 12 - 2.5, 0
  for _, bump in ipairs { { -1.85, 0.65 }, { -0.75, 1.15 }, { 0.65, 0.95 }, { 1.85, 0.65 } } do
    y = math.max(y, math.sqrt(math.max(0, bump[2] ^ 2 - (x - bump[1]) ^ 2)))
  end
  outline[#outline + 1] = vec2(x, y)
end

---@param g Graphics
function Cloud:draw(g) g:polygon(outline, { color = "#a878b870", gradient = "#ffb4a0c0" }) end

return Cloud
