---Keeps and shows the score, and ends the game.
---@class Hud: Script
---@field message string|false
---@field coinRadius number
---@field messageY number
local Hud = System { coins = 0, lives = 3, message = false, coinRadius = 16, messageY = -150 }

function Hud:addCoin()
  self.coins, self.coinRadius = self.coins + 1, 24
  self:tween(self, 0.3, { coinRadius = 16 }, { ease = "outQuad" })
end

---@param message string
function Hud:finish(message)
  self.message = message
  Time.paused = true
  Audio.stopMusic()
  self:tween(self, 0.5, { messageY = 280 }, { ease = "outBack", unscaled = true })
end

function Hud.start() Audio.playMusic("sounds/theme.wav", { volume = 0.25 }) end

function Hud:earlyUpdate()
  if Input.pressed("r", "pad.start") then Scene.restart() end
end

---@param g Graphics
---@param x number
---@param y number
---@param color string
local function heart(g, x, y, color)
  g:circle(x - 6, y - 4, 7.5, { color = color })
  g:circle(x + 6, y - 4, 7.5, { color = color })
  g:polygon({ { x - 11.6, y + 1 }, { x, y - 4 }, { x + 11.6, y + 1 }, { x, y + 13 } }, { color = color })
end

---@param g Graphics
function Hud:drawUI(g)
  g:rect(175, 50, 310, 60, { color = "#1c2448b0", radius = 30 })
  g:circle(55, 50, self.coinRadius, { color = "#ffe680", gradient = "#e8961e" })
  g:text(self.coins .. " / " .. self.coins + #Scene.findAll "coin", 82, 50, { size = 28, align = "left" })
  for life = 1, 3 do
    heart(g, 194 + life * 34, 50, life <= self.lives and "#ff6462" or "#5c6890")
  end
  g:rect(g.width / 2, 690, 640, 38, { color = "#1c2448b0", radius = 19 })
  g:text("A D  run      Space  jump      S  drop through      R  restart", g.width / 2, 690, { size = 20 })
  if not self.message then return end
  -- Without the focus, a late press of the jump key cannot choose the button.
  UI.panel({ position = { g.width / 2, self.messageY }, focusable = false }, function()
    UI.label(self.message, { size = 64 })
    if UI.button("Play again", { color = UI.theme.accent }) then Scene.restart() end
  end)
end

return Hud
