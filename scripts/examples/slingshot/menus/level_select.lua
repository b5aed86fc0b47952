local Curtain = require "menus.curtain"
local characters = require "look.characters"
local levels = require "levels"
local palette = require "palette"
local progress = require "progress"
local shapes = require "look.shapes"

---@class LevelSelect: Script
local LevelSelect = System {}

local HILLS =
  { { -120, 20 }, { -120, -25 }, { -80, -62 }, { -35, -18 }, { 20, -30 }, { 75, -74 }, { 120, -30 }, { 120, 20 } }

---A picture of the level's sky, with a gloom or a padlock in it.
---@param g Graphics
---@param number integer
local function drawPostcard(g, number)
  local sky = levels[number].sky
  g:rect(0, -65, 240, 170, { color = sky.middle, gradient = sky.horizon, radius = 14 })
  g:circle(sky.sunAt.x * 9 - 20, -30 - sky.sunAt.y * 10, sky.sunRadius * 17, { color = sky.sun })
  g:polygon(HILLS, { color = sky.ridges[2], gradient = sky.ridges[3] })
  g:rect(0, 16, 240, 28, { color = sky.ridges[4], radius = 6 })
  if not progress.isOpen(number) then
    g:rect(0, -60, 240, 180, { color = "#120a2a90", radius = 14 })
    g:rect(0, -68, 34, 50, { color = palette.lilac, radius = 17, outline = true, size = 8 })
    g:rect(0, -46, 58, 46, { color = palette.lilac, radius = 10 })
    g:circle(0, -47, 7, { color = palette.ink })
  elseif progress.stars[number] > 0 then
    characters.portrait(g, vec2(0, -28), 31, characters.ember, "happy", number)
  else
    characters.portrait(g, vec2(0, -28), 31, characters.gloom, vec2(math.sin(Time.now), 0), false, number)
  end
end

---@param number integer
local function showCard(number)
  local name, isOpen = levels[number].name, progress.isOpen(number)
  ---@param g Graphics
  ---@param width number
  ---@param height number
  local function draw(g, width, height)
    -- A disabled button is see-through, which is hard to read over the hills.
    if not isOpen then g:rect(0, 0, width, height, { color = "#2b1c5c", radius = UI.theme.radius }) end
    drawPostcard(g, number)
    g:text(name, 0, 64, { size = 26, color = isOpen and palette.cream or palette.lilac })
    shapes.rating(g, 122, 22, progress.stars[number])
  end
  local isNext = isOpen and progress.stars[number] == 0
  local options = { text = "", width = 272, height = 332, color = "#3a2678", draw = draw, focus = isNext }
  options.disabled = not isOpen
  if UI.button(name, options) then Curtain.go("level", number) end
end

function LevelSelect:drawUI()
  UI.column({ spacing = 34 }, function()
    UI.label("Choose a level", { size = 46 })
    UI.row({ spacing = 30 }, function()
      for number in ipairs(levels) do
        showCard(number)
      end
    end)
    if UI.button("Back", { width = 200 }) or Input.pressed("escape", "pad.b") then Curtain.go "title" end
  end)
end

return LevelSelect
