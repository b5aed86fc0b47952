local Hud = require "hud"

---@class Coin: Script
local Coin = Component {}

---@param hit Hit
function Coin:onTriggerEnter(hit)
  if hit.other.name ~= "player" then return end
  local hud = Scene.getSystem(Hud)
  hud.coins = hud.coins + 1
  Audio.play("sounds/coin.wav", { volume = 0.6 })
  self.gameObject:destroy()
end

---@param g Graphics
function Coin:draw(g)
  local phase = Time.now * 3 + self.gameObject.position.x
  local bob = 0.07 * math.sin(phase)
  g:circle(0, bob, 0.28, { color = "#d9962b" })
  g:circle(0, bob, 0.22, { color = "#ffd84a" })
  g:rect(0.08 * math.cos(phase), bob, 0.07, 0.24, { color = "#fff6c8" })
end

---@param position vec2
local function describe(position)
  return GameObject { tag = "coin", position = position, CircleCollider2D { radius = 0.3, isTrigger = true }, Coin {} }
end

return Prefab(describe)
