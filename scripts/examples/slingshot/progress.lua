-- What lasts from one run to the next: the stars of each level, and the options.
local levels = require "levels"

local PATH = "progress.sav"

local progress = {}

---The most stars that each level has been won with.
---@type integer[]
progress.stars = {}

---A player can edit the save, so nothing in it is trusted to have the right type or range.
---@param value any
---@param most number
---@param default number
---@return number
local function upTo(value, most, default)
  return type(value) == "number" and value >= 0 and value <= most and value or default
end

function progress.load()
  local ok, save = pcall(Files.load, PATH)
  if not ok then print("The save is damaged, so this is a new game: " .. save) end
  if type(save) ~= "table" then save = {} end

  local stars = type(save.stars) == "table" and save.stars or {}
  for number in ipairs(levels) do
    progress.stars[number] = math.floor(upTo(stars[number], 3, 0))
  end
  Audio.volume = upTo(save.volume, 1, 0.8)
  Audio.musicVolume = upTo(save.musicVolume, 1, 0.6)
  Window.fullscreen = save.fullscreen == true
end

function progress.save()
  local ok, problem = pcall(Files.save, PATH, {
    stars = progress.stars,
    volume = Audio.volume,
    musicVolume = Audio.musicVolume,
    fullscreen = Window.fullscreen,
  })
  -- A full disk or a read-only folder is no reason to stop playing.
  if not ok then print("The game was not saved: " .. problem) end
end

---@param number integer
---@param stars integer
function progress.award(number, stars)
  if stars <= progress.stars[number] then return end
  progress.stars[number] = stars
  progress.save()
end

---@param number integer
---@return boolean
function progress.isOpen(number) return number == 1 or progress.stars[number - 1] > 0 end

return progress
