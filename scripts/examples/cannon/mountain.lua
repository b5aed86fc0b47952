local SEGMENTS = 72

---A peak with its foot on the ground, roughened by two octaves of Perlin noise. Balls dig craters in it.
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
    Terrain2D { points = ridge, layer = "earth", shader = Shader("crag.glsl", { height = summit.y }) },
  }
end

return Prefab(describe)
