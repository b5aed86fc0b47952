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
  g:polygon({ vec2(0, 2.4), vec2(0, 1.6), vec2(1.2, 2 + 0.1 * math.sin(Time.now * 5)) }, { color = "#f0564a" })
  g:rect(0, 1, 0.1, 3, { color = "#f4f1e8" })
  g:circle(0, 2.55, 0.12, { color = "#ffd84a" })
end

---@param position vec2
local function describe(position)
  return GameObject {
    name = "flag",
    position = position,
    BoxCollider2D { size = { 0.3, 6 }, offset = { 0, 2.5 }, isTrigger = true },
    Flag {},
  }
end

return Prefab(describe)
