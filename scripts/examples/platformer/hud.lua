---Keeps and shows the score, and ends the game.
---@class Hud: Script
---@field message string|false
local Hud = System { coins = 0, lives = 3, message = false }

---@param message string
function Hud:finish(message)
  self.message = message
  Time.paused = true
  Audio.stopMusic()
end

function Hud.start() Audio.playMusic("sounds/theme.wav", { volume = 0.25 }) end

function Hud:earlyUpdate()
  if Input.pressed("r", "pad.start") then Scene.restart() end
end

---@param g Graphics
function Hud:drawUI(g)
  g:rect(165, 50, 290, 60, { color = "#1c244899" })
  g:circle(55, 50, 16, { color = "#ffd84a" })
  g:text(self.coins .. " / " .. self.coins + #Scene.findAll "coin", 82, 50, { size = 28, align = "left" })
  for life = 1, 3 do
    g:circle(190 + life * 31, 50, 12, { color = life <= self.lives and "#f0564a" or "#ffffff33" })
  end
  g:rect(g.width / 2, 696, g.width, 48, { color = "#1c244899" })
  g:text("A D  run      Space  jump      S  drop through      R  restart", g.width / 2, 696, { size = 22 })
  if self.message then
    g:rect(g.width / 2, 300, g.width, 130, { color = "#1c2448cc" })
    g:text(self.message, g.width / 2, 300, { size = 64 })
  end
end

return Hud
