local function emitter(x, y, options)
  options.lifetime = options.lifetime or 1.5
  return GameObject { position = { x, y }, ParticleEmitter2D(options) }
end

return require "stage"(
  {},
  emitter(
    -6,
    0.5,
    { rate = 60, spread = 0.5, speed = { 5, 7 }, gravity = { 0, -7 }, color = "#4cf", endColor = "#f4c" }
  ),
  emitter(-2, 2, { burst = 30, shape = "square", spin = { -5, 5 }, size = 0.4, drag = 1.5, color = "#fc4" }),
  emitter(2, 2, { rate = 40, shape = "glow", blend = "add", size = 0.6, endScale = 3, speed = 1, color = "#f62" }),
  emitter(6, 2, { rate = 80, shape = "spark", speed = { 5, 8 }, lifetime = 0.3 }),
  emitter(-4, -2.5, { rate = 200, area = { 6, 2 }, speed = 0, fadeIn = 0.5, color = "#8f8" }),
  emitter(1, -2.5, {
    rate = 6,
    image = "sheet.png",
    grid = { 2, 1 },
    pixelated = true,
    size = 0.9,
    direction = 0,
    spread = 0,
    speed = 6,
    lifetime = 1,
    endColor = "#fff",
  })
)
