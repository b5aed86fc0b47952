-- Drive round the island, through every gate. Space puts the truck back on its wheels.
local Chase = require "chase"
local Rally = require "rally"
local forest = require "forest"
local gates = require "gates"
local island = require "island"
local truck = require "truck"

local START = -0.25 -- The angle round the island, in radians.

return Scene {
  Window { title = "Offroad" },
  Camera3D { fieldOfView = 0.95, grid = false },
  Light3D { type = "sun", direction = { -0.55, -0.8, -0.45 }, color = "#fff0d8" },

  island.describe(),
  forest(200),
  gates(6),
  truck(island.trackPoint(START) + vec3(0, 1.2, 0), quat.lookAt(island.trackDirection(START))),

  Chase {},
  Rally {},
}
