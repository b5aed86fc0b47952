-- The rules and the text on the screen. A System belongs to the scene, and to no object.

---@class Game: Script
---@field seconds number How long the player has taken.
local Game = System { seconds = 0 }

function Game:starsLeft() return #Scene.findAll "star" end

---@param dt number
function Game:fixedUpdate(dt)
  if self:starsLeft() > 0 then self.seconds = self.seconds + dt end
  if Input.pressed "r" then Scene.restart() end
end

---@param g Graphics
function Game:drawUI(g)
  local left = self:starsLeft()
  local headline = left > 0 and ("Stars left: %d"):format(left) or ("All of them, in %.1f s!"):format(self.seconds)
  g:text(headline, g.width / 2, 50, { size = 40, color = "#ffd84a" })
  g:text("Arrows or A and D to roll, Space to jump, R to start again", g.width / 2, 100, { size = 22 })
end

return Game
