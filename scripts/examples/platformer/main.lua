-- Gather the coins and reach the flag. Save any file in this folder and the running game changes.
local Backdrop = require "backdrop"
local Hud = require "hud"
local Player = require "player"
local level = require "level"
local lift = require "lift"
local sign = require "sign"

local player = GameObject {
  name = "player",
  position = { 5, 3.6 },
  CharacterController2D { gravityScale = 3 },
  CapsuleCollider2D { radius = 0.35, height = 1.2, layer = "player" },
  Player {},
}

return Scene {
  Window { title = "Platformer" },
  Camera {
    height = 12,
    background = "#6fbdf0",
    follow = player,
    offset = { 2, -1 },
    smoothing = 0.2,
    bounds = { min = { 0, 0 }, max = { 64, 16 } },
  },
  Physics2DSystem { bounds = { min = { 0, -10 }, max = { 64, 30 } } },

  GameObject { name = "backdrop", Backdrop {}, ShapeRenderer { order = -3 } },
  level,
  sign(vec2(5.6, 6.4), "Too high? Raise jumpSpeed", "in player.lua, and save."),
  lift("ferry", vec2(29.5, 2.8), vec2(6, 0)),
  lift("elevator", vec2(50.5, 2.8), vec2(0, 4)),
  player,

  Hud {},
}
