-- The game's scenes. Each is a function, so that saving a file patches whichever one is running.
local Curtain = require "menus.curtain"
local Director = require "play.director"
local Hud = require "menus.hud"
local LevelSelect = require "menus.level_select"
local Pause = require "menus.pause"
local Result = require "menus.result"
local Round = require "play.round"
local Sling = require "play.sling"
local Theme = require "menus.theme"
local Title = require "menus.title"
local levels = require "levels"
local skies = require "look.skies"
local valley = require "look.valley"

local scenes = {}

---What every scene has.
---@param sky Sky
---@return Parts
local function stage(sky)
  return {
    Window { title = "Duskfling", aspect = 16 / 9 },
    Camera { position = { 0, 4.9 }, height = 13.5, ambient = sky.ambient, background = sky.zenith },
    valley(sky),
    Theme {},
    Director {},
    Curtain { scenes = scenes },
  }
end

---@return Description
function scenes.title() return Scene { stage(skies.sunset), Title.cast(), Title {} } end

---@return Description
function scenes.levelSelect() return Scene { stage(skies.night), LevelSelect {} } end

---@param number integer
---@return Description
function scenes.level(number)
  local level = assert(levels[number], "there is no such level")
  return Scene {
    stage(level.sky),
    level.build(),
    Sling.at(-7.6, level.embers),
    Round { number = number, level = level },
    Hud {},
    Pause {},
    Result {},
  }
end

return scenes
