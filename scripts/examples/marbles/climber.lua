local Run = require "run"

---@class Climber: Script
---@field gameObject GameObject3D
---@field speed number Metres per second.
---@field jumpSpeed number Metres per second.
---@field knock vec3 The velocity that marbles have given it, which dies away.
---@field home vec3 Where it returns after a fall.
---@field character CharacterController3D
---@field figure GameObject3D
local Climber = Component { speed = 5, jumpSpeed = 7.5, knock = vec3(0, 0, 0) }

---The direction that the player asks for, no longer than 1.
local function readDirection()
  local right = Input.axis("a", "d") + Input.axis("left", "right") + Input.value "pad.leftx"
  local back = Input.axis("w", "s") + Input.axis("up", "down") - Input.value "pad.lefty"
  local direction = vec3(right, 0, back)
  return direction / math.max(direction:length(), 1)
end

function Climber:awake()
  self.character = self:getComponent(CharacterController3D)
  self.figure = assert(self.gameObject:find "figure")
  self.home = self.gameObject.position
end

---@param dt number
function Climber:fixedUpdate(dt)
  local direction = readDirection()
  self.character:walk(direction * self.speed + self.knock)
  self.knock = self.knock * math.exp(-3 * dt)
  if self.character.grounded and Input.pressed("space", "pad.a") then
    self.character:jump(self.jumpSpeed)
    Audio.play("sounds/jump.wav", { volume = 0.5 })
  end
  if direction:length() == 0 then return end
  local waddle = quat.euler(0, 0, 0.25 * math.sin(16 * Time.now))
  self.figure.rotation = self.figure.rotation:slerp(quat.lookAt(direction) * waddle, 0.2)
end

---@param hit Hit3D
function Climber:onCollisionEnter(hit)
  if hit.other.tag ~= "marble" or hit.speed < 2 then return end
  self.knock = vec3(hit.normal.x, 0, hit.normal.z) * math.min(1.5 * hit.speed, 14)
  Audio.play "sounds/knock.wav"
  Camera3D.shake(0.1, 0.25)
end

---@param hit Hit3D
function Climber:onTriggerEnter(hit)
  if hit.other.tag == "checkpoint" then
    self.home = hit.other.position
  elseif hit.other.name == "goal" then
    Scene.getSystem(Run):finish(hit.other.position)
  elseif hit.other.name == "sea" then
    Audio.play "sounds/splash.wav"
    self.gameObject:teleport(self.home)
    self.character.velocity, self.knock = vec3(0, 0, 0), vec3(0, 0, 0)
  end
end

---A ball that is only for show: it has no mass, and touches nothing.
---@param position vec3
---@param radius number
---@param color string
local function blob(position, radius, color)
  return GameObject3D {
    position = position,
    SphereCollider3D { radius = radius, isTrigger = true, ignore = { "default" } },
    ShapeRenderer { color = color },
  }
end

---@param position vec3
---@param focus Description A child for the camera to follow.
local function climber(position, focus)
  local figure = { blob(vec3(0, -0.2, 0), 0.42, "#5561d6"), blob(vec3(0, 0.38, 0), 0.33, "#ffe0bd") }
  figure[3] = { blob(vec3(0, 0.46, 0.05), 0.33, "#e63946"), blob(vec3(0, 0.84, 0.08), 0.1, "#ffffff") }
  for side = -1, 1, 2 do
    figure[#figure + 1] = {
      blob(vec3(side * 0.12, 0.38, -0.29), 0.05, "#23262f"),
      blob(vec3(side * 0.46, -0.12, 0), 0.12, "#ffe0bd"),
      blob(vec3(side * 0.2, -0.56, -0.05), 0.15, "#23262f"),
    }
  end
  return GameObject3D {
    name = "player",
    position = position,
    CapsuleCollider3D { radius = 0.4, height = 1.4 },
    CharacterController3D { gravityScale = 2.2, collisionEvents = false },
    Climber {},
    GameObject3D { name = "figure", figure },
    focus,
  }
end

return climber
