local Director = require "play.director"
local Round = require "play.round"
local bursts = require "look.bursts"
local characters = require "look.characters"
local impact = require "play.impact"
local palette = require "palette"

local RADIUS = 0.48

---A target. The level is won when none is left.
---@class Gloom: Script
---@field health number
---@field gaze vec2 Where it looks, as a direction in its own space.
---@field scared boolean
local Gloom = Component { health = 3.5, gaze = vec2(-1, 0), scared = false }

---Describes a gloom that sits on `y`.
---@param x number
---@param y number
---@return Description
function Gloom.on(x, y)
  return GameObject {
    tag = "gloom",
    position = { x, y + RADIUS },
    Rigidbody2D { angularDamping = 3 },
    CircleCollider2D { radius = RADIUS, density = 0.6, layer = "gloom" },
    Light2D { color = "#4fd8ff", radius = 2, intensity = 0.22, shadows = false },
    Gloom {},
  }
end

function Gloom:fixedUpdate()
  local ember = Scene.findAll("ember")[1]
  local toEmber = ember and self.gameObject:toLocal(ember.position) or vec2(-9, 0)
  self.gaze = self.gaze:lerp(toEmber:normalized(), 0.2)
  self.scared = toEmber:length() < 6
  -- One that has been knocked out of sight could never be hit again.
  if math.abs(self.gameObject.position.x) > 12.5 then self:hurt(self.health) end
end

---@param hit Hit
function Gloom:onCollisionEnter(hit)
  self:hurt(impact.damage(self:getComponent(Rigidbody2D), hit))
  if not self.valid then impact.giveWay(hit) end
end

---@param damage number
function Gloom:hurt(damage)
  self.health = self.health - damage
  if self.health > 0 then return end
  local position = self.gameObject.position
  bursts.pop(position, palette.frost)
  bursts.sound("sounds/pop.wav", position, 1)
  Scene.getSystem(Round):addScore(1000, position)
  self.gameObject:destroy()
  if #Scene.findAll "gloom" == 0 then Scene.getSystem(Director):bigHit(position) end
end

---@param g Graphics
function Gloom:draw(g)
  g:scale(RADIUS)
  characters.gloom(g, self.gaze, self.scared, self.gameObject.id)
end

return Gloom
