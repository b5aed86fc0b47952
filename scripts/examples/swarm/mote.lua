local Beacon = require "beacon"

---One of the swarm: it circles the beacon, and obeys its pull.
---@class Mote: Script
---@field speed number Metres a second at which it likes to cruise.
---@field eagerness number How quickly it steers, per second.
---@field body Rigidbody2D
---@field beacon Beacon
local Mote = Component { speed = 8, eagerness = 0.5 }

function Mote:awake()
  self.body = self:getComponent(Rigidbody2D)
  self.beacon = Scene.getSystem(Beacon)
end

-- Plain numbers are faster than vectors, and this runs ten thousand times a tick.
function Mote:fixedUpdate()
  local body, beacon = self.body, self.beacon
  local x, y = body:getPosition()
  local vx, vy = body:getVelocity()
  local dx, dy = beacon.x - x, beacon.y - y
  local distance = math.sqrt(dx * dx + dy * dy) + 1
  local bend = self.speed * self.speed / (distance * self.eagerness) -- what keeps it on its circle
  local around, inward = self.speed * beacon.spin / distance, (beacon.pull + bend) / distance
  local wantX, wantY = dy * around + dx * inward, dy * inward - dx * around
  body:addForce((wantX - vx) * self.eagerness, (wantY - vy) * self.eagerness, "acceleration")
end

return Mote
