-- Open level.tmx in Tiled. Each time that you save it there, the running game changes.
local Plants = require "plants"

return GameObject {
  name = "level",
  Tilemap {
    map = "level.tmx",
    pixelated = false,
    order = -1,
    prefabs = { coin = require "coin", slime = require "slime", flag = require "flag" },
  },
  Plants {},
}
