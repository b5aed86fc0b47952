local Player = require "player"
local puff = require "puff"

---Patrols between walls, slopes and ledges. Landing on it squashes it; any other touch hurts.
---@class Slime: Script
local Slime = Component { speed = 1.5, facing = -1 }

function Slime:fixedUpdate()
  local character = self:getComponent(CharacterController2D)
  local ahead = self.gameObject:toWorld(self.facing * 0.5, 0)
  local filter = { layers = { "default" } }
  local blocked = Physics2D.raycast(self.gameObject.worldPosition, { self.facing, 0 }, 0.9, filter)
  if character.grounded and (blocked or not Physics2D.raycast(ahead, { 0, -1 }, 1, filter)) then
    self.facing = -self.facing
  end
  character:walk(self.facing * self.speed)
end

---@param hit Hit
function Slime:onTriggerEnter(hit)
  local player = hit.other:getComponent(Player)
  if not player then return end
  if player.character.velocity.y < 0 then
    player.character:jump(player.jumpSpeed * 0.7)
    Audio.play "sounds/squash.wav"
    Scene.spawn(puff(self.gameObject.worldPosition, "#b478f0", 8))
    Camera.shake(0.08, 0.2)
    self.gameObject:destroy()
  else
    player:hurt()
  end
end

---@param g Graphics
function Slime:draw(g)
  local wobble = 0.07 * math.sin(Time.now * 8)
  g:translate(0, -0.4)
  g:scale(1 - wobble, 1 + wobble)
  g:rect(0, 0.12, 0.94, 0.24, { color = "#8c4cd0", gradient = "#7a3cc0", radius = 0.12 })
  g:rect(0, 0.4, 0.86, 0.8, { color = "#cc94ff", gradient = "#7a3cc0", radius = 0.38 })
  g:rect(-0.18, 0.66, 0.2, 0.08, { color = "#ffffff90", radius = 0.04, rotation = 0.6 })
  for side = -1, 1, 2 do
    local eye = vec2(self.facing * 0.12 + side * 0.14, 0.42)
    g:circle(eye, 0.11)
    g:circle(eye + vec2(self.facing * 0.04, 0), 0.05, { color = "#33305c" })
  end
end

---@param position vec2
local function describe(position)
  return GameObject {
    tag = "slime",
    position = position,
    CharacterController2D {},
    BoxCollider2D { size = { 0.8, 0.8 }, layer = "slime", ignore = { "player" } },
    CircleCollider2D { radius = 0.4, isTrigger = true },
    Slime {},
  }
end

return Prefab(describe)
