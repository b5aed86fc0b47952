local BORDER = 0.3 -- Metres.
local WALL = 14 -- Metres that are drawn on each side of the frame.

---The picture's frame and the wall around it. The balls are held in by the world's bounds.
---@class PictureFrame: Script
---@field width number Inside, in metres.
---@field height number
local Frame = Component { width = 12, height = 8 }

---Draws a strip of the frame along the x axis, with the picture above it and the wall below.
---@param g Graphics
---@param length number
local function drawSide(g, length)
  ---@param from number
  ---@param to number
  ---@param style Style
  local function mitred(from, to, style)
    local inner, outer = length / 2 + from, length / 2 + to
    g:polygon({ { -inner, -from }, { inner, -from }, { outer, -to }, { -outer, -to } }, style)
  end
  mitred(0, 0.07, { color = "#a8683c", gradient = "#ffe0a0" })
  mitred(0.07, BORDER - 0.07, { color = "#4c2a24", gradient = "#8a5230" })
  mitred(BORDER - 0.07, BORDER, { color = "#ffe0a0", gradient = "#a8683c" })
  mitred(BORDER, 1.8, { color = "#6c3a70", gradient = "#33285a" })
  mitred(1.8, WALL, { color = "#33285a" })
end

-- The strips do not overlap, since a software renderer pays for every pixel that it fills.
---@param g Graphics
function Frame:draw(g)
  drawSide(g, self.width)
  for side = -1, 1, 2 do
    g:push()
    g:translate(side * self.width / 2, self.height / 2)
    g:rotate(side * math.pi / 2)
    drawSide(g, self.height)
    g:pop()
  end
end

return Frame
