local palette = require "palette"

---Gives the menus their look, and starts the music, which plays on from scene to scene.
---@class MenuTheme: Script
local Theme = System {}

function Theme:awake()
  UI.theme = {
    radius = 22,
    text = palette.cream,
    accent = palette.gold,
    control = "#54399a",
    panel = "#261850",
    shadow = "#0d062290",
    clickSound = "sounds/click.wav",
    focusSound = "sounds/tick.wav",
  }
  Audio.playMusic("sounds/theme.wav", { volume = 0.6, fade = 2 })
end

return Theme
