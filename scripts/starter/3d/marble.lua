-- The player. Try another `speed` or `jumpSpeed` while the game runs.

---@class Marble3D: Script
---@field gameObject GameObject3D
---@field speed number Metres per second.
---@field jumpSpeed number Metres per second.
---@field body Rigidbody3D
local Marble = Component { speed = 5, jumpSpeed = 5 }

function Marble:awake() self.body = self:getComponent(Rigidbody3D) end

function Marble:isOnGround() return Physics3D.raycast(self.gameObject.position, vec3(0, -1, 0), 0.55) ~= nil end

function Marble:fixedUpdate()
  local right = Input.axis("left", "right") + Input.axis("a", "d")
  local back = Input.axis("up", "down") + Input.axis("w", "s")
  local change = vec3(right, 0, back):normalized() * self.speed - self.body.velocity
  self.body:addForce(4 * change.x, 0, 4 * change.z, "acceleration")
  if Input.pressed "space" and self:isOnGround() then self.body:addForce(0, self.jumpSpeed, 0, "velocityChange") end
  if self.gameObject.position.y < -6 then self.gameObject:reset() end
end

return Marble
