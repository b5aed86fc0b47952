-- A small scene that uses most features within three ticks, and is a little different once it has been reloaded.
local essentials = require("samples").essentials

local edited = Time.tick > 0

local Busy = Component { log = {}, speed = edited and 2 or 1, friend = false }

function Busy:awake() self:after(0, "note") end

function Busy:start()
  self:every(0.01, "note")
  self:run(function()
    while true do
      wait()
      self:note(Physics2D.raycastAll({ 0, 5 }, { 0, -1 }, 10))
    end
  end)
end

function Busy:note(what) self.log[#self.log + 1] = tostring(what) end

for _, event in ipairs { "CollisionEnter", "CollisionStay", "CollisionExit", "TriggerEnter", "TriggerExit" } do
  Busy["on" .. event] = function(self, hit) self:note(hit.other.name) end
end
for _, event in ipairs { "JointBreak", "Enable", "Disable", "Destroy", "Reload" } do
  Busy["on" .. event] = Busy.note
end

local tint = Shader { "fixtures/tint.glsl", amount = edited and 1 or 0.5 }

function Busy:draw(g)
  g:clip(0, 0, 2, 2)
  g:polygon(essentials.PolygonCollider2D.points, { color = "#ff0000", shader = tint })
end

function Busy:drawUI(g) g:text(#self.log, 10, 10, { wrap = g:measure "wide" }) end

local Ball = Prefab(
  function(x)
    return GameObject {
      name = "ball",
      position = { x, 0.4 },
      Rigidbody2D { velocity = { 0, -1 } },
      CircleCollider2D { radius = edited and 0.6 or 0.5 },
      DistanceJoint2D { breakForce = 0.1 },
      Busy {},
    }
  end
)

local Director = System {}

function Director.fixedUpdate()
  local ball = Scene.spawn(Ball(Time.tick))
  ball:addComponent(ShapeRenderer {})
  ball:send("note", Physics2D.overlapCircle({ 0, 0 }, 3))
  Audio.play "fixtures/tone.wav"
  Files.write("note.txt", ("tick %d"):format(Time.tick))
  local map, crate = Scene.getComponents(Tilemap)[1], Scene.find "crate"
  map:setTile(1, 1, Time.tick % 2 == 0 and "#" or nil)
  crate:find("lid").active = Time.tick ~= 2
  if Time.tick == 3 then Scene.find("ball"):destroy() end
end

local ground = GameObject { position = { 0, -0.5 }, BoxCollider2D { size = { 20, 1 } } }

local others = {}
local otherTypes = { "Tilemap", "Rope2D", "Cloth2D", "SoftBody2D", "SpriteCollider2D", "CharacterController2D" }
table.move({ "Light2D", "ParticleEmitter2D", "TrailRenderer" }, 1, 3, #otherTypes + 1, otherTypes)
for index, name in ipairs(otherTypes) do
  others[index] = GameObject { position = { -3 * index, 1 }, _G[name](essentials[name] or {}) }
end

return Scene {
  Window { title = edited and "edited" or "first" },
  Camera { follow = Ref "/crate", effects = { tint } },
  View { viewport = { 0, 0, 0.3, 0.3 } },
  ground,
  Ball(-1),
  GameObject {
    name = "crate",
    position = { 0, 0.5 },
    Rigidbody2D {},
    BoxCollider2D {},
    HingeJoint2D { connected = ground },
    SpriteRenderer(essentials.SpriteRenderer),
    Busy { friend = Ref "lid" },
    GameObject { name = "lid", PolygonCollider2D(essentials.PolygonCollider2D), Busy {} },
  },
  GameObject { BoxCollider2D { size = { 6, 1 }, isTrigger = true }, BuoyancyEffector2D {} },
  edited and GameObject { Particles2D {} },
  others,
  Director {},
}
