---A band of wind at the height of the summit.
---@class Wind: Script
---@field altitude number Of the middle of the band.
---@field depth number Metres from its bottom to its top.
---@field maxForce number Newtons.
---@field force number Newtons to the right, at this moment.
local Wind = System { altitude = 10, depth = 6, maxForce = 9, force = 0 }

function Wind:start()
  self:change()
  self:every(0.5, "change")
end

function Wind:change() self.force = (math.random() * 2 - 1) * self.maxForce end

---@param position vec2
---@return number
function Wind:forceAt(position) return math.abs(position.y - self.altitude) <= self.depth / 2 and self.force or 0 end

---@param g Graphics
function Wind:drawUI(g)
  local middle, side = g.width / 2, self.force < 0 and -1 or 1
  local tip = middle + 110 * self.force / math.max(self.maxForce, 1e-9)
  g:text("wind", middle, 32, { color = "#b9b3dc", size = 20 })
  g:rect(middle, 58, 240, 2, { color = "#ffffff30" })
  g:line({ middle, 58 }, { tip, 58 }, { color = "#ffc66d", size = 5 })
  g:polygon({ { tip, 50 }, { tip + 13 * side, 58 }, { tip, 66 } }, { color = "#ffc66d" })
end

return Wind
