-- The levels. Change a number and save, and the tower moves while you watch.
local Block = require "play.block"
local Cracker = require "play.cracker"
local Gloom = require "play.gloom"
local Lantern = require "look.lantern"
local crag = require "look.crag"
local skies = require "look.skies"

local BEAM = 0.36 -- the thickness of posts and lintels

---Two posts and a lintel, standing on `y`.
---@param x number
---@param y number
---@param width number
---@param height number
---@param posts string The name of a material.
---@param lintel string The name of a material.
---@return Parts
local function arch(x, y, width, height, posts, lintel)
  local reach = width / 2 - BEAM
  return {
    Block.on(x - reach, y, BEAM, height - BEAM, posts),
    Block.on(x + reach, y, BEAM, height - BEAM, posts),
    Block.on(x, y + height - BEAM, width, BEAM, lintel),
  }
end

---@class Level
---@field name string
---@field sky Sky
---@field embers integer How many shots the player has.
---@field par integer The most shots that still earn three stars.
---@field build fun(): Parts

---@type Level[]
return {
  {
    name = "The Lookout",
    sky = skies.sunset,
    embers = 4,
    par = 2,
    build = function()
      return {
        arch(4.5, 0, 2.6, 2.2, "wood", "wood"),
        arch(7.1, 0, 2.6, 2.2, "wood", "wood"),
        arch(5.8, 2.2, 2.8, 2, "glass", "wood"),
        Block.on(4.85, 4.2, 0.6, 0.6, "glass"),
        Block.on(6.75, 4.2, 0.6, 0.6, "glass"),
        Gloom.on(5.8, 4.2),
        Gloom.on(5.8, 2.2),
        Gloom.on(7.1, 0),
        Lantern.post(10.2, 0, 4.4),
      }
    end,
  },
  {
    name = "Firework Store",
    sky = skies.twilight,
    embers = 4,
    par = 2,
    build = function()
      return {
        Block.on(0.6, 0, 1.1, 1.1, "stone"),
        Block.on(0.6, 1.1, 0.9, 0.9, "stone"),
        Block.on(0.6, 2, 0.7, 0.7, "stone"),
        arch(3.4, 0, 2.4, 2, "stone", "wood"),
        arch(3.4, 2, 2.2, 1.8, "wood", "wood"),
        Gloom.on(3.4, 0),
        Gloom.on(3.4, 3.8),
        arch(6, 0, 2.4, 1.7, "glass", "glass"),
        Cracker.on(6, 0),
        arch(8.6, 0, 2.4, 2, "stone", "wood"),
        arch(8.6, 2, 2.2, 1.8, "wood", "wood"),
        arch(8.6, 3.8, 2.2, 1.8, "glass", "wood"),
        Gloom.on(8.6, 0),
        Gloom.on(8.6, 3.8),
        Lantern.post(11.2, 0, 3.4),
      }
    end,
  },
  {
    name = "Aurora Keep",
    sky = skies.night,
    embers = 5,
    par = 2,
    build = function()
      return {
        crag(-0.4, 2.2, 3.2),
        arch(-0.4, 3.2, 2, 1.7, "glass", "wood"),
        Gloom.on(-0.4, 3.2),
        arch(2.7, 0, 2.2, 1.7, "wood", "glass"),
        Gloom.on(2.7, 0),
        crag(7.7, 6.4, 1.3),
        arch(6.2, 1.3, 2.6, 2, "stone", "stone"),
        arch(8.8, 1.3, 2.6, 2, "wood", "stone"),
        Gloom.on(6.2, 1.3),
        Gloom.on(8.8, 1.3),
        arch(7.5, 3.3, 3, 1.8, "wood", "wood"),
        Cracker.on(7.5, 3.3),
        arch(7.5, 5.1, 2.4, 1.8, "glass", "wood"),
        Gloom.on(7.5, 5.1),
        Block.on(7.5, 6.9, 0.7, 0.7, "glass"),
        Lantern.post(4.9, 1.3, 3.6),
      }
    end,
  },
}
