local Director = require "play.director"
local bursts = require "look.bursts"
local impact = require "play.impact"
local palette = require "palette"
local shapes = require "look.shapes"

local SIZE = 0.9

---A keg of fireworks, which a hard knock sets off.
---@class Cracker: Script
---@field reach number The radius of the blast, in metres.
---@field lit boolean
local Cracker = Component { reach = 3.6, lit = false }

---Describes a keg that stands on `y`.
---@param x number
---@param y number
---@return Description
function Cracker.on(x, y)
  return GameObject {
    tag = "cracker",
    position = { x, y + SIZE / 2 },
    Rigidbody2D {},
    BoxCollider2D { size = { SIZE, SIZE } },
    Light2D { color = palette.rose, radius = 2.4, intensity = 0.35, shadows = false },
    Cracker {},
  }
end

---@param hit Hit
function Cracker:onCollisionEnter(hit) self:hurt(impact.damage(self:getComponent(Rigidbody2D), hit)) end

---@param damage number
function Cracker:hurt(damage)
  if self.lit or damage < 2.5 then return end
  self.lit = true
  self:after(0.1, "explode")
end

function Cracker:explode()
  local center, reach = self.gameObject.position, self.reach
  self.gameObject:destroy()
  Physics2D.explode(center, reach * 1.4, 10)
  for _, collider in ipairs(Physics2D.overlapCircle(center, reach)) do
    local victim = collider.gameObject
    victim:send("hurt", 14 * math.max(0, 1 - victim.position:distance(center) / reach))
  end
  bursts.fireworks(center)
  bursts.sound("sounds/boom.wav", center, 1)
  Scene.getSystem(Director):bigHit(center)
end

---@param g Graphics
function Cracker:draw(g)
  g:rect(0, 0, SIZE, SIZE, { color = "#ff6f7d", gradient = "#b3245c", radius = 0.2 })
  for side = -1, 1, 2 do
    g:rect(0, side * 0.32, SIZE + 0.03, 0.09, { color = palette.gold, radius = 0.04 })
  end
  shapes.star(g, 0, 0, 0.21 + 0.02 * math.sin(Time.now * 6), { color = palette.cream })
end

return Cracker
