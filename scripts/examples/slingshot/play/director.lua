---Works the camera: it leans after the shot, and makes the most of a big hit.
---@class Director: Script
---@field punch number How far the camera has closed in on the last big hit, from 0 to 1.
---@field focus vec2 Where that hit was.
---@field lean vec2 How far the camera has drifted from its place.
local Director = System { punch = 0, focus = vec2(0, 0), lean = vec2(3, 0.8) }

function Director:awake()
  self.home, self.height = Camera.position, Camera.height
  self.shockwave = Shader "shaders/shockwave.glsl"
end

---@param point vec2
function Director:bigHit(point)
  Camera.shake(0.25, 0.5)
  Input.rumble("pad", 0.8, 0.25)
  if Time.scale < 1 then return end

  -- These tweens are in simulated time, so they slow down too, and wait while the game is paused.
  Time.scale, self.focus = 0.15, point
  self:tween(Time, 0.25, { scale = 1 }, { delay = 0.06, ease = "inQuad" })
  self:tween(self, 0.06, { punch = 1 }, { ease = "outCubic" })
  self:tween(self, 0.9, { punch = 0 }, { delay = 0.15, ease = "inOutSine" })

  -- An effect is a pass over the whole screen, so the shockwave is in the list only while it shows.
  self.shockwave.progress = 0
  Camera.effects = { self.shockwave }
  self:tween(self.shockwave, 0.25, { progress = 1 }, { ease = "outQuad", onDone = "endShockwave" })
end

function Director:endShockwave() Camera.effects = {} end

---@param dt number
function Director:lateUpdate(dt)
  local ember = Scene.findAll("ember")[1]
  local goal = vec2(0.25 * math.sin(Time.now * 0.3), 0)
  if ember then goal = vec2(0.1 * (ember.position.x + 8), math.min(0.2 * math.max(0, ember.position.y - 6), 1.2)) end
  self.lean = self.lean:lerp(goal, 1 - math.exp(-2 * dt))

  local zoom = 0.16 * self.punch
  Camera.position = (self.home + self.lean):lerp(self.focus, zoom)
  -- The view widens as it rises, which keeps the ground in its place.
  Camera.height = (self.height + 2 * self.lean.y) * (1 - zoom)
  self.shockwave.center = Camera.toScreen(self.focus) / vec2(1280, 720)
end

return Director
