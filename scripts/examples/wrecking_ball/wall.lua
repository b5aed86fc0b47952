local COLORS = { "#c8553d", "#b5482f", "#d96c4a", "#a8432f", "#cf7a55" }
local BRICK = vec3(1, 0.5, 0.6)
local GAP = 0.03 -- Metres between neighbours in a row.

local wall = { BRICK = BRICK }

---@param center vec3
---@param length number
local function brick(center, length)
  return GameObject3D {
    tag = "brick",
    position = center,
    Rigidbody3D {},
    BoxCollider3D { size = { length - GAP, BRICK.y, BRICK.z }, density = 100 },
    ShapeRenderer { color = COLORS[math.floor(100 * Noise.perlin(3.1 * center.x, 7.3 * center.y)) % #COLORS + 1] },
  }
end

---A wall along x. Every other row begins and ends with half a brick.
---@param foot vec3 The point on the ground below its middle.
---@param columns integer
---@param rows integer
function wall.describe(foot, columns, rows)
  local bricks, half = {}, columns * BRICK.x / 2
  for row = 1, rows do
    local shift = row % 2 / 2
    for column = 0, columns - 1 + row % 2 do
      local left = math.max((column - shift) * BRICK.x - half, -half)
      local right = math.min((column + 1 - shift) * BRICK.x - half, half)
      bricks[#bricks + 1] = brick(foot + vec3((left + right) / 2, (row - 0.5) * BRICK.y, 0), right - left)
    end
  end
  return bricks
end

return wall
