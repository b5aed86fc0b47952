---Fades each scene in, and fades it out before the next.
---@class Curtain: Script
---@field scenes table<string, function> Given by scenes.lua, which the menus cannot require because it requires them.
---@field cover number From 0 when the scene shows to 1 when it is hidden.
---@field closing boolean
local Curtain = System { scenes = false, cover = 1, closing = false }

---Goes to another scene.
---@param name "title"|"levelSelect"|"level"
---@param number integer? The level's.
function Curtain.go(name, number)
  local self = Scene.getSystem(Curtain)
  if self.closing then return end
  self.closing = true
  local function leave() Scene.load(self.scenes[name], number) end
  self:tween(self, 0.2, { cover = 1 }, { unscaled = true, onDone = leave })
end

function Curtain:start() self:tween(self, 0.35, { cover = 0 }, { unscaled = true }) end

---@param g Graphics
function Curtain:drawUI(g)
  if self.cover == 0 then return end
  g:rect(g.width / 2, g.height / 2, g.width, g.height, { color = { 0.07, 0.04, 0.16, self.cover }, order = 100 })
end

return Curtain
