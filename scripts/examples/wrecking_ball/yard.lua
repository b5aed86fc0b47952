-- The ground, the fence, the town beyond it, and the dust sheet behind the wall.
local FACADES = { "#c9d6e3", "#e8d5bd", "#d9b8ae", "#b7cdc4" }

---@param foot vec3 The middle of its underside.
---@param size vec3
---@param color string
local function slab(foot, size, color)
  return GameObject3D {
    position = foot,
    BoxCollider3D { size = size, offset = { 0, size.y / 2, 0 } },
    ShapeRenderer { color = color },
  }
end

---@param foot vec3
---@param floors integer
local function house(foot, floors)
  local parts = { slab(foot, vec3(7, 2.4 * floors + 0.8, 7), FACADES[floors % #FACADES + 1]) }
  for floor = 1, floors do
    parts[floor + 1] = slab(foot + vec3(0, 2.4 * floor - 1.2, 0.3), vec3(5.6, 1, 6.5), "#8fb0cc")
  end
  return parts
end

---Lets the wind rise and fall.
---@class Gusts: Script
---@field gameObject GameObject3D
local Gusts = Component {}

function Gusts:fixedUpdate()
  local gust = Noise.perlin(0.7 * Time.now + self.gameObject.position.x)
  self:getComponent(Cloth3D).acceleration = vec3(1, 0, 2.5) * (0.3 + 2 * gust)
end

---A sheet that hangs from a frame.
---@param foot vec3
---@param color string
local function sheet(foot, color)
  return {
    slab(foot + vec3(-1.9, 0, 0), vec3(0.12, 4.8, 0.12), "#8d95a8"),
    slab(foot + vec3(1.9, 0, 0), vec3(0.12, 4.8, 0.12), "#8d95a8"),
    slab(foot + vec3(0, 4.7, 0), vec3(3.9, 0.12, 0.12), "#8d95a8"),
    GameObject3D {
      tag = "sheet",
      position = foot + vec3(0, 2.8, 0),
      Cloth3D {
        size = { 3.4, 3.6 },
        columns = 13,
        rows = 12,
        mass = 6,
        damping = 1,
        pinned = "corners",
        color = color,
      },
      Gusts {},
    },
  }
end

local yard = {
  slab(vec3(0, -1.05, 0), vec3(1000, 1, 1000), "#8fb573"),
  slab(vec3(0, -1, 0), vec3(36, 1, 28), "#dcc49a"),
  sheet(vec3(5.5, 0, -6.5), "#5aa9f0"),
}
for panel = -4, 4 do
  local color = panel % 2 == 0 and "#f4f1ea" or "#3f8f8a"
  yard[#yard + 1] = {
    slab(vec3(4 * panel, 0, -14), vec3(3.9, 2, 0.15), color),
    slab(vec3(-18, 0, 3.1 * panel), vec3(0.15, 2, 3), color),
    house(vec3(10 * panel - 20, 0, -34 - 3 * (panel % 3)), 2 + panel * 3 % 4),
  }
end
return yard
