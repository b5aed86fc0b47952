-- Scripts that are legal but unreasonable get an error or simply work.
local Breeder = Component {}
local Flicker = Component {}
local Diver = Component {}
function Breeder:awake() Scene.spawn(GameObject { Breeder {} }) end
function Flicker:onEnable() self.enabled = false end
function Flicker:onDisable() self.enabled = true end
function Diver:awake() self:run "awake" end

for _, Class in ipairs { Breeder, Flicker, Diver } do
  test("the runaway recursion of a " .. tostring(Class) .. " is an error", function(t)
    t:raises(function() t:load(Scene { GameObject { Class {} } }) end, "overflow")
  end)
end

test("what respawns itself cannot hold up a change of scene", function(t)
  local Phoenix = Component {}
  function Phoenix:onDestroy() Scene.spawn(GameObject { name = "phoenix", Phoenix {} }) end
  t:load(Scene { GameObject { Phoenix {} } })
  t:load(Scene {})
  t:equal(Scene.find "phoenix", nil)
end)

test("a list that contains itself is an error", function(t)
  local list = {}
  list[1] = list
  t:raises(function() GameObject { list } end, "itself")
end)

local Imp = Component {}
local callbacks = "awake start onEnable onDisable earlyUpdate fixedUpdate lateUpdate draw drawUI onDestroy "
  .. "onCollisionEnter onCollisionStay onCollisionExit"
local function pick(list) return list[math.random(#list)] end
local function anywhere() return vec2(math.random() * 4, math.random() * 4) end
local function imp()
  return GameObject {
    tag = "imp",
    position = anywhere(),
    math.random(3) > 1 and Rigidbody2D {},
    BoxCollider2D {},
    Imp {},
  }
end

local pranks = {
  function() Scene.spawn(imp()) end,
  function() Scene.spawn(imp()) end,
  function(object) Scene.spawn(imp(), object) end,
  function(object) object:destroy() end,
  function(object) object.active = not object.active end,
  function(object) object:teleport(anywhere()) end,
  function(object) object.scale = { pick { -1, 1 }, 1 } end,
  function(object, other) object.parent = other.id < object.id and other or nil end,
  function(object) object:addComponent(object:getComponent(Rigidbody2D) and Imp {} or Rigidbody2D {}) end,
  function(_, _, part) part:destroy() end,
  function(_, _, part) part.enabled = not part.enabled end,
  function() pick(Scene.getComponents(Imp)):after(0.02, "meddle") end,
  function()
    pick(Scene.getComponents(Imp)):run(function(self) self:meddle(wait(0)) end)
  end,
  function() Time.paused = math.random(4) == 1 end,
}
local pranksLeft = 0

function Imp:meddle()
  if pranksLeft == 0 or math.random(8) > 1 or #Scene.getComponents(Imp) == 0 then return end
  pranksLeft = pranksLeft - 1
  local objects, parts = Scene.findAll "imp", Scene.getComponents(pick { Imp, Collider2D, Rigidbody2D })
  pick(pranks)(pick(objects), pick(objects), parts[1] and pick(parts) or pick(Scene.getComponents(Imp)))
end

test("any edit is legal in any callback, and every enter still gets one exit", function(t)
  local counts, open = {}, {}
  for callback in callbacks:gmatch "%S+" do
    counts[callback] = 0
    Imp[callback] = function(self)
      counts[callback] = counts[callback] + 1
      local change = ({ onCollisionEnter = 1, onCollisionExit = -1 })[callback] or 0
      open[self] = (open[self] or 0) + change
      t:that(open[self] >= 0 and (callback ~= "onDestroy" or open[self] == 0), callback)
      self:meddle()
    end
  end
  for _ = 1, 20 do
    t:load(Scene { imp(), imp(), imp(), imp(), imp(), imp(), imp(), imp() })
    pranksLeft = 200
    t:step(30)
  end
  pranksLeft = 0
  t:load(Scene {})
  t:that(counts.onCollisionEnter > 100)
  t:equal(counts.onCollisionExit, counts.onCollisionEnter)
end)
