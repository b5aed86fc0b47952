local COLORS = { "#e63946", "#3a86ff", "#ffb703", "#9b5de5", "#2ec27e", "#ff70a6" }

---@class RollingMarble: Script
---@field gameObject GameObject3D
local Marble = Component {}

-- A few come to rest on the course, and would pile up there.
function Marble:start()
  self:after(60, function() self.gameObject:destroy() end)
end

function Marble:fixedUpdate()
  if self.gameObject.position.y < -4 then self.gameObject:destroy() end
end

---Drops marbles at random along a line.
---@class MarbleHopper: Script
---@field gameObject GameObject3D
---@field width number Metres.
---@field interval number Seconds between marbles.
local Hopper = Component { width = 1, interval = 0.7 }

function Hopper:start() self:every(self.interval, "drop") end

function Hopper:drop()
  Scene.spawn(GameObject3D {
    tag = "marble",
    position = self.gameObject:toWorld((math.random() - 0.5) * self.width, 0, 0),
    Rigidbody3D {},
    SphereCollider3D { radius = 0.35 + 0.25 * math.random(), restitution = 0.5 },
    ShapeRenderer { color = COLORS[math.random(#COLORS)] },
    Marble {},
  })
end

return Hopper
