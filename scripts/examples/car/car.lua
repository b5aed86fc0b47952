local effects = require "effects"
local paint = require "paint"

local WHEEL_RADIUS = 0.42
local BODY =
  { { -1.4, -0.25 }, { 1.4, -0.25 }, { 1.45, 0.1 }, { 0.7, 0.25 }, { 0.3, 0.75 }, { -0.8, 0.75 }, { -1.4, 0.2 } }

---@class Car: Script
---@field topSpeed number Metres per second.
---@field torque number Of each wheel's motor.
---@field jump number Metres per second upwards.
---@field paddle number Newtons, while afloat.
---@field axles WheelJoint2D[]
---@field engine Sound
---@field exhaust ParticleEmitter2D
local Car = Component { topSpeed = 9, torque = 170, jump = 7, paddle = 900 }

local function readThrottle() return math.max(-1, math.min(Input.axis("a", "d") + Input.value "pad.leftx", 1)) end

function Car:awake()
  self.axles = self.gameObject:getComponentsInChildren(WheelJoint2D)
  self.exhaust = self:getComponent(ParticleEmitter2D)
  self.engine = Audio.play("sounds/engine.wav", { volume = 0.3, loop = true })
end

function Car:fixedUpdate()
  local throttle, grounded = readThrottle(), false
  for _, axle in ipairs(self.axles) do
    axle.motorSpeed = -throttle * self.topSpeed / WHEEL_RADIUS
    axle.maxMotorTorque = throttle == 0 and self.torque / 5 or self.torque
    grounded = grounded or #axle:getComponent(Rigidbody2D):getContacts() > 0
  end
  local wheelSpeed = math.abs(self.axles[1]:getComponent(Rigidbody2D).angularVelocity) * WHEEL_RADIUS
  self.engine.pitch = 1 + math.min(wheelSpeed / 6, 3)
  self.exhaust.rate = 8 + 50 * math.abs(throttle)
  if grounded and Input.pressed("space", "pad.a") then
    Audio.play "sounds/jump.wav"
    for _, rb in ipairs(self.gameObject:getComponentsInChildren(Rigidbody2D)) do
      rb:addForce(0, self.jump, "velocityChange")
    end
  end
end

---@param hit Hit
function Car:onTriggerStay(hit)
  if hit.other.name == "water" then self:getComponent(Rigidbody2D):addForce(readThrottle() * self.paddle, 0) end
end

---@param hit Hit
function Car:onTriggerEnter(hit)
  local falling = self:getComponent(Rigidbody2D).velocity.y < -2 -- Bobbing about makes no splash.
  if not falling or hit.other.name ~= "water" then return end
  Audio.play "sounds/splash.wav"
  effects.splash(vec2(self.gameObject.position.x, hit.other.position.y))
end

---@param x number
local function wheel(x)
  return GameObject {
    tag = "wheel",
    position = { x, -0.55 },
    Rigidbody2D { mass = 12 },
    CircleCollider2D { radius = WHEEL_RADIUS, friction = 1.2 },
    WheelJoint2D { connected = Ref "..", axis = { 0, 1 }, frequency = 4, damping = 0.7, limits = { -0.2, 0.25 } },
    ShapeRenderer { color = "#23262f", order = 1 },
    paint.Hubcap {},
  }
end

---@param position vec2
local function car(position)
  return GameObject {
    name = "car",
    position = position,
    Rigidbody2D { mass = 140, localCenterOfMass = { 0, -0.25 }, angularDamping = 1 },
    PolygonCollider2D { points = BODY },
    ParticleEmitter2D {
      offset = { -1.55, -0.25 },
      direction = math.pi,
      spread = 0.8,
      speed = { 0.4, 1.4 },
      gravity = { 0, 0.9 },
      size = { 0.1, 0.22 },
      endScale = 3.5,
      color = "#ffffff80",
      order = -1,
    },
    paint.Body {},
    Car {},
    wheel(-0.95),
    wheel(0.95),
  }
end

return car
