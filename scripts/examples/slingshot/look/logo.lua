-- The word "duskfling", in strokes of a round pen. A small letter is 2 units high, and y is up.
local characters = require "look.characters"

---Points along part of a circle, between two angles in degrees, followed by any further points.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
---@param ... vec2
---@return vec2[]
local function curve(x, y, radius, from, to, ...)
  local points = {}
  for i = 0, 24 do
    points[i + 1] = vec2(x, y) + vec2(radius, 0):rotated(math.rad(from + (to - from) * i / 24))
  end
  return table.move({ ... }, 1, select("#", ...), #points + 1, points)
end

---@type { width: number, [integer]: vec2[] }[]
local LETTERS = {
  { width = 2, curve(1, 1, 1, 0, 360), { vec2(2, 3.3), vec2(2, 0) } },
  { width = 1.6, curve(0.8, 0.8, 0.8, 360, 180, vec2(0, 2)), { vec2(1.6, 2), vec2(1.6, 0) } },
  {
    width = 1.25,
    curve(0.5, 1.5, 0.5, 270, 90, vec2(1.1, 2)),
    curve(0.75, 0.5, 0.5, 90, -90, vec2(0.05, 0)),
    { vec2(0.5, 1), vec2(0.75, 1) },
  },
  { width = 1.4, { vec2(0, 3.3), vec2(0, 0) }, { vec2(1.3, 2), vec2(0.1, 0.95) }, { vec2(0.5, 1.2), vec2(1.4, 0) } },
  { width = 1.3, curve(1.1, 2.55, 0.75, 80, 180, vec2(0.35, 0)), { vec2(-0.1, 1.9), vec2(1.15, 1.9) } },
  { width = 0.45, curve(0.55, 0.55, 0.55, 265, 180, vec2(0, 3.3)) },
  { width = 0, { vec2(0, 2), vec2(0, 0) } },
  { width = 1.6, curve(0.8, 1.2, 0.8, 180, 0, vec2(1.6, 0)), { vec2(0, 2), vec2(0, 0) } },
  { width = 2, curve(1, 1, 1, 0, 360), curve(1, -0.3, 1, -140, 0, vec2(2, 2)) },
}
local GAP, WIDTH = 0.95, 19.2
local DOTTED = 7 -- the i, whose dot is an ember

---@param g Graphics
---@param letter vec2[][]
---@param color Color
---@param size number
local function write(g, letter, color, size)
  for _, stroke in ipairs(letter) do
    g:polyline(stroke, { color = color, size = size })
    g:circle(stroke[1], size / 2, { color = color })
    g:circle(stroke[#stroke], size / 2, { color = color })
  end
end

---Draws the logo in `drawUI`, centred on x = 0 and standing on y = 0.
---@param g Graphics
return function(g)
  g:scale(1, -1)
  local x = -WIDTH / 2
  for i, letter in ipairs(LETTERS) do
    g:push()
    g:translate(x, 0.08 * math.sin(Time.now * 2 - i * 0.7) - 0.2)
    write(g, letter, "#41206b", 0.78)
    g:translate(0, 0.2)
    write(g, letter, i <= 4 and "#fff3dc" or "#ffc857", 0.66)
    if i == DOTTED then
      g:scale(1, -1)
      characters.portrait(g, vec2(0.05, -3.1), 0.56, characters.ember, "happy", 0)
    end
    g:pop()
    x = x + letter.width + GAP
  end
end
