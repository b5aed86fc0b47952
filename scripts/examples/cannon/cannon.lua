local Sight = require "sight"
local ball = require "ball"
local effects = require "effects"

local BARREL_LENGTH = 2
local BRASS = "#ffc66d"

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
  Scene.find("sight"):getComponent(Sight):aim(self:shot())
  if Input.pressed "space" then self:fire() end
end

---A point in the cannon's own space, `distance` along the line of the barrel.
---@param distance number
---@return vec2
function Cannon:alongBarrel(distance) return vec2(distance, 0):rotated(math.rad(self.aim)) end

---@return vec2 muzzle
---@return vec2 velocity
function Cannon:shot()
  local muzzle = self.gameObject:toWorld(self:alongBarrel(BARREL_LENGTH))
  return muzzle, (muzzle - self.gameObject.worldPosition):normalized() * self.muzzleSpeed
end

function Cannon:fire()
  local muzzle, velocity = self:shot()
  Scene.spawn(ball.shot(muzzle, velocity))
  self.recoil = 0.45
  self:tween(self, 0.4, { recoil = 0 }, { ease = "outCubic" })
  effects.smoke(muzzle, velocity:angle())
  effects.sparks(muzzle, velocity:angle(), 0.8)
  Camera.shake(0.1, 0.25)
  Audio.play("sounds/fire.wav", { pan = muzzle.x / Camera.height })
end

---@param g Graphics
function Cannon:draw(g)
  local flash = { 1, 0.7, 0.35, 2 * self.recoil }
  g:circle(self:alongBarrel(BARREL_LENGTH), 0.8, { color = flash, blur = 1.6, blend = "add" })

  g:push()
  g:rotate(math.rad(self.aim))
  g:translate(-self.recoil, 0)
  g:circle(-0.68, 0, 0.14, { color = BRASS })
  g:rect(0.7, 0, 2.6, 0.68, { color = "#5d5890", gradient = "#17152e", radius = 0.3 })
  g:rect(1.1, 0, 0.1, 0.74, { color = BRASS, gradient = "#b8683c", radius = 0.04 })
  g:rect(BARREL_LENGTH - 0.1, 0, 0.26, 0.84, { color = BRASS, gradient = "#b8683c", radius = 0.09 })
  g:pop()

  g:polygon(
    { { 0.2, 0.2 }, { -0.4, 0.2 }, { -1.6, -0.7 }, { -0.9, -0.7 } },
    { color = "#a85a48", gradient = "#5c3048" }
  )
  local roll = self.gameObject.position.x / 0.7
  for i = 1, 4 do
    local spoke = vec2(0.6, 0):rotated(roll + i * math.pi / 4)
    g:line(-spoke, spoke, { color = "#e09a55", size = 0.07 })
  end
  g:circle(0, 0, 0.64, { color = BRASS, gradient = "#c87844", outline = true, size = 0.13 })
  g:circle(0, 0, 0.16, { color = BRASS })
end

---@param g Graphics
function Cannon:drawUI(g)
  g:text("A D  move      W S  aim      Space  fire", g.width / 2, 688, { color = "#b9b3dc", size = 20 })
  local dial = vec2(g.width - 190, 702)
  g:arc(dial, 30, math.pi / 2, math.pi, { color = "#ffffff20" })
  g:arc(dial, 30, math.pi - math.rad(self.aim), math.pi, { color = BRASS })
  g:text(("%.0f°"):format(self.aim), dial.x + 12, 688, { color = BRASS, size = 24, align = "left" })
end

return Cannon
