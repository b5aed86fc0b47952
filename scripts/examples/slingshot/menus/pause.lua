local Curtain = require "menus.curtain"
local Round = require "play.round"
local palette = require "palette"
local showOptions = require "menus.options"

---The pause button and its menu.
---@class Pause: Script
---@field inOptions boolean
local Pause = System { inOptions = false }

---@param g Graphics
local function drawIcon(g)
  for side = -1, 1, 2 do
    g:rect(side * 7, 0, 7, 22, { color = palette.cream, radius = 3 })
  end
end

function Pause:drawUI()
  local round = Scene.getSystem(Round)
  if round.outcome ~= "playing" then return end
  if self.inOptions then
    self.inOptions = showOptions()
    return
  end

  if Input.pressed("escape", "pad.start") or Time.paused and Input.pressed "pad.b" then
    Time.paused = not Time.paused
  end
  if not Time.paused then
    Time.paused = UI.button("Pause", { anchor = "topRight", text = "", width = 60, height = 60, draw = drawIcon })
    return
  end
  UI.panel({ modal = true, width = 380 }, function()
    UI.label("Paused", { size = 44, color = palette.gold })
    if UI.button("Resume", { color = palette.rose }) then Time.paused = false end
    if UI.button "Restart" then Curtain.go("level", round.number) end
    if UI.button "Options" then self.inOptions = true end
    if UI.button "Levels" then Curtain.go "levelSelect" end
  end)
end

return Pause
