---Follows the mouse, and cuts the links that it crosses while the right button is held.
---@class Blade: Script
local Blade = Component {}

function Blade:fixedUpdate()
  local trail, cutting = self:getComponent(TrailRenderer), Input.held "mouse2"
  local from = trail.emitting and self.gameObject.position or Input.mouse
  trail.emitting = cutting
  self.gameObject.position = Input.mouse
  if not cutting then return end
  for _, body in ipairs(Scene.getComponents(VerletBody2D)) do
    if body:cut(from, Input.mouse) > 0 then self:getComponent(ParticleEmitter2D):emit(8) end
  end
end

return GameObject {
  name = "blade",
  TrailRenderer { emitting = false, time = 0.25, width = 0.12, endColor = "#7fd8ff00", order = 1000 },
  ParticleEmitter2D {
    rate = 0,
    speed = { 1, 5 },
    gravity = { 0, -9 },
    lifetime = { 0.2, 0.5 },
    shape = "spark",
    size = 0.04,
    color = "#ffe8b0",
    blend = "add",
    order = 1000,
  },
  Blade {},
}
