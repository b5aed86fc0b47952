local Sub = require "sub"

local REGROWTH = 9 -- seconds

---A pearl in its shell. Another grows some time after it is taken.
---@class Pearl: Script
---@field size number From 0 when it is gone to 1 when it is ripe.
local Pearl = Component { size = 1 }

---@param position vec2
---@return Description
function Pearl.at(position)
  return GameObject {
    tag = "pearl",
    position = position,
    CircleCollider2D { radius = 0.4, isTrigger = true },
    Light2D { color = "#ffd9f5", radius = 2.6, intensity = 0.35, shadows = false },
    ParticleEmitter2D { rate = 0, shape = "spark", speed = { 2, 6 }, size = 0.07, drag = 3, order = 1000 },
    Pearl {},
  }
end

---@param hit Hit
function Pearl:onTriggerStay(hit)
  local sub = hit.other:getComponent(Sub)
  if not sub or self.size < 1 then return end
  sub:collect()
  self.size = 0
  self:getComponent(ParticleEmitter2D):emit(24)
  self:tween(self, 0.6, { size = 1 }, { delay = REGROWTH, ease = "outCubic" })
end

function Pearl:lateUpdate() self:getComponent(Light2D).intensity = 0.35 * self.size end

---@param g Graphics
function Pearl:draw(g)
  g:translate(0, 0.06 * math.sin(Time.now * 2 + self.gameObject.id))
  for rib = -2, 2 do
    local middle = vec2(0, 0.36):rotated(rib * 0.5) - vec2(0, 0.25)
    g:rect(middle, 0.3, 0.72, { color = "#a878e8", gradient = "#43308f", radius = 0.15, rotation = rib * 0.5 })
  end
  g:circle(0, 0, 0.4 * self.size, { color = "#ff9ad848", blur = 0.8 * self.size, blend = "add" })
  g:circle(0, 0, 0.22 * self.size, { color = "#fff", gradient = "#ffc9ea" })
  g:rect(0, -0.27, 0.9, 0.24, { color = "#a37fe0", gradient = "#553a9e", radius = 0.12 })
end

return Pearl
