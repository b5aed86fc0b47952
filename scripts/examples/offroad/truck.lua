local bodywork = require "bodywork"
local island = require "island"

local WHEEL_RADIUS = 0.55

---@class Truck: Script
---@field gameObject GameObject3D
---@field topSpeed number Metres per second.
---@field torque number Of each wheel's motor.
---@field lock number The greatest steering angle, in radians.
---@field steering number The steering wheel's position, from -1 at the right to 1 at the left.
---@field body Rigidbody3D
---@field axles WheelJoint3D[] The front two come first.
---@field engine Sound
local Truck = Component { topSpeed = 13, torque = 700, lock = 0.55, steering = 0 }

---@param value number
local function clamp(value) return math.max(-1, math.min(value, 1)) end

function Truck:awake()
  self.body = self:getComponent(Rigidbody3D)
  self.axles = self.gameObject:getComponentsInChildren(WheelJoint3D)
  self.engine = Audio.play("sounds/engine.wav", { volume = 0.3, loop = true })
end

---@param dt number
function Truck:fixedUpdate(dt)
  local pedals = Input.value "pad.righttrigger" - Input.value "pad.lefttrigger"
  local throttle = clamp(Input.axis("s", "w") + Input.axis("down", "up") + pedals)
  local turn = clamp(Input.axis("d", "a") + Input.axis("right", "left") - Input.value "pad.leftx")
  local speed = self.body.velocity:length()
  self.steering = self.steering + (turn - self.steering) * (1 - math.exp(-8 * dt))
  for number, axle in ipairs(self.axles) do
    -- The outer wheels of a turn have further to go.
    local differential = 1 + 0.12 * self.steering * axle.gameObject.position.x
    axle.motorSpeed = -throttle * differential * self.topSpeed / WHEEL_RADIUS
    axle.maxMotorTorque = throttle == 0 and self.torque / 3 or self.torque
    -- The wheels turn less at speed, so that a key does not spin the truck round.
    if number <= 2 then axle.steering = self.steering * self.lock / (1 + speed / 12) end
  end
  self.engine.pitch = 1 + speed / 7 + 0.3 * math.abs(throttle)
  if Input.pressed("space", "pad.a") or self.gameObject.position.y < -1.5 then self:recover() end
end

---Stands the truck still on the track, at its own angle round the island.
function Truck:recover()
  local truck = self.gameObject
  local angle = math.atan(-truck.position.z, truck.position.x)
  truck:teleport(island.trackPoint(angle) + vec3(0, 1.6, 0), quat.lookAt(island.trackDirection(angle)))
  for _, body in ipairs(truck:getComponentsInChildren(Rigidbody3D)) do
    body.velocity, body.angularVelocity = vec3(0, 0, 0), vec3(0, 0, 0)
  end
end

---@param x number
---@param z number
local function wheel(x, z)
  return GameObject3D {
    tag = "wheel",
    position = { x, -0.5, z },
    rotation = quat.euler(0, 0, math.pi / 2), -- A cylinder lies along y, and the axle along x.
    Rigidbody3D { mass = 35 },
    CylinderCollider3D { radius = WHEEL_RADIUS, height = 0.45, friction = 1.4 },
    WheelJoint3D { connected = Ref "..", frequency = 4, damping = 0.7, limits = { -0.3, 0.25 } },
    ShapeRenderer { color = "#2b2d36" },
    bodywork.hub(),
  }
end

---@param position vec3
---@param rotation quat
local function truck(position, rotation)
  return GameObject3D {
    name = "truck",
    position = position,
    rotation = rotation,
    Rigidbody3D { mass = 600, localCenterOfMass = { 0, -0.35, 0 }, angularDamping = 0.5 },
    BoxCollider3D { size = { 1.7, 0.55, 3.6 }, offset = { 0, 0.15, 0 } },
    ShapeRenderer { color = bodywork.PAINT },
    bodywork.cab(),
    Truck {},
    wheel(-1.1, -1.25),
    wheel(1.1, -1.25),
    wheel(-1.1, 1.25),
    wheel(1.1, 1.25),
  }
end

return truck
