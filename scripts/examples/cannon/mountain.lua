local SEGMENTS = 72
local SNOW_LINE = 0.68 -- As a share of the summit's height.

---Paints a mountain as rock, with a cap of snow and a face in the sun.
---@class CannonCrag: Script
---@field ridge vec2[] From left to right.
local Crag = Component { ridge = {} }

---@param g Graphics
function Crag:draw(g)
  local ridge = self.ridge
  local middle = #ridge // 2 + 1
  local summit = ridge[middle]

  local snow = {}
  for _, point in ipairs(ridge) do
    if point.y > summit.y * SNOW_LINE then snow[#snow + 1] = point end
  end
  local left, right = snow[1], snow[#snow]
  for i = 1, 7 do
    snow[#snow + 1] = right:lerp(left, i / 8) + vec2(0, i % 2 == 0 and 0.2 or -0.3 - i * 0.618 % 1 * 0.7)
  end

  local sunlit = { table.unpack(ridge, middle) }
  for i = 7, 1, -1 do
    sunlit[#sunlit + 1] = summit:lerp(vec2(1.5, 0), i / 7) + vec2(i % 2 == 0 and -0.07 * i or 0.09 * i, 0)
  end

  g:polygon(ridge, { color = "#43357a", gradient = "#2f2556" })
  g:polygon(snow, { color = "#b9a8e4", gradient = "#8674bd" })
  g:polygon(sunlit, { color = "#ff8a58b0", gradient = "#ff5a7018", blend = "screen" })
end

---A peak with its foot on the ground, roughened by two octaves of Perlin noise.
---@param summit vec2
---@param width number
local function describe(summit, width)
  local ridge = {}
  for i = 0, SEGMENTS do
    local x = (i / SEGMENTS - 0.5) * width
    local slope = 1 - math.abs(2 * x / width)
    local roughness = 1.3 * Noise.perlin(x * 0.5 + 20.3) + 0.4 * Noise.perlin(x * 1.4 + 40.7)
    ridge[#ridge + 1] = vec2(x, slope * summit.y + math.min(1, 2 * slope) * roughness)
  end
  return GameObject {
    name = "mountain",
    position = { summit.x, 0 },
    -- Slippery, so that balls roll off it.
    PolygonCollider2D { points = ridge, friction = 0.05 },
    Crag { ridge = ridge },
  }
end

return Prefab(describe)
