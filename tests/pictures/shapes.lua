local Shapes = System {}

local function zigzag(x, y) return { { x - 1, y - 0.6 }, { x - 0.5, y + 0.6 }, { x, y - 0.6 }, { x + 1, y + 0.3 } } end

function Shapes:draw(g)
  for row, style in ipairs {
    { color = "#f80" },
    { color = "#8f8", outline = true, size = 0.2 },
    { color = "#ff0", gradient = "#f0f", rotation = 0.3, size = 0.3 },
    { color = "#fff8", blur = 0.4, radius = 0.4, size = 0.4 },
  } do
    local y = 5.5 - 2.2 * row
    g:rect(-6.8, y, 1.8, 1.2, style)
    g:circle(-4.4, y, 0.8, style)
    g:arc(-2.2, y, 0.8, 0.5, 5, style)
    g:polygon({ { -0.8, y - 0.8 }, { 0.8, y - 0.8 }, { 0, y }, { 0.8, y + 0.8 }, { -0.8, y + 0.8 } }, style)
    g:line({ 1.5, y - 0.7 }, { 2.8, y + 0.7 }, style)
    g:polyline(zigzag(4.4, y), style)
    g:rect(6.8, y, 1.8, 1.2, { color = style.color, outline = style.outline, size = 0.1, radius = 0.15 * row })
  end
end

return require "stage"({}, Shapes {})
