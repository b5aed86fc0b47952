local Round = require "play.round"
local bursts = require "look.bursts"
local impact = require "play.impact"
local materials = require "look.materials"

local DENSITY = { glass = 0.8, wood = 1, stone = 3.5 }
local STRENGTH = { glass = 4, wood = 8, stone = 13 }

---A piece of a tower, which cracks and then breaks.
---@class Block: Script
---@field material string
---@field wear number From 0 when it is new to 1 when it breaks.
local Block = Component { material = "wood", wear = 0 }

---Describes a block that stands on `y`.
---@param x number
---@param y number
---@param width number
---@param height number
---@param material string
---@return Description
function Block.on(x, y, width, height, material)
  return GameObject {
    tag = "block",
    position = { x, y + height / 2 },
    Rigidbody2D {},
    BoxCollider2D { size = { width, height }, density = DENSITY[material], layer = material },
    Block { material = material },
  }
end

---@param hit Hit
function Block:onCollisionEnter(hit)
  local damage = impact.damage(self:getComponent(Rigidbody2D), hit)
  if damage == 0 then return end
  self:hurt(damage, hit.point)
  if self.valid then
    bursts.sound("sounds/knock.wav", hit.point, damage / 8)
  else
    impact.giveWay(hit)
  end
end

---@param damage number
---@param point? vec2 Where it was hit.
function Block:hurt(damage, point)
  self.wear = self.wear + damage / STRENGTH[self.material]
  if self.wear < 1 then return end
  Scene.getSystem(Round):addScore(100, self.gameObject.position)
  local breakUp = self.material == "glass" and bursts.shards or bursts.rubble
  breakUp(self.gameObject, materials[self.material], point or self.gameObject.position)
end

---@param g Graphics
function Block:draw(g) materials[self.material]:draw(g, self:getComponent(BoxCollider2D).size, self.wear) end

return Block
