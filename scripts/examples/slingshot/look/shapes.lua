-- Small shapes that the world and the menus share.
local shapes = {}

local STAR = {}
for i = 1, 10 do
  STAR[i] = vec2(0, i % 2 == 0 and 1 or 0.5):rotated(i * math.pi / 5)
end

---A five-pointed star. In `drawUI`, where y points down, a negative radius stands it upright.
---@param g Graphics
---@param x number
---@param y number
---@param radius number
---@param style Style
function shapes.star(g, x, y, radius, style)
  g:push()
  g:translate(x, y)
  g:scale(radius)
  g:polygon(STAR, style)
  g:pop()
end

---A soft pool of light.
---@param g Graphics
---@param x number
---@param y number
---@param radius number
---@param color Color
function shapes.glow(g, x, y, radius, color)
  local style = { color = color, blur = radius, blend = "add" }
  g:circle(x, y, radius / 2, style)
end

---A row of three stars in `drawUI`, of which `earned` are gold. A fraction grows the last of those.
---@param g Graphics
---@param y number
---@param radius number
---@param earned number
function shapes.rating(g, y, radius, earned)
  for i = 1, 3 do
    local x, top = (i - 2) * radius * 2.2, y - (i == 2 and radius * 0.3 or 0)
    local size = radius * math.min(earned - i + 1, 1)
    shapes.star(g, x, top, -radius, { color = "#c9b6ee30" })
    if size > 0.01 then
      shapes.glow(g, x, top, size * 1.7, "#ff9a3d50")
      shapes.star(g, x, top, -size, { color = "#ffb02e", gradient = "#fff0a8" })
    end
  end
end

return shapes
