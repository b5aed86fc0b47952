-- Fir trees and boulders, scattered clear of the track.
local island = require "island"

local GREENS = { "#2f7d4f", "#3c9158", "#286b4a" }

---A number from 0 to 1 that looks random. Unlike `math.random`, it gives the same forest after each save.
---@param index integer
---@param salt integer
local function scatter(index, salt) return 1000 * Noise.perlin(index + 0.37, salt + 0.61) % 1 end

---@param base number The height of its foot.
---@param radius number
local function cone(base, radius)
  local points = { vec3(0, base + 2 * radius, 0) }
  for corner = 1, 7 do
    points[corner + 1] = quat.euler(0, corner * 2 * math.pi / 7, 0) * vec3(radius, base, 0)
  end
  return ConvexCollider3D { points = points }
end

---@param index integer
local function fir(index)
  return {
    cone(1.2, 1.4),
    cone(2.7, 1),
    ShapeRenderer { color = GREENS[index % #GREENS + 1] },
    GameObject3D { CylinderCollider3D { radius = 0.22, height = 2.6 }, ShapeRenderer { color = "#7a5236" } },
  }
end

---@param index integer
local function boulder(index)
  local points = {}
  for corner = 1, 16 do
    local turn = quat.euler(2 * math.pi * scatter(index, corner), 2 * math.pi * scatter(index, -corner), 0)
    points[corner] = turn * vec3(0, 0, 1.3)
  end
  return { ConvexCollider3D { points = points }, ShapeRenderer { color = "#a3a6ad" } }
end

---@param tries integer Those that land on the track or the beach are left out.
local function forest(tries)
  local objects = {}
  for try = 1, tries do
    local x, z = 116 * scatter(try, 1) - 58, 116 * scatter(try, 2) - 58
    local y = island.height(x, z)
    objects[try] = y > 1.2
      and island.offTrack(x, z) > 6.5
      and GameObject3D {
        position = { x, y, z },
        scale = 0.8 + 0.6 * scatter(try, 3),
        (y > 12 or try % 5 == 0) and boulder(try) or fir(try),
      }
  end
  return objects
end

return forest
