-- A scene whose scripts use the API at random from every callback. Each time that it runs it describes another.
local contexts = require "contexts"
local dice = require "dice"
local values = require "values"

local Meddler = Component { a = dice.roll(2), b = false }
local Keeper = System { a = dice.roll(2), b = false }
values.scripts = { Meddler, Keeper }

for _, name in ipairs(contexts.callbacks) do
  local kind = name:find "^draw" and "Graphics" or name:find "^onCollision" and "Hit"
  Meddler[name] = function(self, given)
    if kind then values.keep(kind, given) end
    if dice.oneIn(4) then values.keep("Script", self) end
    if name == "start" then
      values.keep("Timer", self:every(0.05, function() contexts.meddle "timer" end))
      self:run(function()
        repeat
          wait()
          contexts.meddle "coroutine"
        until dice.oneIn(20)
      end)
      if self.gameObject then self.gameObject:send "meddle" end
    end
    contexts.meddle(name)
  end
  Keeper[name] = Meddler[name]
end

function Meddler.meddle() contexts.meddle "message" end

-- It falls through a trigger, breaks its joint and bounces.
local Prop = Prefab(
  function(x)
    return GameObject {
      name = "a",
      position = { x, 0.6 },
      Rigidbody2D { velocity = { 0, -4 } },
      CircleCollider2D { radius = 0.3, restitution = dice.between(0, 1) },
      HingeJoint2D { breakForce = 1 },
      Meddler {},
      GameObject { name = "b", BoxCollider2D { size = { 0.2, 0.2 } } },
    }
  end
)

function Keeper.fixedUpdate()
  if dice.oneIn(4) then Scene.spawn(Prop(dice.between(-4, 4))) end
  if dice.oneIn(8) then
    Scene.spawn(GameObject { position = { 0, 0.8 }, BoxCollider2D { size = { 8, 1.5 }, isTrigger = true }, Meddler {} })
  end
  contexts.meddle "fixedUpdate"
end

contexts.meddle "file"

local strangers = {}
for index = 1, Time.tick > 0 and dice.roll(3) or 0 do
  local made, description = pcall(function() return GameObject(values.sound "GameObject.Options") end)
  strangers[index] = made and description
end

return Scene {
  GameObject { name = "c", position = { 0, -0.5 }, BoxCollider2D { size = { 20, 1 } }, Meddler {} },
  GameObject { position = { 0, 0.8 }, BoxCollider2D { size = { 8, 1.5 }, isTrigger = true } },
  GameObject { position = { 3, 0.3 }, Rigidbody2D {}, CircleCollider2D { radius = 0.3 }, Meddler {} },
  Prop(dice.roll(2)),
  strangers,
  Keeper {},
}
