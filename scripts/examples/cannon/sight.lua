local ball = require "ball"

local TICKS_PER_DOT = 4

---Shows where a shot would go. It is an unseen ball that is held at the muzzle, since a prediction starts from a body.
---@class Sight: Script
---@field seconds number How far to look ahead.
---@field path vec2[] The ball's place after each tick, until it would hit the earth.
local Sight = Component { seconds = 2.5, path = {} }

---@param muzzle vec2
---@param velocity vec2
function Sight:aim(muzzle, velocity)
  self.gameObject:teleport(muzzle)
  self:getComponent(Rigidbody2D).velocity = vec2(0, 0)
  local path = {}
  for i, point in ipairs(Physics2D.predict(self.gameObject, self.seconds, { velocity = velocity })) do
    path[i] = point
    if #Physics2D.overlapCircle(point, 1.6 * ball.RADIUS, { layers = { "earth" } }) > 0 then break end
  end
  self.path = path
end

---@param g Graphics
function Sight:draw(g)
  for i = TICKS_PER_DOT, #self.path, TICKS_PER_DOT do
    g:circle(self.gameObject:toLocal(self.path[i]), 0.07, { color = { 1, 1, 1, 0.85 - 0.5 * i / #self.path } })
  end
end

return Sight
