local effects = require "effects"

local RADIUS, CRATER = 0.28, 1.1
local LOUDEST_SPEED = 15

---@class Ball: Script
local Ball = Component {}

function Ball:fixedUpdate()
  local offset, halfHeight = self.gameObject.position - Camera.position, Camera.height / 2
  local outOfView = math.abs(offset.x) > halfHeight * 16 / 9 + RADIUS or offset.y > halfHeight + RADIUS
  if outOfView then self.gameObject:destroy() end
end

---@param hit Hit
function Ball:onCollisionEnter(hit)
  local landed = hit.collider.layer == "earth"
  local volume = math.min(math.abs(hit.speed) / LOUDEST_SPEED, 1)
  local pan = hit.point.x / Camera.height
  Audio.play(landed and "sounds/thud.wav" or "sounds/bounce.wav", { volume = volume, pan = pan })
  if volume > 0.2 then effects.sparks(hit.point, hit.normal:angle(), 2.4) end
  if not landed then return end
  local terrain = hit.other:getComponent(Terrain2D)
  if terrain then effects.rubble(hit.point, hit.normal:angle(), terrain:carve(hit.point, CRATER)) end
  effects.smoke(hit.point, math.pi / 2)
  self.gameObject:destroy()
end

---@param g Graphics
function Ball:draw(g) g:circle(0, 0, 2 * RADIUS, { color = "#ff9a4090", blur = 1.1, blend = "add", order = -2 }) end

local ball = { RADIUS = RADIUS }

---What the physics knows of a ball.
---@param velocity vec2
---@return Description[]
function ball.body(velocity)
  return {
    Rigidbody2D { mass = 1, velocity = velocity },
    CircleCollider2D { radius = RADIUS, restitution = 0.6, layer = "ball", ignore = { "ball" } },
  }
end

---@param position vec2
---@param velocity vec2
local function describe(position, velocity)
  return GameObject {
    tag = "ball",
    position = position,
    ball.body(velocity),
    ShapeRenderer { color = "#fff6dc", order = -1 },
    TrailRenderer { time = 0.45, width = 1.7 * RADIUS, color = "#ffc070c0", endColor = "#ff508000", order = -2 },
    Ball {},
  }
end

ball.shot = Prefab(describe)

return ball
