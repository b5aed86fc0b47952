local Hud = require "hud"
local puff = require "puff"

-- Seconds for which a jump still counts after running off an edge, or before landing.
local GRACE = 0.1

---@class Player: Script
---@field speed number Metres per second.
---@field jumpSpeed number Metres per second. Raise it and save to reach the ledge behind the start.
---@field character CharacterController2D
---@field home vec2
---@field stretch number Its drawn height, as a share of the usual one.
local Player = Component { speed = 7, jumpSpeed = 12.5, facing = 1, airTime = 0, wish = 0, stretch = 1 }

function Player:awake()
  self.character = self:getComponent(CharacterController2D)
  self.home = self.gameObject.position
end

---Kicks up dust, and springs back from being stretched or squashed.
---@param stretch number
function Player:bounce(stretch)
  self.stretch = stretch
  self:tween(self, 0.3, { stretch = 1 }, { ease = "outBack" })
  Scene.spawn(puff(self.gameObject:toWorld(0, -0.6), "#fffaf0c0", 3))
end

---@param dt number
function Player:fixedUpdate(dt)
  local character = self.character
  local run = Input.axis("a", "d") + Input.axis("left", "right") + Input.axis("pad.dpleft", "pad.dpright")
  if run == 0 then run = Input.value "pad.leftx" end
  if run ~= 0 then self.facing = run > 0 and 1 or -1 end
  character:walk(self.facing * math.min(math.abs(run), 1) * self.speed)

  if character.grounded and self.airTime > 2 * GRACE then self:bounce(0.7) end
  self.airTime = character.grounded and 0 or self.airTime + dt
  self.wish = Input.pressed("space", "pad.a") and GRACE or self.wish - dt
  if self.wish > 0 and self.airTime < GRACE then
    self.wish, self.airTime = 0, GRACE
    character:jump(self.jumpSpeed)
    self:bounce(1.3)
    Audio.play("sounds/jump.wav", { volume = 0.5 })
  end
  -- Letting go early makes a lower jump.
  if Input.released("space", "pad.a") and character.velocity.y > 0 then character:jump(character.velocity.y / 2) end
  if Input.pressed("s", "down", "pad.dpdown") or Input.value "pad.lefty" < -0.7 then character:dropThrough() end

  if self.gameObject.position.y < -2 then self:hurt() end
end

function Player:hurt()
  Audio.play "sounds/hurt.wav"
  Scene.spawn(puff(self.gameObject.position, "#f0564a", 9))
  Camera.shake(0.3, 0.4)
  self.gameObject:teleport(self.home)
  self.character.velocity = vec2(0, 0)
  local hud = Scene.getSystem(Hud)
  hud.lives = hud.lives - 1
  if hud.lives == 0 then hud:finish "Game over" end
end

---@param g Graphics
function Player:draw(g)
  local character = self.character
  local pace = math.abs(character.velocity.x) / self.speed
  local swing = character.grounded and math.sin(Time.now * 18) * pace or 1
  -- It is drawn facing right, with the origin at its feet.
  g:translate(0, -0.6)
  g:scale(self.facing / self.stretch, self.stretch)
  for side = -1, 1, 2 do
    g:rect(side * (0.12 + 0.13 * swing), 0.13, 0.22, 0.26, { color = "#33305c", radius = 0.09 })
  end
  local scarfEnd = vec2(-0.42 - 0.35 * pace, 0.25 + pace * (0.3 + 0.08 * math.sin(Time.now * 22)))
  g:polygon(
    { { -0.2, 0.6 }, scarfEnd + vec2(-0.04, 0.1), scarfEnd - vec2(0, 0.08), { -0.2, 0.46 } },
    { color = "#f0b030" }
  )
  g:rect(0, 0.69, 0.72, 1.02, { color = "#ff7a66", gradient = "#d0364a", radius = 0.33 })
  g:rect(0.08, 0.84, 0.5, 0.42, { color = "#fff0d8", gradient = "#ffd0a8", radius = 0.2 })
  local eyeHeight = Time.now % 3 > 2.88 and 0.03 or 0.14
  g:rect(0.04, 0.86, 0.07, eyeHeight, { color = "#33305c", radius = 0.035 })
  g:rect(0.21, 0.86, 0.07, eyeHeight, { color = "#33305c", radius = 0.035 })
  g:rect(0, 0.54, 0.78, 0.14, { color = "#ffe070", gradient = "#f0b030", radius = 0.07 })
end

return Player
