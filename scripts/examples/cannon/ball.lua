local Wind = require "wind"
local effects = require "effects"

local RADIUS = 0.28
local LOUDEST_SPEED = 15

---@class Ball: Script
---@field rb Rigidbody2D
---@field wind Wind
local Ball = Component {}

function Ball:awake()
  self.rb = self:getComponent(Rigidbody2D)
  self.wind = Scene.getSystem(Wind)
end

function Ball:fixedUpdate()
  local position = self.gameObject.position
  self.rb:addForce(self.wind:forceAt(position), 0)

  local offset, halfHeight = position - Camera.position, Camera.height / 2
  local outOfView = math.abs(offset.x) > halfHeight * 16 / 9 + RADIUS or offset.y > halfHeight + RADIUS
  -- A sleeping ball has come to rest in a hollow of the mountain.
  if outOfView or self.rb.sleeping then self.gameObject:destroy() end
end

---@param hit Hit
function Ball:onCollisionEnter(hit)
  local landed = hit.other.name == "ground"
  local volume = math.min(math.abs(hit.speed) / LOUDEST_SPEED, 1)
  local pan = hit.point.x / Camera.height
  Audio.play(landed and "sounds/thud.wav" or "sounds/bounce.wav", { volume = volume, pan = pan })
  if volume > 0.2 then effects.sparks(hit.point, hit.normal:angle(), 2.4) end
  if not landed then return end
  effects.smoke(hit.point, math.pi / 2)
  self.gameObject:destroy()
end

---@param g Graphics
function Ball:draw(g) g:circle(0, 0, 2 * RADIUS, { color = "#ff9a4090", blur = 1.1, blend = "add", order = -2 }) end

---@param position vec2
---@param velocity vec2
local function describe(position, velocity)
  return GameObject {
    tag = "ball",
    position = position,
    Rigidbody2D { mass = 1, velocity = velocity },
    CircleCollider2D { radius = RADIUS, restitution = 0.6 },
    ShapeRenderer { color = "#fff6dc", order = -1 },
    TrailRenderer { time = 0.45, width = 1.7 * RADIUS, color = "#ffc070c0", endColor = "#ff508000", order = -2 },
    Ball {},
  }
end

return Prefab(describe)
