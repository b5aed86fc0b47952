-- Short-lived effects. Each removes itself, and none can change how a level turns out.
local palette = require "palette"

local UNLIT = 1000 -- the camera's unlitOrder: what glows is not shaded

local NOT_GROUND = { "default", "debris", "gloom", "wood", "glass", "stone" }

local bursts = {}

---Tweens its object, or the component of that `type` on it, and then destroys the object.
local Fleeting = Component { seconds = 1, type = false, to = false }

function Fleeting:start()
  local object = self.gameObject
  local target = self.type and self:getComponent(self.type) or object
  self:tween(target, self.seconds, self.to, { ease = "inQuart", onDone = function() object:destroy() end })
end

---A number that springs up from where it was earned.
local Points = Component { points = 0, size = 0.01, alpha = 1 }

function Points:start()
  self:tween(self, 0.4, { size = 0.44 }, { ease = "outBack" })
  self:tween(self, 0.3, { alpha = 0 }, { delay = 0.7 })
  self:tween(self.gameObject, 1, { position = self.gameObject.position + vec2(0, 1.4) }, { ease = "outCubic" })
  self:after(1, function() self.gameObject:destroy() end)
end

---@param g Graphics
function Points:draw(g)
  local text = "+" .. self.points
  local style = { size = self.size, color = { 1, 0.82, 0.4, self.alpha }, order = UNLIT + 1 }
  local width, height = g:measure(text, style)
  local plate = { color = { 0.11, 0.07, 0.22, 0.8 * self.alpha }, radius = height / 2, order = style.order }
  g:rect(0, 0, width + self.size, height, plate)
  g:text(text, 0, 0, style)
end

---@param position vec2
---@param options ParticleEmitter2D.Options
local function emit(position, options)
  options.autoDestroy, options.order = true, UNLIT
  Scene.spawn(GameObject { position = position, ParticleEmitter2D(options) })
end

---@param position vec2
---@param color Color
---@param radius number
local function flash(position, color, radius)
  local light = Light2D { color = color, radius = radius, intensity = 0.4, shadows = false }
  local fade = Fleeting { seconds = 0.2, type = Light2D, to = { intensity = 0 } }
  Scene.spawn(GameObject { position = position, light, fade })
end

---@param position vec2
---@param color Color
---@param count integer
---@param speed number
local function streaks(position, color, count, speed)
  emit(position, {
    burst = count,
    shape = "spark",
    speed = { speed * 0.3, speed },
    size = { 0.035, 0.08 },
    lifetime = { 0.4, 1.1 },
    drag = 3,
    gravity = { 0, -5 },
    color = color,
  })
end

---Plays a sound from the side of the screen where it was made, and never quite the same twice.
---@param path string
---@param position vec2
---@param volume number
function bursts.sound(path, position, volume)
  local pitch = 1 + 0.25 * Noise.perlin(position * 7.3)
  Audio.play(path, { volume = volume, pan = position.x / 20, pitch = pitch * (0.7 + 0.3 * Time.scale) })
end

---@param position vec2
---@param speed number
function bursts.sparks(position, speed) streaks(position, palette.gold, math.ceil(speed * 2), speed) end

---@param position vec2
---@param color Color
function bursts.pop(position, color)
  flash(position, color, 3)
  streaks(position, color, 20, 9)
  emit(position, { burst = 14, size = { 0.2, 0.5 }, endScale = 0, speed = { 2, 5 }, drag = 4, color = color })
end

---@param position vec2
function bursts.fireworks(position)
  flash(position, palette.flame, 8)
  for i, color in ipairs { palette.rose, palette.gold, palette.frost } do
    streaks(position, color, 45, 26 - i * 5)
  end
  emit(position, { burst = 8, shape = "glow", size = { 1.5, 3 }, drag = 2, color = "#ff6a2d58", blend = "add" })
end

---@param points integer
---@param position vec2
function bursts.points(points, position) Scene.spawn(GameObject { position = position, Points { points = points } }) end

---Replaces a block with chips, which are real bodies that bounce on the ground but pass through all else.
---@param block GameObject
---@param material Material
function bursts.rubble(block, material)
  local size, velocity = block:getComponent(BoxCollider2D).size, block:getComponent(Rigidbody2D).velocity
  for i = 1, 7 do
    local scatter = vec2(3, 0):rotated(i * 2.4 + block.id)
    Scene.spawn(GameObject {
      tag = "debris",
      position = block:toWorld(size * (i / 8 - 0.5)),
      rotation = i,
      scale = 0.8 + i % 3 * 0.3,
      Rigidbody2D { velocity = velocity * 0.4 + scatter + vec2(0, 2), angularVelocity = scatter.x * 4 },
      PolygonCollider2D {
        points = { { -0.18, -0.07 }, { 0.2, -0.05 }, { 0.04, 0.11 }, { -0.12, 0.07 } },
        restitution = 0.35,
        layer = "debris",
        ignore = NOT_GROUND,
      },
      ShapeRenderer { color = i % 2 == 0 and material.light or material.dark },
      Fleeting { seconds = 1.6 + i * 0.1, to = { scale = 0.05 } },
    })
  end
  emit(block.position, { burst = 7, area = size, size = { 0.3, 0.6 }, endScale = 2, drag = 3, color = "#ffe6dc38" })
  bursts.sound(material.sound, block.position, 0.8)
  block:destroy()
end

---Cracks a block into pieces that fly apart from where it was hit. They too touch only the ground.
---@param block GameObject
---@param material Material
---@param point vec2
function bursts.shards(block, material, point)
  bursts.sound(material.sound, block.position, 0.8)
  streaks(point, material.edge, 12, 6)
  local collider = block:getComponent(BoxCollider2D)
  collider.layer, collider.ignore = "debris", NOT_GROUND
  for i, piece in ipairs(block:shatter(point, 10)) do
    piece.tag = "debris"
    piece:addComponent(ShapeRenderer { color = i % 2 == 0 and material.light or material.dark })
    piece:addComponent(Fleeting { seconds = 1.6 + i * 0.07, to = { scale = 0.05 } })
    local body = piece:getComponent(Rigidbody2D)
    body.velocity = body.velocity * 0.5 + (piece.position - point):normalized() * 2.5
    body.angularVelocity = body.angularVelocity + (i % 3 - 1) * 5
  end
end

return bursts
