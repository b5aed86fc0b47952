local Director = require "play.director"
local bursts = require "look.bursts"
local characters = require "look.characters"
local palette = require "palette"

---What the sling throws. It burns out soon after it lands.
---@class Ember: Script
---@field landed boolean
local Ember = Component { landed = false }

Ember.RADIUS = 0.42

---@type fun(position: vec2, velocity: vec2): Description
Ember.thrown = Prefab(
  function(position, velocity)
    return GameObject {
      tag = "ember",
      position = position,
      Rigidbody2D { velocity = velocity, angularVelocity = -2, angularDamping = 1.5 },
      CircleCollider2D { radius = Ember.RADIUS, density = 5, restitution = 0.25 },
      Light2D {
        color = "#ffa24d",
        radius = 6.5,
        intensity = 0.6,
        softness = 0.3,
        ignore = { "debris", "glass", "ground" },
      },
      TrailRenderer { time = 0.55, width = 0.6, color = "#ffb347e0", endColor = "#f2507b00", order = -1 },
      ParticleEmitter2D {
        rate = 50,
        shape = "glow",
        size = { 0.15, 0.35 },
        speed = { 0.2, 1.2 },
        gravity = { 0, 1 },
        color = palette.gold,
        blend = "add",
        order = -1,
      },
      Ember {},
    }
  end
)

function Ember:fixedUpdate()
  if math.abs(self.gameObject.position.x) > 18 then self.gameObject:destroy() end
end

---@param hit Hit
function Ember:onCollisionEnter(hit)
  if hit.speed > 3 then
    bursts.sparks(hit.point, hit.speed)
    bursts.sound("sounds/knock.wav", hit.point, hit.speed / 12)
  end
  if self.landed then return end
  self.landed = true
  self:after(2.2, "burnOut")
  if hit.body and hit.speed > 9 then Scene.getSystem(Director):bigHit(hit.point) end
end

function Ember:burnOut()
  bursts.pop(self.gameObject.position, palette.flame)
  self.gameObject:destroy()
end

---@param g Graphics
function Ember:draw(g)
  g:scale(Ember.RADIUS)
  characters.ember(g, self.landed and "dazed" or "fierce", 0)
end

return Ember
