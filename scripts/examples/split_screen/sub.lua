local DASH_SPEED = 11 -- m/s
local HARD_HIT = 3 -- m/s

---@class Diver
---@field name string
---@field color Color
---@field shade Color
---@field keys table The keys for left, right, down and up, and the one for `dash`.

---A player's submarine.
---@class Sub: Script
---@field pad string
---@field player Diver
---@field heading vec2 The way that it points.
---@field thrust number Metres per second squared.
---@field charge number From 0 just after a dash to 1 when it can dash again.
---@field pearls integer
local Sub = Component { pad = "pad1", player = false, heading = vec2(1, 0), thrust = 11, charge = 1, pearls = 0 }

---The lights and the wake. They are on a child, which turns while the body does not.
---@return Description
function Sub.parts()
  return GameObject {
    name = "hull",
    Light2D { color = "#ffe9b8", radius = 10, intensity = 0.75, cone = 0.9, offset = { 0.5, 0 } },
    Light2D { radius = 3.5, intensity = 0.25, shadows = false },
    ParticleEmitter2D {
      offset = { -0.95, 0 },
      direction = math.pi,
      spread = 0.8,
      size = { 0.05, 0.18 },
      gravity = { 0, 1.5 },
      drag = 1.5,
      lifetime = { 0.8, 1.6 },
      color = "#d8f8ffb0",
    },
  }
end

function Sub:awake()
  self.body, self.hull = self:getComponent(Rigidbody2D), self.gameObject:find "hull"
  self.bubbles = self.hull:getComponent(ParticleEmitter2D)
end

---@return vec2 direction No longer than 1.
function Sub:steering()
  local keys = self.player.keys
  local stick = vec2(Input.value(self.pad .. ".leftx"), Input.value(self.pad .. ".lefty"))
  local sum = stick + vec2(Input.axis(keys[1], keys[2]), Input.axis(keys[3], keys[4]))
  return sum / math.max(1, sum:length())
end

---@param dt number
function Sub:fixedUpdate(dt)
  local steering = self:steering()
  self.body:addForce(steering * self.thrust, "acceleration")
  if steering:length() > 0 then
    local turn = steering:rotated(-self.heading:angle()):angle()
    self.heading = self.heading:rotated(turn * math.min(1, 9 * dt))
  end
  self.hull.rotation = self.heading:angle()
  self.bubbles.rate = 4 + 36 * steering:length()
  if self.charge == 1 and Input.pressed(self.player.keys.dash, self.pad .. ".a") then self:dash() end
end

function Sub:dash()
  self.body.velocity = self.heading * DASH_SPEED
  self.bubbles:emit(30)
  self.charge = 0
  self:tween(self, 1.2, { charge = 1 })
  Audio.play("sounds/dash.wav", { volume = 0.6 })
end

---@return boolean
function Sub:isDashing() return self.charge < 0.5 end

---@param hit Hit
function Sub:onCollisionEnter(hit)
  if hit.speed < HARD_HIT then return end
  local force = math.min(hit.speed / DASH_SPEED, 1)
  Input.rumble(self.pad, force, 0.25)
  self:getComponent(View):shake(0.35 * force, 0.4)
  self.bubbles:emit(20, hit.point)
  Audio.play("sounds/bump.wav", { volume = force })

  local rival = hit.other:getComponent(Sub)
  if rival and self:isDashing() and not rival:isDashing() and rival.pearls > 0 then
    rival.pearls = rival.pearls - 1
    self:collect()
  end
end

function Sub:collect()
  self.pearls = self.pearls + 1
  Audio.play("sounds/pearl.wav", { pitch = 1 + self.pearls / 20 })
end

---@param g Graphics
function Sub:draw(g)
  local paint = { color = self.player.color, gradient = self.player.shade, radius = 0.55 }
  local trim = { color = self.player.shade, radius = 0.08 }
  g:rotate(self.heading:angle())
  -- Mirroring keeps the tower on top when it heads left.
  g:scale(1, self.heading.x < 0 and -1 or 1)
  g:rect(-0.95, 0, 0.1, 0.15 + 0.55 * math.abs(math.sin(Time.now * 14)), { color = "#cfe4f5", radius = 0.05 })
  g:polygon({ vec2(-0.3, 0.3), vec2(-0.85, 0.55), vec2(-0.85, -0.55), vec2(-0.3, -0.3) }, trim)
  g:polyline({ vec2(-0.1, 0.6), vec2(-0.1, 0.98), vec2(0.16, 0.98) }, { color = "#cfe4f5", size = 0.09 })
  g:rect(-0.08, 0.56, 0.52, 0.36, { color = self.player.color, radius = 0.12 })
  g:rect(0, 0, 1.55, 1.1, paint)
  g:rect(-0.25, 0.38, 0.45, 0.07, { color = "#ffffff90", radius = 0.035 })
  g:circle(-0.44, 0, 0.1, { color = "#17406b" })
  g:circle(0.15, 0.02, 0.37, { color = "#fff4dc" })
  g:circle(0.15, 0.02, 0.3, { color = "#7fe3f0", gradient = "#2f8fc8" })
  for side = -1, 1, 2 do
    g:rect(0.19 + side * 0.11, 0.07, 0.08, 0.14, { color = "#0c2140", radius = 0.04 })
  end
  g:arc(0.19, -0.07, 0.09, math.pi, 2 * math.pi, { color = "#0c2140" })
  g:circle(0.78, 0, 0.25, { color = "#ffe9b880", blur = 0.4, blend = "add" })
  g:rect(0.75, 0, 0.14, 0.3, { color = "#fffbe8", radius = 0.07 })
end

return Sub
