local Soil = require "soil"

local BOTTOM = -20
local STEP = 0.5 -- Metres between the points of the surface.

---Land whose surface eases from each peak or hollow to the next.
---@param marks [number, number][] From left to right.
local function ground(marks)
  local surface = { vec2(marks[1][1], marks[1][2]) }
  for i = 2, #marks do
    local from, x, y = surface[#surface], marks[i][1], marks[i][2]
    local steps = math.ceil((x - from.x) / STEP)
    for step = 1, steps do
      local eased = (1 - math.cos(math.pi * step / steps)) / 2
      surface[#surface + 1] = vec2(from.x + (x - from.x) * step / steps, from.y + (y - from.y) * eased)
    end
  end
  local first, last = surface[1], surface[#surface]
  return GameObject {
    tag = "ground",
    PolygonCollider2D { points = { vec2(last.x, BOTTOM), vec2(first.x, BOTTOM), table.unpack(surface) }, friction = 1 },
    ShapeRenderer { color = "#3d2b29", order = 3 },
    Soil { surface = surface },
  }
end

return ground
