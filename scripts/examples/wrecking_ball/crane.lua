-- A tower crane. Motors turn its jib and run the trolley along it, and the ball hangs from the trolley.
local lattice = require "lattice"

local HEIGHT, REACH = 11, 13
local BALL_RADIUS = 0.85
local YELLOW, STEEL = "#ffb703", "#3c4152"

---@class Crane: Script
---@field gameObject GameObject3D
---@field turnSpeed number Radians per second.
---@field trolleySpeed number Metres per second.
---@field winchSpeed number Metres per second.
---@field slew HingeJoint3D
---@field rail SliderJoint3D
---@field cable Rope3D
local Crane = Component { turnSpeed = 0.45, trolleySpeed = 3, winchSpeed = 2 }

function Crane:awake()
  self.slew = self:getComponent(HingeJoint3D)
  local trolley = assert(self.gameObject:find "trolley")
  self.rail = trolley:getComponent(SliderJoint3D) --[[@as SliderJoint3D]]
  self.cable = trolley:getComponent(Rope3D) --[[@as Rope3D]]
end

---@param dt number
function Crane:fixedUpdate(dt)
  self.slew.motorSpeed = self.turnSpeed * (Input.axis("s", "w") + Input.value "pad.lefty")
  self.rail.motorSpeed = self.trolleySpeed * (Input.axis("a", "d") + Input.value "pad.leftx")
  local winch = Input.axis("q", "e") - Input.value "pad.righty"
  if winch == 0 then return end
  self.cable.length = math.max(2, math.min(self.cable.length + winch * self.winchSpeed * dt, HEIGHT - 2.6))
end

---@class WreckingBall: Script
---@field quietUntil number The time before which it makes no more noise.
local Ball = Component { quietUntil = 0 }

---@param hit Hit3D
function Ball:onCollisionEnter(hit)
  if hit.speed < 1.5 or Time.now < self.quietUntil then return end
  self.quietUntil = Time.now + 0.3
  Audio.play("sounds/crash.wav", { volume = hit.speed / 6 })
  Camera3D.shake(0.02 * hit.speed, 0.35)
end

---@param center vec3
---@param size vec3
---@param color string
local function block(center, size, color)
  return GameObject3D { position = center, BoxCollider3D { size = size }, ShapeRenderer { color = color } }
end

---@param x number Metres along the jib.
local function trolley(x)
  local ball = GameObject3D {
    name = "ball",
    position = { 0, 2.2 - HEIGHT, 0 },
    Rigidbody3D { mass = 600, linearDamping = 0.3, angularDamping = 1 },
    SphereCollider3D { radius = BALL_RADIUS },
    ShapeRenderer { color = STEEL },
    Ball {},
  }
  return GameObject3D {
    name = "trolley",
    position = { x, -0.6, 0 },
    Rigidbody3D { mass = 300 },
    BoxCollider3D { size = { 1.1, 0.35, 1 } },
    SliderJoint3D { connected = Ref "..", limits = { 2.5 - x, REACH - 0.6 - x }, maxMotorForce = 8000 },
    Rope3D {
      anchor = { 0, -0.25, 0 },
      connected = ball,
      connectedAnchor = { 0, BALL_RADIUS + 0.05, 0 },
      segments = 14,
      mass = 20,
      color = "#23262f",
    },
    ShapeRenderer { color = "#e63946" },
    ball,
  }
end

---@param foot vec3
local function crane(foot)
  return GameObject3D {
    name = "crane",
    position = foot,
    block(vec3(0, 0.3, 0), vec3(2.6, 0.6, 2.6), "#b9bcc4"),
    GameObject3D { rotation = { 0, 0, math.pi / 2 }, lattice(0.6, HEIGHT - 0.6, 1.1, YELLOW) },
    GameObject3D {
      name = "jib",
      position = { 0, HEIGHT, 0 },
      rotation = { 0, -0.7, 0 },
      Rigidbody3D { mass = 2000, localCenterOfMass = { 0, 0, 0 } },
      HingeJoint3D { axis = { 0, 1, 0 }, limits = { -0.2, 1.4 }, maxMotorTorque = 1.5e5 },
      Crane {},
      lattice(-3.5, REACH, 0.7, YELLOW),
      block(vec3(-2.8, -0.3, 0), vec3(1.5, 1.5, 1.1), "#b9bcc4"),
      block(vec3(0.2, 0.1, 0), vec3(1.5, 1.2, 1.5), "#f4f1ea"),
      block(vec3(0.5, 0.25, 0), vec3(1, 0.55, 1.54), "#4d7fa3"),
      trolley(9),
    },
  }
end

return crane
