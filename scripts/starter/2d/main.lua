-- Roll the marble to every star. Save any file in this folder and the running game changes.
local Marble = require "marble"
local Game = require "game"

---@param position vec2
---@param width number
local function ledge(position, width)
  return GameObject {
    position = position,
    BoxCollider2D { size = { width, 0.5 } },
    ShapeRenderer { color = "#4f9d69" },
  }
end

---@param position vec2
local function crate(position)
  return GameObject {
    position = position,
    Rigidbody2D { mass = 0.2 },
    BoxCollider2D { size = { 0.7, 0.7 } },
    ShapeRenderer { color = "#c98f5a" },
  }
end

---@param position vec2
local function star(position)
  local points = {}
  for i = 1, 10 do
    points[i] = vec2(0, i % 2 == 0 and 0.4 or 0.18):rotated(i * math.pi / 5)
  end
  return GameObject {
    tag = "star",
    position = position,
    PolygonCollider2D { points = points, isTrigger = true },
    ShapeRenderer { color = "#ffd84a" },
  }
end

return Scene {
  Camera { position = { 0, 4 }, height = 9, background = "#1e2a44" },
  Physics2DSystem { gravity = { 0, -20 }, bounds = { min = { -8, -1 }, max = { 8, 12 } } },

  ledge(vec2(0, -0.25), 16),
  ledge(vec2(-4.5, 1.75), 4),
  ledge(vec2(0, 3.5), 3),
  ledge(vec2(5, 4.5), 4),

  crate(vec2(3, 0.35)),
  crate(vec2(3.8, 0.35)),
  crate(vec2(3.4, 1.05)),

  star(vec2(1.5, 0.6)),
  star(vec2(7, 0.6)),
  star(vec2(-5, 2.7)),
  star(vec2(0, 4.5)),
  star(vec2(6, 5.5)),

  GameObject {
    name = "marble",
    position = { -1, 0.4 },
    Rigidbody2D { mass = 1 },
    CircleCollider2D { radius = 0.4 },
    ShapeRenderer { color = "#f0564a" },
    Marble {},
  },

  Game {},
}
