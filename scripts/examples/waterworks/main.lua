-- A scoop wheel lifts water from a pond to a flume, and the fall turns a mill. Cut whatever you like, or dig.
local Hand = require "hand"
local looks = require "looks"
local machines = require "machines"
local things = require "things"

local AXLE, RADIUS = vec2(-4.2, 5.1), 3.5
local WATER_LEVEL = 2.7

local wheel = machines.scoopWheel(AXLE, RADIUS)

return Scene {
  Window { title = "Waterworks" },
  Camera { position = { 0, 4.7 }, height = 10.8, background = "#8fd3f4" },
  Physics2DSystem { bounds = { min = { -9.6, -0.7 }, max = { 9.6, 30 } } },
  GameObject { name = "backdrop", looks.Backdrop {}, ShapeRenderer { order = -9 } },

  GameObject {
    name = "bank",
    Terrain2D {
      points = {
        { -9.6, -0.7 },
        { 9.6, -0.7 },
        { 9.6, 3.7 },
        { 8.7, 3.6 },
        { 8.2, 3 },
        { 8.1, 0.4 },
        { -8.1, 0.4 },
        { -8.2, 3 },
        { -8.7, 3.6 },
        { -9.6, 3.7 },
      },
      shader = Shader "soil.glsl",
      order = 3,
    },
  },
  GameObject {
    name = "water",
    position = { 0, (WATER_LEVEL + 0.4) / 2 },
    Fluid2D { size = { 16.2, WATER_LEVEL - 0.4 }, radius = 0.06, viscosity = 0.03, layer = "water", order = 2 },
  },

  wheel,
  machines.motor(AXLE + vec2(1.7, 0):rotated(2.3), wheel),
  machines.breast(AXLE, RADIUS + 0.05),
  things.plank("flume", { -0.65, 5.2 }, { 2.5, 4.9 }),
  GameObject {
    name = "peg",
    position = { -0.3, 4.97 },
    CircleCollider2D { radius = 0.1, friction = 0 },
    ShapeRenderer { color = looks.STONE, order = 3 },
  },
  machines.mill(vec2(2.9, 3.8), 0.85),
  machines.hoist(vec2(5.4, 8.6), vec2(7.4, 8.6)),

  -- A grating that keeps what floats away from the wheel.
  GameObject { position = { -0.35, 2.5 }, BoxCollider2D { size = { 0.2, 4.2 }, ignore = { "water" } } },
  things.log { 5, 3.1 },
  things.melon { 6.9, 3.3 },

  GameObject { name = "hand", Hand {} },
}
