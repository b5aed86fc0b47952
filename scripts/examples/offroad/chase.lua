local island = require "island"

---Keeps the camera behind the truck, and above the ground.
---@class ChaseCamera: Script
---@field distance number Metres behind the truck.
---@field height number Metres above it.
---@field lag number Seconds in which the camera makes 63% of a turn.
---@field truck GameObject3D
---@field heading vec3 Level, and of length 1.
local Chase = System { distance = 8, height = 3.4, lag = 0.35 }

function Chase:awake()
  self.truck = Scene.find "truck" --[[@as GameObject3D]]
  self.heading = self.truck.forward
  self:lateUpdate(0)
end

---@param dt number
function Chase:lateUpdate(dt)
  local forward = self.truck.forward * vec3(1, 0, 1)
  self.heading = self.heading:lerp(forward, 1 - math.exp(-dt / self.lag)):normalized()
  local eye = self.truck.position - self.heading * self.distance
  local y = math.max(eye.y + self.height, island.height(eye.x, eye.z) + 1.5)
  Camera3D.position = vec3(eye.x, y, eye.z)
  Camera3D.target = self.truck.position + vec3(0, 1.6, 0)
end

return Chase
