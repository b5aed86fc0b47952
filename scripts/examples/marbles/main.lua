-- Step on the button, ride the ferry, and climb past the marbles to the golden ball.
local Hopper = require "hopper"
local Run = require "run"
local climber = require "climber"
local course = require "course"

-- The camera looks at a point ahead of the player, so that the marbles are seen in time.
local focus = GameObject3D { name = "focus", position = { 0, 0.8, -3 } }

return Scene {
  Window { title = "Marbles" },
  Camera3D { follow = focus, offset = { 2.5, 4.2, 11 }, smoothing = 0.2, fieldOfView = 0.85, grid = false },

  course,
  GameObject3D { name = "hopper", position = { 0, 8.5, -41 }, Hopper { width = 5 } },
  climber(vec3(0, 0.7, 1.5), focus),

  Run {},
}
