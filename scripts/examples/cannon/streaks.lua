---Shows which way the AreaEffector2D beside it blows.
---@class Streaks: Script
---@field count integer
local Streaks = Component { count = 14 }

---@param g Graphics
function Streaks:draw(g)
  local size = self:getComponent(BoxCollider2D).size
  local direction = self:getComponent(AreaEffector2D).force:normalized()
  for i = 1, self.count do
    local age = (Time.now * 0.8 + i * 0.23) % 1
    local home = vec2((i / self.count - 0.5) * size.x, (i * 0.618 % 1 - 0.5) * size.y) * 0.7
    local tail = home + direction * (2 * age - 1)
    g:line(tail, tail + direction * 0.7, { color = { 1, 1, 1, 0.5 * math.sin(math.pi * age) }, size = 0.05 })
  end
end

return Streaks
