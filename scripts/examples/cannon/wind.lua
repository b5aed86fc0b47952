---A band of wind at the height of the summit. It blows through an effector, since a prediction runs no scripts.
---@class Wind: Script
---@field altitude number Of the middle of the band.
---@field depth number Metres from its bottom to its top.
---@field maxForce number Newtons.
---@field force number Newtons to the right, at this moment.
---@field needle number What the gauge shows, from -1 to 1.
local Wind = System { altitude = 10, depth = 6, maxForce = 9, force = 0, needle = 0 }

function Wind:start()
  local trigger = BoxCollider2D { size = { 200, self.depth }, isTrigger = true }
  Scene.spawn(GameObject { name = "wind", position = { 0, self.altitude }, trigger, AreaEffector2D {} })
  self:change()
  self:every(0.5, "change")
end

function Wind:change()
  local share = math.random() * 2 - 1
  self.force = share * self.maxForce
  self:tween(self, 0.3, { needle = share }, { ease = "outBack" })
end

function Wind:fixedUpdate() Scene.find("wind"):getComponent(AreaEffector2D).force = vec2(self.force, 0) end

---@param g Graphics
function Wind:drawUI(g)
  local tip, side = 90 * self.needle, self.needle < 0 and -1 or 1
  g:translate(g.width / 2, 44)
  g:rect(0, 0, 270, 56, { color = "#0e0d2a80", radius = 28 })
  g:text("WIND", 0, -13, { color = "#b9b3dc", size = 14 })
  g:rect(0, 9, 220, 6, { color = "#ffffff20", radius = 3 })
  g:rect(tip / 2, 9, math.abs(tip) + 6, 6, { color = "#ffc66d", radius = 3 })
  g:polygon({ { tip, 1 }, { tip + 13 * side, 9 }, { tip, 17 } }, { color = "#ffc66d" })
end

return Wind
