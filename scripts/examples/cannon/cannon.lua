local Ball = require "ball"

local BARREL_LENGTH = 2

---@class Cannon: Script
---@field speed number Metres per second along the ground.
---@field minX number
---@field maxX number
---@field aim number Degrees above the horizon.
---@field aimSpeed number Degrees per second.
---@field muzzleSpeed number Metres per second.
---@field recoil number How far the barrel is drawn back, in metres.
local Cannon = Component { speed = 5, minX = 8.5, maxX = 16, aim = 55, aimSpeed = 45, muzzleSpeed = 17, recoil = 0 }

---@param value number
---@param low number
---@param high number
---@return number
local function clamp(value, low, high) return math.max(low, math.min(value, high)) end

---@param dt number
function Cannon:fixedUpdate(dt)
  local position = self.gameObject.position
  local x = position.x + Input.axis("a", "d") * self.speed * dt
  self.gameObject.position = vec2(clamp(x, self.minX, self.maxX), position.y)
  self.aim = clamp(self.aim + Input.axis("s", "w") * self.aimSpeed * dt, 0, 90)
  self.recoil = math.max(0, self.recoil - 2 * dt)
  if Input.pressed "space" then self:fire() end
end

---A point in the cannon's own space, `distance` along the line of the barrel.
---@param distance number
---@return vec2
function Cannon:alongBarrel(distance) return vec2(distance, 0):rotated(math.rad(self.aim)) end

function Cannon:fire()
  local muzzle = self.gameObject:toWorld(self:alongBarrel(BARREL_LENGTH))
  local direction = (muzzle - self.gameObject.worldPosition):normalized()
  Scene.spawn(Ball(muzzle, direction * self.muzzleSpeed))
  self.recoil = 0.45
  Audio.play "sounds/fire.wav"
end

---@param g Graphics
function Cannon:draw(g)
  for i = 1, 5 do
    g:circle(self:alongBarrel(BARREL_LENGTH + i * 0.55), 0.06, { color = { 1, 1, 1, 0.8 - i * 0.13 } })
  end

  local breech, muzzle = self:alongBarrel(-self.recoil), self:alongBarrel(BARREL_LENGTH - self.recoil)
  if self.recoil > 0.25 then g:circle(self:alongBarrel(BARREL_LENGTH), self.recoil * 1.6, { color = "#fff1b8d0" }) end
  g:circle(breech, 0.36, { color = "#1d1b38" })
  g:line(breech, muzzle, { color = "#1d1b38", size = 0.66 })
  g:line(muzzle:lerp(breech, 0.12), muzzle, { color = "#ffc66d", size = 0.8 })

  local roll = self.gameObject.position.x / 0.7
  g:circle(0, 0, 0.64, { color = "#ffc66d", outline = true, size = 0.13 })
  for i = 1, 4 do
    local spoke = vec2(0.6, 0):rotated(roll + i * math.pi / 4)
    g:line(-spoke, spoke, { color = "#e09a55", size = 0.07 })
  end
  g:circle(0, 0, 0.16, { color = "#ffc66d" })
end

---@param g Graphics
function Cannon:drawUI(g)
  g:text("A D  move      W S  aim      Space  fire", g.width / 2, 688, { color = "#b9b3dc", size = 22 })
  g:text(("%.0f°"):format(self.aim), g.width - 120, 688, { color = "#ffc66d", size = 26, align = "right" })
end

return Cannon
