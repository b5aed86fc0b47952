-- The scenery, from the start to the goal. The course runs along -z.
local ferry = require "ferry"
local shapes = require "shapes"

local WIDTH = 7
local LOW, HIGH = 1.25, 6.25 -- The heights of the slope's two ends.
local SEA_LEVEL = -2.5
local CREAM, CORAL, TEAL, GOLD = "#fff1d6", "#f2766b", "#3fb8af", "#ffc233"

---A floor on four posts.
---@param near number The z of its front edge.
---@param far number The z of its back edge.
---@param top number
local function deck(near, far, top)
  local middle, depth = (near + far) / 2, near - far
  local parts = {
    shapes.box(vec3(0, top - 0.1, middle), vec3(WIDTH, 0.2, depth), CREAM),
    shapes.box(vec3(0, top - 0.5, middle), vec3(WIDTH, 0.6, depth), TEAL),
  }
  for _, x in ipairs { 0.7 - WIDTH / 2, WIDTH / 2 - 0.7 } do
    for _, z in ipairs { near - 0.7, far + 0.7 } do
      parts[#parts + 1] = shapes.post(vec3(x, SEA_LEVEL - 1, z), 0.35, top - SEA_LEVEL + 0.2, CREAM)
    end
  end
  return parts
end

---@param near number The z of the lowest step's edge.
local function stairs(near)
  local steps = {}
  for step = 1, 5 do
    local center = vec3(0, step * LOW / 5 - 0.4, near - (step - 0.5) * 0.7)
    steps[step] = shapes.box(center, vec3(4, 0.8, 0.7), step % 2 == 0 and CREAM or CORAL)
  end
  return steps
end

---A ramp with rails, and pegs that scatter the marbles.
---@param near number The z of its foot.
---@param far number The z of its top.
local function slope(near, far)
  local rise = vec3(0, HIGH - LOW, far - near)
  local length, parts = rise:length(), {}
  for stripe = 1, 10 do
    local center = vec3(0, -0.25, (0.5 - stripe) * length / 10)
    parts[stripe] = shapes.box(center, vec3(WIDTH, 0.5, length / 10), stripe % 2 == 0 and CREAM or "#ffd9a8")
  end
  for side = -1, 1, 2 do
    parts[#parts + 1] = shapes.box(vec3(side * (WIDTH / 2 + 0.15), 0.05, -length / 2), vec3(0.3, 1.2, length), CORAL)
    for along = 4, length - 3, 6 do
      parts[#parts + 1] = shapes.post(vec3(side * 1.6, 0, -along), 0.22, 1, TEAL)
      parts[#parts + 1] = side > 0 and shapes.post(vec3(0, 0, -along - 3), 0.22, 1, TEAL)
    end
  end
  return GameObject3D { name = "slope", position = { 0, LOW, near }, rotation = quat.lookAt(rise), parts }
end

---@param foot vec3 The point on the ground below its middle.
---@param width number
---@param color string
local function arch(foot, width, color)
  return {
    shapes.post(foot - vec3(width / 2, 0, 0), 0.15, 3.4, CREAM),
    shapes.post(foot + vec3(width / 2, 0, 0), 0.15, 3.4, CREAM),
    shapes.box(foot + vec3(0, 3.5, 0), vec3(width + 0.8, 0.25, 0.3), color),
  }
end

local function islands()
  local parts = {}
  for i = 1, 12 do
    local radius = 3 + i * 5 % 7 / 2
    local center = vec3((i % 2 * 2 - 1) * (14 + i * (i * 3 % 5) / 2), SEA_LEVEL, 4 - 7 * i)
    parts[i] = {
      shapes.post(center - vec3(0, 1, 0), radius, 1.2, "#f6dfa4"),
      shapes.ball(center - vec3(0, 0.4 * radius, 0), 0.9 * radius, "#7cc66b"),
    }
  end
  return parts
end

return {
  GameObject3D {
    name = "sea",
    position = { 0, SEA_LEVEL - 5, 0 },
    BoxCollider3D { size = { 2000, 10, 2000 }, isTrigger = true },
    ShapeRenderer { color = "#4aa8d8" },
  },
  islands(),

  deck(4, -2, 0),
  stairs(-2),
  deck(-5.5, -10, LOW),
  ferry(vec3(2.2, LOW, -7.5), vec3(0, LOW, -11.6), vec3(0, LOW, -16.4)),
  deck(-18, -23, LOW),
  GameObject3D {
    tag = "checkpoint",
    position = { 0, LOW + 0.7, -19 },
    BoxCollider3D { size = { WIDTH, 1, 1 }, isTrigger = true },
  },
  -- This wedge turns the marbles aside, away from the checkpoint and the ferry.
  GameObject3D {
    position = { 0, LOW, -20.2 },
    ConvexCollider3D {
      points = { { -2.4, 0, 0 }, { 2.4, 0, 0 }, { 0, 0, -2 }, { -2.4, 0.7, 0 }, { 2.4, 0.7, 0 }, { 0, 0.7, -2 } },
    },
    ShapeRenderer { color = CORAL },
  },
  slope(-23, -43),
  arch(vec3(0, HIGH - 0.5, -41), WIDTH + 0.3, TEAL),
  deck(-43, -50, HIGH),
  arch(vec3(0, HIGH, -47), 3, CORAL),
  shapes.post(vec3(0, HIGH + 1.6, -47), 0.03, 1.8, CREAM),
  GameObject3D {
    name = "goal",
    position = { 0, HIGH + 1.3, -47 },
    SphereCollider3D { radius = 0.5, isTrigger = true },
    ShapeRenderer { color = GOLD },
  },
}
