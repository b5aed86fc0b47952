-- Ropes, cloth and soft bodies to pull and cut, among rigid circles and boxes.
local Hand = require "hand"
local blade = require "blade"
local looks = require "looks"

---@param x number
---@param y number
---@param size [number, number]
local function slab(x, y, size)
  local collider = BoxCollider2D { size = size }
  return GameObject { position = { x, y }, collider, looks.Beam {} }
end

---@param x number
---@param y number
---@param collider Description
---@param light Light2D.Options
local function lamp(x, y, collider, light)
  return GameObject { position = { x, y }, Rigidbody2D {}, collider, Light2D(light), looks.Lamp {} }
end

---@param x number
---@param y number
---@param size number
---@param color string
local function jelly(x, y, size, color)
  return GameObject {
    tag = "jelly",
    position = { x, y },
    SoftBody2D { size = { size, size }, mass = size, color = color },
    looks.Face {},
  }
end

---Blows on the cloth of its object, in gusts.
---@class Breeze: Script
local Breeze = Component {}

function Breeze:fixedUpdate()
  local gust = 1 + 4 * Noise.perlin(Time.now * 0.6)
  self:getComponent(Cloth2D).acceleration = vec2(gust, 0)
end

local ball =
  lamp(7.4, 6.2, CircleCollider2D { radius = 0.55, density = 4 }, { color = "#ffb060", radius = 12, intensity = 1 })

local crates = {}
for row = 0, 3 do
  for column = 0, 3 - row do
    local x, y = 4.9 + 0.72 * (column + row / 2), 0.35 + 0.7 * row
    crates[#crates + 1] =
      GameObject { position = { x, y }, Rigidbody2D {}, BoxCollider2D { size = { 0.68, 0.7 } }, looks.Crate {} }
  end
end

return Scene {
  Window { title = "Verlet" },
  Camera { position = { 0, 4.4 }, height = 10.4, background = "#3d4061", ambient = "#7c7898" },
  Physics2DSystem { bounds = { min = { -9.2, -1 }, max = { 9.2, 12 } } },
  slab(0, -0.5, { 30, 1 }),
  slab(0, 9.5, { 30, 0.8 }),

  GameObject {
    name = "curtain",
    position = { -5.9, 6.6 },
    Cloth2D { size = { 4.6, 4.8 }, columns = 20, rows = 21, breakForce = 25, damping = 0.6, color = "#ef5d7a" },
    Breeze {},
  },

  slab(-2.6, 1.9, { 0.3, 3.8 }),
  slab(2.6, 1.9, { 0.3, 3.8 }),
  GameObject {
    name = "hammock",
    position = { -2.6, 3.9 },
    Rope2D { connectedAnchor = { 2.6, 3.9 }, length = 6, segments = 30, radius = 0.07, breakForce = 3000 },
  },
  jelly(-0.9, 5.2, 1.5, "#58c878"),
  jelly(0.8, 6.2, 1.2, "#40a8f0"),
  jelly(-5.5, 1.5, 1.8, "#c070f0"),
  lamp(0, 7.8, CircleCollider2D { radius = 0.35 }, { color = "#ffe08a", radius = 5, intensity = 0.35 }),
  lamp(-7.6, 0.5, CircleCollider2D { radius = 0.5 }, { color = "#7fd8ff", radius = 9, intensity = 0.9 }),

  ball,
  GameObject { name = "pendulum", position = { 4.6, 9.05 }, Rope2D { connected = ball, breakForce = 3000 } },
  GameObject { name = "cord", position = { 8.2, 9.05 }, Rope2D { length = 5.5, color = "#7fe3d0", breakForce = 3000 } },
  crates,

  GameObject {
    name = "room",
    ShapeRenderer { order = -1 },
    looks.Wall {},
    ParticleEmitter2D {
      rate = 14,
      area = { 18, 9 },
      offset = { 0, 4.5 },
      lifetime = { 3, 6 },
      speed = { 0.05, 0.2 },
      size = { 0.02, 0.05 },
      color = "#ffe8c8",
      fadeIn = 0.4,
    },
  },
  blade,

  Hand {},
}
