local Plants = require "plants"
local coin = require "coin"
local flag = require "flag"
local slime = require "slime"

local rows = {
  [[                    o o o                                       ]],
  [[ooo                                                     o o  F  ]],
  [[___                 =====                           ____________]],
  [[###           o o                           o       ############]],
  [[###         /_____\  ===       o o o       ===      ############]],
  [[###    ooo /<#####>\    s                o   s o    ############]],
  [[###________<#######>________         ____________   ############]],
  [[############################         ############   ############]],
  [[############################         ############   ############]],
}

return GameObject {
  name = "level",
  Tilemap {
    image = "tiles.png",
    grid = { 7, 1 },
    pixelated = false,
    order = -1,
    rows = rows,
    legend = {
      ["_"] = { frame = 1 },
      ["#"] = { frame = 2 },
      ["/"] = { frame = 3, slope = { 0, 1 } },
      ["\\"] = { frame = 4, slope = { 1, 0 } },
      ["<"] = { frame = 5 },
      [">"] = { frame = 6 },
      ["="] = { frame = 7, oneWay = true },
      o = coin,
      s = slime,
      F = flag,
    },
  },
  Plants { rows = rows },
}
