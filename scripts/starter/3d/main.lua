-- Push every crate off the table. Save any file in this folder and the running game changes.
local Marble = require "marble"
local Game = require "game"

---@param position vec3
local function crate(position)
  return GameObject3D {
    tag = "crate",
    position = position,
    Rigidbody3D { mass = 0.2 },
    BoxCollider3D { size = { 0.9, 0.9, 0.9 }, friction = 0.2 },
    ShapeRenderer { color = "#c98f5a" },
  }
end

-- x is to the right, y is up, and z is towards the camera.
return Scene {
  Camera3D { position = { 0, 8, 11 }, target = { 0, 0, 0 }, background = "#1e2a44", grid = false },

  GameObject3D {
    name = "table",
    position = { 0, -0.25, 0 },
    BoxCollider3D { size = { 12, 0.5, 8 } },
    ShapeRenderer { color = "#4f9d69" },
  },

  crate(vec3(0, 0.45, -2)),
  crate(vec3(0, 1.35, -2)),
  crate(vec3(-4, 0.45, 0)),
  crate(vec3(4, 0.45, 0)),

  GameObject3D {
    name = "marble",
    position = { 0, 0.5, 2 },
    Rigidbody3D { mass = 1 },
    SphereCollider3D { radius = 0.5 },
    ShapeRenderer { color = "#f0564a" },
    Marble {},
  },

  Game {},
}
