---Two lines of advice, written in the sky.
---@class Sign: Script
local Sign = Component { first = "", second = "" }

---@param g Graphics
function Sign:draw(g)
  g:rect(0, 0, 4.8, 1.15, { color = "#1c2448b0", radius = 0.3 })
  g:text(self.first, 0, 0.22, { size = 0.32 })
  g:text(self.second, 0, -0.22, { size = 0.32 })
end

---@param position vec2
---@param first string
---@param second string
local function describe(position, first, second)
  return GameObject { position = position, Sign { first = first, second = second }, ShapeRenderer { order = -1 } }
end

return Prefab(describe)
