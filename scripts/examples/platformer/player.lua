local Hud = require "hud"

-- Seconds for which a jump still counts after running off an edge, or before landing.
local GRACE = 0.1

---@class Player: Script
---@field speed number Metres per second.
---@field jumpSpeed number Metres per second. Raise it and save to reach the ledge behind the start.
---@field character CharacterController2D
---@field home vec2
local Player = Component { speed = 7, jumpSpeed = 12.5, facing = 1, airTime = 0, wish = 0 }

function Player:awake()
  self.character = self:getComponent(CharacterController2D)
  self.home = self.gameObject.position
end

---@param dt number
function Player:fixedUpdate(dt)
  local character = self.character
  local run = Input.axis("a", "d") + Input.axis("left", "right") + Input.axis("pad.dpleft", "pad.dpright")
  if run == 0 then run = Input.value "pad.leftx" end
  if run ~= 0 then self.facing = run > 0 and 1 or -1 end
  character:walk(self.facing * math.min(math.abs(run), 1) * self.speed)

  self.airTime = character.grounded and 0 or self.airTime + dt
  self.wish = Input.pressed("space", "pad.a") and GRACE or self.wish - dt
  if self.wish > 0 and self.airTime < GRACE then
    self.wish, self.airTime = 0, GRACE
    character:jump(self.jumpSpeed)
    Audio.play("sounds/jump.wav", { volume = 0.5 })
  end
  -- Letting go early makes a lower jump.
  if Input.released("space", "pad.a") and character.velocity.y > 0 then character:jump(character.velocity.y / 2) end
  if Input.pressed("s", "down", "pad.dpdown") or Input.value "pad.lefty" < -0.7 then character:dropThrough() end

  if self.gameObject.position.y < -2 then self:hurt() end
end

function Player:hurt()
  Audio.play "sounds/hurt.wav"
  self.gameObject:teleport(self.home)
  self.character.velocity = vec2(0, 0)
  local hud = Scene.getSystem(Hud)
  hud.lives = hud.lives - 1
  if hud.lives == 0 then hud:finish "Game over" end
end

---@param g Graphics
function Player:draw(g)
  local character, facing = self.character, self.facing
  local swing = character.grounded and math.sin(Time.now * 18) * character.velocity.x / self.speed or 1
  for side = -1, 1, 2 do
    g:rect(side * (0.1 + 0.13 * swing), -0.48, 0.2, 0.24, { color = "#33305c" })
  end
  g:rect(0, -0.08, 0.7, 0.66, { color = "#f0564a" })
  g:circle(0, 0.25, 0.35, { color = "#f0564a" })
  g:circle(facing * 0.08, 0.22, 0.25, { color = "#ffe0bd" })
  g:rect(facing * 0.03, 0.25, 0.06, 0.13, { color = "#33305c" })
  g:rect(facing * 0.2, 0.25, 0.06, 0.13, { color = "#33305c" })
  g:rect(0, -0.08, 0.74, 0.12, { color = "#ffd84a" })
end

return Player
