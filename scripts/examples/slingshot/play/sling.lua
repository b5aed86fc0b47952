local Aim = require "play.aim"
local Ember = require "play.ember"
local characters = require "look.characters"
local palette = require "palette"

local TOP_SPEED = 18 -- m/s
local FULL_STRETCH = 1.7 -- m
local BACK_TIP, FRONT_TIP, CROTCH, FOOT = vec2(0.42, 0.1), vec2(-0.36, 0), vec2(0.04, -1.15), vec2(0, -2.5)

---Throws embers. Its object is at the top of the fork, where a shot leaves.
---@class Sling: Script
---@field embers integer How many are left, with the one in the pouch.
---@field loaded boolean
---@field pouch vec2
---@field hop number How far the next ember has come from the queue to the pouch, from 0 to 1.
local Sling = Component { embers = 3, loaded = true, pouch = vec2(0, 0), hop = 1 }

---Describes a sling that stands on the ground.
---@param x number
---@param embers integer
---@return Description
function Sling.at(x, embers)
  return GameObject {
    name = "sling",
    position = { x, -FOOT.y },
    Aim {},
    Sling { embers = embers },
    Light2D { color = "#ffa24d", radius = 4, intensity = 0.55, offset = { -1.4, -2 }, shadows = false },
  }
end

---@return vec2
function Sling:velocity()
  local aim = self:getComponent(Aim)
  return vec2(aim.power * TOP_SPEED, 0):rotated(aim.angle)
end

function Sling:fixedUpdate()
  if self.loaded then self.pouch = self.pouch:lerp(self:velocity() * (-FULL_STRETCH / TOP_SPEED), 0.3) end
end

function Sling:fire()
  if not self.loaded then return end
  Scene.spawn(Ember.thrown(self.gameObject.position, self:velocity()))
  Audio.play "sounds/launch.wav"
  Input.rumble("pad", 0.3, 0.08)
  self.embers, self.loaded, self.hop = self.embers - 1, false, 0
  self:tween(self, 0.75, { pouch = vec2(0, 0) }, { ease = "outElastic" })
  if self.embers > 0 then self:tween(self, 0.35, { hop = 1 }, { delay = 0.45, onDone = "load" }) end
end

function Sling:load()
  self.loaded = true
  Audio.play("sounds/load.wav", { volume = 0.5 })
end

---Dots along the first part of the flight. The rest is left to the player.
---@param g Graphics
function Sling:drawGuide(g)
  local velocity = self:velocity()
  for i = 1, 14 do
    local step = i + Time.now * 2 % 1
    local time, fade = step * 0.055, 1 - step / 15
    local point = velocity * time + Physics2D.gravity * (time * time / 2)
    if point.y < FOOT.y then break end
    local radius, alpha = 0.05 + 0.05 * fade, fade * 2
    -- The dark rim keeps a dot in sight as it crosses the sun.
    g:circle(point, radius + 0.03, { color = { 0.45, 0.15, 0.4, alpha * 0.4 }, order = Camera.unlitOrder })
    g:circle(point, radius, { color = { 1, 0.95, 0.86, alpha }, order = Camera.unlitOrder })
  end
end

---@param g Graphics
function Sling:drawEmbers(g)
  for i = 1, self.embers do
    local bounce = math.max(0, math.sin(Time.now * 5 + i * 2)) * 0.14
    local place = vec2(-0.85 * (i - self.hop) - 0.15, FOOT.y + 0.32 + bounce)
    local radius = 0.32
    if i == 1 then
      place = place:lerp(self.pouch, self.hop) + vec2(0, 1.3 * math.sin(self.hop * math.pi))
      radius = radius + (Ember.RADIUS - radius) * self.hop
    end
    g:push()
    g:translate(place)
    g:scale(radius)
    characters.ember(g, i == 1 and self.loaded and "fierce" or "happy", i)
    g:pop()
  end
end

---@param g Graphics
---@param tip vec2
---@param color Color
local function drawArm(g, tip, color)
  g:polyline({ FOOT, CROTCH, vec2(tip.x * 0.9, -0.65), tip }, { color = color, size = 0.26 })
  g:circle(tip, 0.13, { color = color })
  g:rect(tip.x, tip.y - 0.1, 0.32, 0.16, { color = palette.gold, radius = 0.06 })
end

---@param g Graphics
function Sling:draw(g)
  local behind = self.pouch + self.pouch:normalized() * (self.loaded and Ember.RADIUS or 0)
  local thickness = 0.15 - 0.04 * self.pouch:length()
  drawArm(g, BACK_TIP, "#6e3a44")
  g:line(BACK_TIP - vec2(0, 0.1), behind, { color = "#3a1440", size = thickness })
  g:line(FRONT_TIP - vec2(0, 0.1), behind, { color = "#ffe3b8", size = thickness })
  drawArm(g, FRONT_TIP, "#9a5646")
  self:drawEmbers(g)
  if self.loaded and self:getComponent(Aim).enabled then self:drawGuide(g) end
end

return Sling
