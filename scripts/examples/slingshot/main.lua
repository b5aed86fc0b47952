-- Duskfling: sling embers at the glooms that have moved into the lantern valley.
-- scenes.lua puts the game together from play/ (the rules), look/ (the art) and menus/.
-- To work on one level, start in it: perigee scripts/examples/slingshot --set level=2
local progress = require "progress"
local scenes = require "scenes"

progress.load()

if Scene.params.level then return scenes.level(Scene.params.level) end
return scenes.title()
