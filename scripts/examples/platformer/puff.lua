---A burst of particles, which removes itself when the last of them has died.
---@param position vec2
---@param color string
---@param speed number The most, in metres per second.
local function describe(position, color, speed)
  return GameObject {
    position = position,
    ParticleEmitter2D {
      burst = 14,
      autoDestroy = true,
      speed = { speed / 3, speed },
      drag = 5,
      lifetime = { 0.3, 0.55 },
      size = { 0.14, 0.3 },
      endScale = 0,
      color = color,
      endColor = color,
    },
  }
end

return Prefab(describe)
