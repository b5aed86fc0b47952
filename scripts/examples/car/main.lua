-- Drive over the hills and the bridge to the flag. Land hard on the bridge, and it breaks.
local Backdrop = require "backdrop"
local Race = require "race"
local bridge = require "bridge"
local car = require "car"
local ground = require "ground"
local timber = require "timber"
local water = require "water"

local player = car(vec2(0, 1.2))

---@param x number
---@param y number
local function crate(x, y)
  return GameObject {
    tag = "crate",
    position = { x, y },
    Rigidbody2D {},
    BoxCollider2D { size = { 0.9, 0.6 }, density = 24 },
    timber.Crate {},
  }
end

return Scene {
  Window { title = "Car" },
  Camera {
    follow = player,
    offset = { 3, 0.5 },
    smoothing = 0.25,
    height = 12,
    background = "#5fa889",
    bounds = { min = { -12, -20 }, max = { 90, 30 } },
  },
  GameObject { name = "backdrop", Backdrop {}, ShapeRenderer { order = -3 } },

  ground { { -12, 9 }, { -6, 0 }, { 4, 0 }, { 11, 1.2 }, { 18, -0.3 }, { 25, 0 }, { 28, 0 } },
  ground { { 28, -4 }, { 38, -4.2 }, { 50, -3 }, { 66, 0.6 }, { 73, 0 }, { 84, 0 }, { 90, 9 } },
  GameObject { name = "pier", position = { 42.5, -0.15 }, BoxCollider2D { size = { 9, 0.3 } }, timber.Pier {} },
  bridge(vec2(28, -0.1), vec2(38, -0.1), 10),
  water { left = 28, right = 62, surface = -1.8, depth = 3 },
  crate(30, -1.5),
  crate(34.5, -1.2),
  crate(40, -1.6),
  player,

  Race { finish = 78 },
}
