-- The player. Try another `speed` or `jumpSpeed` while the game runs.

---@class Marble: Script
---@field speed number Metres per second.
---@field jumpSpeed number Metres per second.
---@field body Rigidbody2D
local Marble = Component { speed = 6, jumpSpeed = 10 }

function Marble:awake() self.body = self:getComponent(Rigidbody2D) end

function Marble:isOnGround()
  for _, hit in ipairs(self.body:getContacts()) do
    if hit.normal.y > 0.5 then return true end
  end
  return false
end

function Marble:fixedUpdate()
  local direction = Input.axis("left", "right")
  if direction == 0 then direction = Input.axis("a", "d") end
  local velocity = self.body.velocity
  self.body:addForce(6 * (direction * self.speed - velocity.x), 0, "acceleration")
  if Input.pressed "space" and self:isOnGround() then self.body:setVelocity(velocity.x, self.jumpSpeed) end
end

---@param hit Hit
function Marble:onTriggerEnter(hit)
  if hit.other.tag == "star" then hit.other:destroy() end
end

---@param g Graphics
function Marble:draw(g) g:circle(0.2, 0, 0.09, { color = "#ffe0bd" }) end

return Marble
