-- Thousands of balls fall into a picture, because their colours come from an identical earlier run.
local Pourer = require "pourer"

local WIDTH = 12

return Scene {
  reload = "restart",
  Camera { position = { 0, 3.9 }, height = 9, background = "#12142a" },
  Physics2DSystem { bounds = { min = { -WIDTH / 2, 0 }, max = { WIDTH / 2, 12 } } },
  GameObject {
    name = "pourer",
    position = { 0, 8.8 },
    Particles2D { radius = 0.075, friction = 0.1, damping = 0.5 },
    Pourer { width = WIDTH },
  },
}
