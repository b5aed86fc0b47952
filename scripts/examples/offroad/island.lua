-- The shape of the ground, and of the track that runs round it.
local SIZE, CELLS = 150, 100
local TRACK_HALF_WIDTH = 4

local island = {}

---@param angle number
local function trackRadius(angle) return 40 + 5 * math.sin(3 * angle) end

---@param x number
---@param z number
---@return number metres From the middle of the track.
function island.offTrack(x, z) return math.abs(vec2(x, z):length() - trackRadius(math.atan(-z, x))) end

---@param x number
---@param z number
---@return number metres Above the sea.
function island.height(x, z)
  local radius = vec2(x, z):length()
  local wild = math.min(island.offTrack(x, z) / 12, 1) ^ 2
  local hills = 3.2 * Noise.perlin(x / 24, z / 24) + (0.35 + 2.2 * wild) * Noise.perlin(x / 7 + 9, z / 7)
  local peak = 17 * math.exp(-(radius / 19) ^ 2)
  local shore = math.max(radius - 48, 0) ^ 2 / 45
  return 3.5 + hills + peak - shore
end

---@param angle number Anticlockwise round the island, seen from above.
---@return vec3
function island.trackPoint(angle)
  local x, z = trackRadius(angle) * math.cos(angle), -trackRadius(angle) * math.sin(angle)
  return vec3(x, island.height(x, z), z)
end

---@param angle number
---@return vec3 direction It is level.
function island.trackDirection(angle)
  return ((island.trackPoint(angle + 0.01) - island.trackPoint(angle)) * vec3(1, 0, 1)):normalized()
end

---One kind of ground. The kinds lie within each other, and the highest at each point is seen and driven on.
---@param color string
---@param friction number
---@param lift fun(x: number, z: number, height: number): number How far above the grass it is, in metres.
local function layer(color, friction, lift)
  local heights = {}
  for row = 0, CELLS do
    heights[row + 1] = {}
    for column = 0, CELLS do
      local x, z = (column / CELLS - 0.5) * SIZE, (row / CELLS - 0.5) * SIZE
      local height = island.height(x, z)
      heights[row + 1][column + 1] = height + math.max(-1, math.min(lift(x, z, height), 0.1))
    end
  end
  return GameObject3D {
    HeightFieldCollider3D { heights = heights, size = { SIZE, 1, SIZE }, friction = friction },
    ShapeRenderer { color = color },
  }
end

function island.describe()
  return {
    layer("#78b356", 0.7, function() return 0 end),
    layer(
      "#d9b078",
      1,
      function(x, z, height) return 0.04 * math.max(TRACK_HALF_WIDTH - island.offTrack(x, z), 2 * (1 - height)) end
    ),
    GameObject3D {
      name = "sea",
      position = { 0, -10, 0 },
      BoxCollider3D { size = { 3000, 20, 3000 }, isTrigger = true },
      ShapeRenderer { color = "#3f9fd0" },
    },
  }
end

return island
