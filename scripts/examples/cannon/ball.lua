local Wind = require "wind"

local RADIUS = 0.28
local TRAIL_LENGTH = 16
local LOUDEST_SPEED = 15

---@class Ball: Script
---@field trail vec2[] Where it has been, newest first.
---@field rb Rigidbody2D
---@field wind Wind
local Ball = Component { trail = {} }

function Ball:awake()
  self.rb = self:getComponent(Rigidbody2D)
  self.wind = Scene.getSystem(Wind)
end

function Ball:fixedUpdate()
  local position = self.gameObject.position
  self.rb:addForce(self.wind:forceAt(position), 0)

  table.insert(self.trail, 1, position)
  self.trail[TRAIL_LENGTH + 1] = nil

  local offset, halfHeight = position - Camera.position, Camera.height / 2
  local outOfView = math.abs(offset.x) > halfHeight * 16 / 9 + RADIUS or offset.y > halfHeight + RADIUS
  -- A sleeping ball has come to rest in a hollow of the mountain.
  if outOfView or self.rb.sleeping then self.gameObject:destroy() end
end

---@param hit Hit
function Ball:onCollisionEnter(hit)
  local landed = hit.other.name == "ground"
  local volume = math.min(math.abs(hit.speed) / LOUDEST_SPEED, 1)
  Audio.play(landed and "sounds/thud.wav" or "sounds/bounce.wav", { volume = volume })
  if landed then self.gameObject:destroy() end
end

---@param g Graphics
function Ball:draw(g)
  for age, point in ipairs(self.trail) do
    local fade = 1 - age / (TRAIL_LENGTH + 1)
    g:circle(self.gameObject:toLocal(point), RADIUS * fade, { color = { 1, 0.93, 0.75, 0.4 * fade } })
  end
end

---@param position vec2
---@param velocity vec2
local function describe(position, velocity)
  return GameObject {
    tag = "ball",
    position = position,
    Rigidbody2D { mass = 1, velocity = velocity },
    CircleCollider2D { radius = RADIUS, restitution = 0.6 },
    ShapeRenderer { color = "#fff6dc", order = -1 },
    Ball {},
  }
end

return Prefab(describe)
