local Hud = require "hud"
local puff = require "puff"

---@class Coin: Script
local Coin = Component {}

---@param hit Hit
function Coin:onTriggerEnter(hit)
  if hit.other.name ~= "player" then return end
  Scene.getSystem(Hud):addCoin()
  Scene.spawn(puff(self.gameObject.worldPosition, "#ffe680", 6))
  Audio.play("sounds/coin.wav", { volume = 0.6 })
  self.gameObject:destroy()
end

---@param g Graphics
function Coin:draw(g)
  local phase = Time.now * 3 + self.gameObject.position.x
  g:translate(0, 0.07 * math.sin(phase))
  g:circle(0, 0, 0.42, { color = "#fff0a080", blur = 0.6 })
  g:scale(0.25 + 0.75 * math.abs(math.cos(phase / 2)), 1)
  g:circle(0, 0, 0.28, { color = "#ffe680", gradient = "#d9821b" })
  g:circle(0, 0, 0.21, { color = "#f0a828", gradient = "#ffd84a" })
  g:rect(0, 0, 0.07, 0.24, { color = "#fff6c8", radius = 0.035 })
end

---@param position vec2
local function describe(position)
  return GameObject { tag = "coin", position = position, CircleCollider2D { radius = 0.3, isTrigger = true }, Coin {} }
end

return Prefab(describe)
