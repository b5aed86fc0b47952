local MODES = { "alpha", "add", "multiply", "screen" }
local Swatches = System {}

function Swatches:draw(g)
  for band = 0, 4 do
    g:rect(0, 3.6 - 1.8 * band, 16, 1.8, { color = { band / 4, 0.4, 1 - band / 4 }, order = -1 })
  end
  for column, blend in ipairs(MODES) do
    local x = 4 * column - 10
    g:circle(x - 0.5, 2.6, 1.3, { color = "#f84", blend = blend })
    g:circle(x + 0.5, 2.2, 1.3, { color = "#4f88", blend = blend })
    g:image("sheet.png", x, -0.3, 3, 1.5, { blend = blend })
  end
end

local boxes = {}
for column, blend in ipairs(MODES) do
  boxes[column] = GameObject {
    position = { 4 * column - 10, -2.7 },
    BoxCollider2D { size = { 2.6, 2.2 } },
    ShapeRenderer { color = "#88f", blend = blend },
  }
end

return require "stage"({}, Swatches {}, boxes)
