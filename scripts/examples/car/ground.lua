local BOTTOM = -20
local STEP = 0.5 -- Metres between the points of the surface.

---@class Grass: Script
---@field outline vec2[]
local Grass = Component { outline = {} }

---@param g Graphics
function Grass:draw(g) g:polygon(self.outline, { color = "#7cb654" }) end

---@param surface vec2[]
local function grass(surface)
  local outline = { table.unpack(surface) }
  for i = #surface, 1, -1 do
    outline[#outline + 1] = surface[i] - vec2(0, 0.25)
  end
  return Grass { outline = outline }
end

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
    ShapeRenderer { color = "#4a3b35", order = 3 },
    grass(surface),
  }
end

return ground
