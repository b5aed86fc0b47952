-- Swing the crane's ball through the wall, and bring the crash-test dummies down with it.
local Job = require "job"
local crane = require "crane"
local dummy = require "dummy"
local wall = require "wall"
local yard = require "yard"

local ROWS = 8
local TOP = ROWS * wall.BRICK.y

return Scene {
  Window { title = "Wrecking ball" },
  Camera3D { position = { 6, 7, 15.5 }, target = { -1.5, 5.2, -1 }, fieldOfView = 0.9, grid = false },

  yard,
  crane(vec3(-8, 0, -2)),
  wall.describe(vec3(1, 0, -2), 7, ROWS),
  dummy(vec3(-1.2, TOP, -2), "#ffc233"),
  dummy(vec3(1, TOP, -2), "#3fb8af"),
  dummy(vec3(3.2, TOP, -2), "#ff70a6"),

  Job { share = 0.5 },
}
