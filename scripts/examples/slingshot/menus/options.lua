local palette = require "palette"
local progress = require "progress"

---Shows the options, which apply at once and are saved when the player leaves them.
---@return boolean open Whether to show them again in the next tick.
return function()
  local open = not Input.pressed("escape", "pad.b")
  UI.panel({ modal = true, width = 520 }, function()
    UI.label("Options", { size = 44, color = palette.gold })
    Audio.volume = UI.slider("Volume", Audio.volume)
    Audio.musicVolume = UI.slider("Music", Audio.musicVolume)
    Window.fullscreen = UI.toggle("Fullscreen", Window.fullscreen)
    UI.space(4)
    if UI.button("Done", { color = palette.rose }) then open = false end
  end)
  if not open then progress.save() end
  return open
end
