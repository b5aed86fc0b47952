-- Pearl Divers: two submarines race for pearls, each with half of the screen.
local Match = require "match"
local Pearl = require "pearl"
local Sub = require "sub"
local reef = require "reef"

local PLAYERS = {
  { name = "Amber", color = "#ffc247", shade = "#e8702e", keys = { "a", "d", "s", "w", dash = "space" } },
  { name = "Coral", color = "#ff8fb0", shade = "#d63f7c", keys = { "left", "right", "down", "up", dash = "enter" } },
}

---@param number integer
---@return Description
local function player(number)
  local side = number == 1 and -1 or 1
  return GameObject {
    name = "player" .. number,
    position = { side * 3.5, 0.5 },
    Rigidbody2D { linearDamping = 1.6, freezeRotation = true },
    CircleCollider2D { radius = 0.62, restitution = 0.6, friction = 0 },
    -- A View on an object follows that object.
    View {
      viewport = { (number - 1) / 2, 0, 0.5, 1 },
      height = 11,
      smoothing = 0.2,
      bounds = reef.VISIBLE,
      ambient = "#b4bedc",
    },
    Sub.parts(),
    Sub { pad = "pad" .. number, player = PLAYERS[number], heading = vec2(-side, 0) },
  }
end

local pearls = {}
for i, position in ipairs(reef.BEDS) do
  pearls[i] = Pearl.at(position)
end

return Scene {
  Window { title = "Pearl Divers" },
  Physics2DSystem { gravity = { 0, 0 }, bounds = reef.WATER },
  reef.build(),
  pearls,
  player(1),
  player(2),
  Match {},
}
