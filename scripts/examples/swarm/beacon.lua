---The point that the swarm circles, and the controls that move it.
---@class Beacon: Script
---@field caption string
---@field strength number Metres a second at which a mouse button draws the swarm in, or drives it off.
---@field x number
---@field y number
---@field spin number 1 for anticlockwise, -1 for clockwise.
---@field pull number Metres a second towards it, at this moment.
---@field ripple number How far the ring from the last reversal has spread, from 0 to 1.
local Beacon = System { caption = "", strength = 25, x = 0, y = 0, spin = 1, pull = 0, ripple = 1 }

function Beacon:earlyUpdate()
  self.pull = Input.axis("mouse2", "mouse1") * self.strength
  if self.pull ~= 0 then
    self.x, self.y = Input.mouse:unpack()
  end
  if Input.pressed "space" then
    self.spin, self.ripple = -self.spin, 0
    self:tween(self, 0.8, { ripple = 1 }, { ease = "outCubic" })
  end
end

---@param g Graphics
function Beacon:draw(g)
  g:translate(self.x, self.y)
  g:circle(0, 0, 22, { color = self.pull < 0 and "#c8386070" or "#4a40c870", blur = 44, order = -1 })
  g:circle(0, 0, 4, { color = "#fff0d0c0", blur = 8, blend = "add" })
  g:circle(0, 0, 0.9)
  for arm = 1, 3 do
    local from = arm * 2 * math.pi / 3 + 2 * self.spin * Time.now
    g:arc(0, 0, 2.6, from, from + 1.4, { outline = true, size = 0.3 })
  end
  if self.ripple < 1 then
    g:circle(0, 0, 3 + 30 * self.ripple, { color = { 1, 1, 1, 1 - self.ripple }, outline = true, size = 0.4 })
  end
end

---@param g Graphics
function Beacon:drawUI(g)
  local controls = "Left button  attract      Right button  repel      Space  reverse"
  g:rect(g.width / 2, 696, g.width, 48, { color = "#1c1f40", gradient = "#12142a" })
  g:text(controls, 20, 696, { color = "#aab2d8", size = 20, align = "left" })
  g:text(self.caption, g.width - 110, 696, { color = "#ffc66d", size = 20, align = "right" })
end

return Beacon
