-- Bursts of particles. Each is an object that removes itself when its last particle has died.
local effects = {}

---@param position vec2
---@param options ParticleEmitter2D.Options
local function burst(position, options)
  options.autoDestroy = true
  Scene.spawn(GameObject { position = position, ParticleEmitter2D(options) })
end

---@param position vec2
function effects.splash(position)
  burst(position, {
    burst = 90,
    area = { 2.6, 0 },
    spread = 1.3,
    speed = { 2, 7 },
    gravity = { 0, -12 },
    size = { 0.06, 0.2 },
    color = "#e6f9ff",
    order = 2,
  })
end

---@param position vec2
function effects.splinters(position)
  burst(position, {
    burst = 24,
    speed = { 2, 6 },
    gravity = { 0, -10 },
    shape = "square",
    size = { 0.05, 0.16 },
    spin = { -12, 12 },
    color = "#d9a066",
  })
end

---@param position vec2
function effects.confetti(position)
  for _, color in ipairs { "#ffb703", "#e63946", "#ffffff", "#3a86ff" } do
    burst(position, {
      burst = 35,
      spread = 1.8,
      speed = { 3, 12 },
      drag = 2.5,
      gravity = { 0, -4 },
      lifetime = { 1.5, 3 },
      shape = "square",
      spin = { -9, 9 },
      endScale = 0.3,
      color = color,
      endColor = color,
      order = 4,
    })
  end
end

return effects
