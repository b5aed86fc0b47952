-- Thousands of balls fall into a picture, because their colours come from an identical earlier run.
local Frame = require "frame"
local Pourer = require "pourer"

local WIDTH = 12

return Scene {
  reload = "restart",
  Window { title = "Picture" },
  Camera { position = { 0, 3.65 }, height = 9.2, background = "#12142a" },
  Physics2DSystem { bounds = { min = { -WIDTH / 2, 0 }, max = { WIDTH / 2, 12 } } },
  GameObject {
    name = "pourer",
    position = { 0, 8.8 },
    Particles2D { radius = 0.075, friction = 0.1, damping = 0.5 },
    ParticleEmitter2D {
      rate = 0,
      speed = { 0.1, 0.8 },
      lifetime = { 0.3, 0.7 },
      shape = "glow",
      size = { 0.12, 0.32 },
      color = "#ffd890b0",
      blend = "add",
      order = 1,
    },
    Pourer { width = WIDTH },
  },
  -- The frame's top is out of sight, with the nozzles.
  GameObject { name = "frame", Frame { width = WIDTH, height = 9 }, ShapeRenderer { order = -1 } },
}
