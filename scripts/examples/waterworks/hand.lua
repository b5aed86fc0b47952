local things = require "things"

local SPADE = 0.45 -- The radius that is dug, in metres.
local TOP_SPEED = 3 -- Of the motor, in radians per second.
local MOST_THINGS = 60

---The mouse and the keys.
---@class WaterworksHand: Script
---@field from vec2|false Where the stroke of the knife began.
local Hand = Component { from = false }

---@param from vec2
---@param to vec2
local function cut(from, to)
  for _, object in ipairs(Scene.findAll "cuttable") do
    object:slice(from, to)
  end
end

-- Removes the lightest thing while there are too many, so that the pond never fills up.
local function tidy()
  local all = Scene.findAll "cuttable"
  if #all <= MOST_THINGS then return end
  table.sort(all, function(a, b) return a:getComponent(Rigidbody2D).mass < b:getComponent(Rigidbody2D).mass end)
  all[1]:destroy()
end

---@param dt number
function Hand:fixedUpdate(dt)
  if Input.pressed "mouse1" then self.from = Input.mouse end
  if self.from and not Input.held "mouse1" then
    cut(self.from --[[@as vec2]], Input.mouse)
    self.from = false
  end
  if Input.held "mouse2" then Scene.find("bank"):getComponent(Terrain2D):carve(Input.mouse, SPADE) end
  if Input.pressed "space" then Scene.spawn(things.melon(vec2(4.4 + math.random() * 0.2, 10.6))) end
  if Input.pressed "r" then Scene.restart() end
  tidy()

  local motor = Scene.find("motor"):getComponent(HingeJoint2D)
  motor.motorSpeed = math.max(-TOP_SPEED, math.min(motor.motorSpeed - 2 * Input.axis("s", "w") * dt, 0))
end

---@param g Graphics
function Hand:draw(g)
  if self.from then g:line(self.from, Input.mouse, { size = 0.05, order = 9 }) end
end

---@param g Graphics
function Hand:drawUI(g)
  local help = "Drag  cut      Right button  dig      W S  motor      Space  melon      R  restart"
  g:text(help, g.width / 2, 694, { color = "#fbeedd", size = 20 })
end

return Hand
