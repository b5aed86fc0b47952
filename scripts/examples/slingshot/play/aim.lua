-- Turns the mouse, the keys and a gamepad into one angle and one power.

local FULL_DRAG = 170 -- screen units
local LEAST_POWER = 0.25
local LOWEST, HIGHEST = math.rad(-30), math.rad(85)

---@class Aim: Script
---@field angle number Radians above the horizon.
---@field power number Up to 1.
---@field grip vec2|false Where on the screen a drag began.
local Aim = Component { angle = 0.5, power = 0.6, grip = false }

---@param angle number
---@param power number
function Aim:set(angle, power)
  self.angle = math.min(math.max(angle, LOWEST), HIGHEST)
  self.power = math.min(math.max(power, LEAST_POWER), 1)
end

---A drag may begin anywhere, so that a finger does not hide the sling. It is measured on the screen, where a moving
---camera cannot disturb it.
---@param grip vec2
function Aim:drag(grip)
  local pull = (grip - Input.pointer) / FULL_DRAG
  local isPulled = pull:length() >= LEAST_POWER
  if isPulled then self:set(vec2(pull.x, -pull.y):angle(), pull:length()) end
  if Input.held "mouse1" and not Input.released "mouse1" then return end
  self.grip = false
  -- Letting go near the start calls the shot off, as does letting go while the game is paused.
  if isPulled and Input.released "mouse1" then self.gameObject:send "fire" end
end

---@param dt number
function Aim:steer(dt)
  local turn = Input.axis("down", "up") + Input.axis("s", "w") + Input.axis("pad.dpdown", "pad.dpup")
  local pull = Input.axis("left", "right") + Input.axis("a", "d") + Input.axis("pad.dpleft", "pad.dpright")
  turn, pull = turn + Input.value "pad.lefty", pull + Input.value "pad.leftx"
  self:set(self.angle + 0.6 * turn * dt, self.power + 0.45 * pull * dt)
  if Input.pressed("space", "enter", "pad.a") then self.gameObject:send "fire" end
end

function Aim:fixedUpdate()
  if Input.pressed "mouse1" and not UI.hasPointer then self.grip = Input.pointer end
  if self.grip then
    self:drag(self.grip --[[@as vec2]])
  else
    self:steer(Time.unscaledDt)
  end
end

return Aim
