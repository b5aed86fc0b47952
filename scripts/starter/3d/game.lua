-- The rules and the text on the screen. A System belongs to the scene, and to no object.

---@class Game3D: Script
---@field seconds number How long the player has taken.
local Game = System { seconds = 0 }

---@param dt number
function Game:fixedUpdate(dt)
  for _, crate in ipairs(Scene.findAll "crate") do
    if crate.position.y < -6 then crate:destroy() end
  end
  if #Scene.findAll "crate" > 0 then self.seconds = self.seconds + dt end
  if Input.pressed "r" then Scene.restart() end
end

---@param g Graphics
function Game:drawUI(g)
  local left = #Scene.findAll "crate"
  local headline = left > 0 and ("Crates left: %d"):format(left) or ("Cleared in %.1f s!"):format(self.seconds)
  g:text(headline, g.width / 2, 50, { size = 40, color = "#ffd84a" })
  g:text("Arrows or WASD to roll, Space to jump, R to start again", g.width / 2, 100, { size = 22 })
end

return Game
