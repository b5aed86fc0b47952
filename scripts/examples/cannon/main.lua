-- Fire over the mountain, or dig through it. Save any file in this folder and the running game changes.
local Backdrop = require "backdrop"
local Cannon = require "cannon"
local Cloud = require "cloud"
local Sight = require "sight"
local Wind = require "wind"
local ball = require "ball"
local mountain = require "mountain"
local scenery = require "scenery"

local SUMMIT = vec2(-3, 8.5)

local clouds = {}
for i = 1, 5 do
  clouds[i] = GameObject {
    tag = "cloud",
    position = { i * 8 - 25, SUMMIT.y + 1 + i * 1.7 % 3.5 },
    scale = 0.7 + math.random() * 0.5,
    Cloud {},
  }
end

return Scene {
  Window { title = "Cannon" },
  Camera { position = { 0, 8 }, height = 20, background = "#191a45" },

  -- A ShapeRenderer's order also places what its object's scripts draw.
  GameObject { name = "backdrop", Backdrop {}, ShapeRenderer { order = -3 } },
  mountain(SUMMIT, 18),
  GameObject {
    name = "ground",
    position = { 0, -2 },
    BoxCollider2D { size = { 200, 4 }, layer = "earth" },
    ShapeRenderer { color = "#1d1b38", order = 1 },
    scenery.Meadow {},
  },
  GameObject { name = "wall", position = { -17.1, 8 }, BoxCollider2D { size = { 1.4, 16 } }, scenery.Tower {} },

  -- The cannon is built pointing right; the negative scale mirrors it, and all that is in it, to face the mountain.
  GameObject { name = "cannon", position = { 12, 0.7 }, scale = { -1, 1 }, Cannon {} },
  GameObject { name = "sight", position = { 12, 3 }, ball.body(vec2(0, 0)), Sight {} },
  clouds,

  -- Whatever crosses the trigger is blown upwards.
  GameObject {
    name = "updraft",
    position = { -14, 3.5 },
    BoxCollider2D { size = { 3, 7 }, isTrigger = true },
    AreaEffector2D { force = { 4, 16 } },
    ParticleEmitter2D {
      rate = 30,
      area = { 2.6, 4 },
      offset = { -0.4, -1.5 },
      direction = vec2(4, 16):angle(),
      spread = 0.1,
      speed = { 4, 7 },
      shape = "spark",
      size = 0.07,
      color = "#ffe8e0",
      fadeIn = 0.3,
    },
  },
  GameObject {
    name = "fireflies",
    position = { 0, 1 },
    ParticleEmitter2D {
      rate = 8,
      area = { 34, 2 },
      lifetime = { 2, 4 },
      speed = { 0.1, 0.4 },
      shape = "glow",
      size = { 0.15, 0.3 },
      color = "#ffe080",
      fadeIn = 0.4,
      blend = "add",
    },
  },

  Wind { altitude = SUMMIT.y + 2 },
}
