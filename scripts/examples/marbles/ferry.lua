-- A platform that crosses the gap, and the button that starts it.
local THICKNESS = 0.4

---@class Ferry: Script
---@field from vec3
---@field to vec3
---@field period number Seconds for a round trip.
---@field time number Seconds since it started.
local Ferry = Component { from = vec3(0, 0, 0), to = vec3(0, 0, 0), period = 6, time = 0 }

---@param dt number
function Ferry:fixedUpdate(dt)
  self.time = self.time + dt
  -- The wave is clipped, so that the ferry waits at each end.
  local share = math.max(0, math.min(0.5 - 0.6 * math.cos(2 * math.pi * self.time / self.period), 1))
  self:getComponent(Rigidbody3D):moveTo(self.from:lerp(self.to, share))
end

---@class FerryButton: Script
---@field gameObject GameObject3D
---@field pressed boolean
local Button = Component { pressed = false }

---@param hit Hit3D
function Button:onTriggerEnter(hit)
  if self.pressed or hit.other.name ~= "player" then return end
  self.pressed = true
  Audio.play "sounds/button.wav"
  self:getComponent(ShapeRenderer).color = "#7cc66b"
  self:tween(self.gameObject, 0.15, { position = self.gameObject.position - vec3(0, 0.12, 0) })
  Scene.find("ferry"):getComponent(Ferry).enabled = true
end

---@param g Graphics
function Button:draw(g)
  if self.pressed then return end
  g:translate(0, 0.7 + 0.1 * math.sin(5 * Time.now))
  g:polygon({ { -0.25, 0.35 }, { 0.25, 0.35 }, { 0, 0 } }, { color = "#e63946" })
end

---Each point is on the surface that the player walks on.
---@param button vec3
---@param from vec3
---@param to vec3
local function ferry(button, from, to)
  local down = vec3(0, -THICKNESS / 2, 0)
  return {
    GameObject3D {
      name = "button",
      position = button,
      CylinderCollider3D { radius = 0.6, height = 0.36, isTrigger = true },
      ShapeRenderer { color = "#e63946" },
      Button {},
    },
    GameObject3D {
      name = "ferry",
      position = from + down,
      Rigidbody3D { type = "kinematic" },
      BoxCollider3D { size = { 3, THICKNESS, 3 } },
      ShapeRenderer { color = "#ffc233" },
      Ferry { from = from + down, to = to + down, enabled = false },
    },
  }
end

return ferry
