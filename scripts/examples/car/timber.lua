-- The looks of the wooden things. Each takes its size from its object's BoxCollider2D.
local LIGHT, DARK, NAIL = "#d9a066", "#8f5a36", "#4f3424"

---@class CarBoard: Script
local Board = Component {}

---@param g Graphics
function Board:draw(g)
  local size = self:getComponent(BoxCollider2D).size
  g:rect(0, 0, size.x + 0.04, size.y, { color = LIGHT, gradient = DARK, radius = 0.06 })
  for side = -1, 1, 2 do
    g:circle(side * (size.x / 2 - 0.1), 0, 0.035, { color = NAIL })
  end
end

---@class CarCrate: Script
local Crate = Component {}

---@param g Graphics
function Crate:draw(g)
  local size = self:getComponent(BoxCollider2D).size
  local inside = size - vec2(0.2, 0.2)
  g:rect(vec2(0, 0), size, { color = "#f2c078", gradient = "#cf8f4a", radius = 0.05 })
  g:rect(vec2(0, 0), inside, { color = "#96602f", gradient = "#b87a3e" })
  g:line(-inside / 2, inside / 2, { color = "#e0a860", size = 0.1 })
end

---@class CarPier: Script
local Pier = Component {}

---@param g Graphics
function Pier:draw(g)
  local size = self:getComponent(BoxCollider2D).size
  local bay = (size.x - 0.6) / 4
  for post = -2, 2 do
    local x = post * bay
    if post < 2 then
      g:line({ x, -0.2 }, { x + bay, -1.4 }, { color = "#6b4a34", size = 0.09, order = -1 })
      g:line({ x, -1.4 }, { x + bay, -0.2 }, { color = "#6b4a34", size = 0.09, order = -1 })
      g:rect(x + bay / 2, 0.62, bay, 0.08, { color = DARK, order = -1 })
    end
    g:rect(x, -1.7, 0.22, 5.1, { color = "#a06a40", gradient = NAIL, radius = 0.06, order = -1 })
  end
  g:rect(vec2(0, 0), size, { color = LIGHT, gradient = DARK, radius = 0.05 })
  for x = 0.5 - size.x / 2, size.x / 2 - 0.5, 0.5 do
    g:rect(x, 0, 0.025, size.y, { color = "#4f342460" })
  end
end

return { Board = Board, Crate = Crate, Pier = Pier }
