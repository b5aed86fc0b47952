local Hud = require "hud"

---@class Flag: Script
local Flag = Component {}

---@param hit Hit
function Flag.onTriggerEnter(_, hit)
  if hit.other.name ~= "player" then return end
  Audio.play "sounds/win.wav"
  Scene.getSystem(Hud):finish "You made it!"
end

---@param g Graphics
function Flag.draw(_, g)
  local cloth = {}
  for i = -10, 10 do
    local along = 1 - math.abs(i) / 10
    cloth[#cloth + 1] = vec2(1.3 * along, 2 + 0.04 * i + 0.12 * along * math.sin(5 * (Time.now - along)))
  end
  g:polygon(cloth, { color = "#ff7a66", gradient = "#d8384a" })
  g:rect(0, 1, 0.1, 3, { color = "#ffffff", gradient = "#c8c4d8" })
  g:rect(0, -0.42, 0.5, 0.2, { color = "#c5d3f2", gradient = "#4d5b8c", radius = 0.07 })
  g:circle(0, 2.55, 0.13, { color = "#ffe680", gradient = "#d9821b" })
end

---@param position vec2
local function describe(position)
  return GameObject {
    name = "flag",
    position = position,
    BoxCollider2D { size = { 0.3, 6 }, offset = { 0, 2.5 }, isTrigger = true },
    ParticleEmitter2D {
      rate = 10,
      area = { 1.6, 2.5 },
      offset = { 0, 0.8 },
      spread = 0.4,
      speed = { 0.3, 0.9 },
      lifetime = { 1, 2 },
      shape = "glow",
      size = { 0.15, 0.35 },
      color = "#fff6c8",
      fadeIn = 0.3,
    },
    Flag {},
  }
end

return Prefab(describe)
