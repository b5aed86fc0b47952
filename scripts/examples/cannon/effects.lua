-- Bursts of particles. Each is an object that removes itself when its last particle has died.
local effects = {}

---@param position vec2
---@param direction number Radians.
---@param options ParticleEmitter2D.Options
local function burst(position, direction, options)
  options.direction, options.autoDestroy = direction, true
  Scene.spawn(GameObject { position = position, ParticleEmitter2D(options) })
end

---@param position vec2
---@param direction number
function effects.smoke(position, direction)
  burst(position, direction, {
    burst = 14,
    spread = 1.6,
    speed = { 1, 6 },
    drag = 4,
    gravity = { 0, 1.5 },
    size = { 0.3, 0.6 },
    endScale = 2.4,
    color = "#f3c4c460",
  })
end

---@param position vec2
---@param direction number
---@param spread number
function effects.sparks(position, direction, spread)
  burst(position, direction, {
    burst = 20,
    spread = spread,
    speed = { 3, 11 },
    gravity = { 0, -14 },
    lifetime = { 0.2, 0.55 },
    shape = "spark",
    size = 0.08,
    color = "#ffd27a",
    endColor = "#ff503000",
    blend = "add",
  })
end

---@param position vec2
---@param direction number
---@param area number Square metres of rock.
function effects.rubble(position, direction, area)
  burst(position, direction, {
    burst = math.ceil(12 * area),
    area = { 1, 1 },
    spread = 1.8,
    speed = { 2, 8 },
    gravity = { 0, -14 },
    lifetime = { 0.5, 1 },
    shape = "square",
    size = { 0.1, 0.3 },
    color = "#5c4384",
  })
end

return effects
