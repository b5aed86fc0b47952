---The point that the swarm circles, and the controls that move it.
---@class Beacon: Script
---@field caption string
---@field strength number Metres a second at which a mouse button draws the swarm in, or drives it off.
---@field x number
---@field y number
---@field spin number 1 for anticlockwise, -1 for clockwise.
---@field pull number Metres a second towards it, at this moment.
local Beacon = System { caption = "", strength = 25, x = 0, y = 0, spin = 1, pull = 0 }

function Beacon:earlyUpdate()
  self.pull = Input.axis("mouse2", "mouse1") * self.strength
  if self.pull ~= 0 then
    self.x, self.y = Input.mouse:unpack()
  end
  if Input.pressed "space" then self.spin = -self.spin end
end

---@param g Graphics
function Beacon:draw(g) g:circle(self.x, self.y, 2, { color = "#ffffffb0", outline = true, size = 0.25 }) end

---@param g Graphics
function Beacon:drawUI(g)
  local controls = "Left button  attract      Right button  repel      Space  reverse"
  g:text(controls, 20, 695, { color = "#aab2d8", size = 20, align = "left" })
  g:text(self.caption, g.width - 110, 695, { color = "#ffc66d", size = 20, align = "right" })
end

return Beacon
