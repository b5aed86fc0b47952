---A rock with a flat top, which nothing can move or break.
---@class Crag: Script
local Crag = Component {}

---@param g Graphics
function Crag:draw(g)
  local points = self:getComponent(PolygonCollider2D).points
  local left, right, height = points[2].x, points[3].x, points[3].y
  g:polygon(points, { color = "#4d5596", gradient = "#232659" })
  g:polygon({ vec2(right * 0.35, height), points[3], points[4], vec2(right * 0.6, 0) }, { color = "#14163f60" })
  for i = 1, math.floor((right - left) * height) do
    local x, y = left + 0.3 + i * 0.618 % 1 * (right - left - 0.6), 0.2 + i * i * 0.414 % 1 * (height - 0.7)
    g:rect(x, y, 0.3 + i % 3 * 0.12, 0.13, { color = "#8f9be028", radius = 0.06 })
  end
  g:rect(0, height - 0.12, right - left + 0.2, 0.24, { color = "#4f9cb8", gradient = "#2f6493", radius = 0.12 })
end

---@param x number
---@param width number Of its top.
---@param height number
---@return Description
return function(x, width, height)
  local top, foot = width / 2, width / 2 + 0.45
  return GameObject {
    position = { x, 0 },
    PolygonCollider2D { points = { { -foot, 0 }, { -top, height }, { top, height }, { foot, 0 } }, layer = "ground" },
    Crag {},
  }
end
