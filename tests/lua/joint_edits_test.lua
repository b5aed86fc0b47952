-- Joints under edits in a random order.

local kinds = { HingeJoint2D, FixedJoint2D, SliderJoint2D, WheelJoint2D, DistanceJoint2D, SpringJoint2D, TargetJoint2D }

local function point() return vec2(math.random() * 6 - 3, math.random() * 6 - 3) end
local function pick(list) return list[math.random(#list)] end
local function part(object, kind) return object:getComponent(kind) or object:addComponent(kind {}) end
local function toggle(component) component.enabled = not component.enabled end

local function spawn()
  return Scene.spawn(GameObject { position = point(), math.random(4) > 1 and Rigidbody2D {}, BoxCollider2D {} })
end

local function join(a, b) a:addComponent(pick(kinds) { connected = b, anchor = point() }) end

local function isWithin(object, top) return object ~= nil and (object == top or isWithin(object.parent, top)) end

local edits = {
  join,
  join,
  function(a) join(a, nil) end,
  function(a, b) part(a, HingeJoint2D).connected = b end,
  function(a) part(a, SliderJoint2D).collideConnected = math.random(2) == 1 end,
  function(a) part(a, FixedJoint2D).breakForce = 5 end,
  function(a) toggle(part(a, pick { Rigidbody2D, BoxCollider2D, WheelJoint2D })) end,
  function(a) part(a, pick { Rigidbody2D, BoxCollider2D, HingeJoint2D }):destroy() end,
  function(a) part(a, Rigidbody2D).type = pick { "dynamic", "kinematic", "static" } end,
  function(a) a.active = not a.active end,
  function(a) a.position = point() end,
  function(a) a.scale = pick { vec2(1, 1), vec2(-1, 1), vec2(1.5, 0.75) } end,
  function(a, b) a.parent = not isWithin(b, a) and b or nil end,
  function(a) a:reset() end,
  function(a) a:destroy() end,
}

test("no joint outlives an object or makes one non-finite", function(t)
  local objects = {}
  for round = 1, 4000 do
    for i = 1, 12 do
      if not (objects[i] and objects[i].valid) then objects[i] = spawn() end
    end
    local a, b = pick(objects), pick(objects)
    if a ~= b then
      local connected = {}
      for _, joint in ipairs(b:getComponents(Joint2D)) do
        if joint.connected == a then connected[#connected + 1] = joint end
      end
      pick(edits)(a, b)
      for _, joint in ipairs(connected) do
        t:that(a.valid or not joint.valid, "round " .. round)
      end
    end
    if round % 4 == 0 then t:step() end
    t:that(not a.valid or a.worldPosition:length() < math.huge, "round " .. round)
  end
end)

test("a rod that is made much longer gets there before its body sleeps", function(t)
  Physics2D.gravity = { 0, 0 }
  local bob = Scene.spawn(GameObject { position = { 1, 0 }, Rigidbody2D {}, DistanceJoint2D {} })
  bob:getComponent(DistanceJoint2D).length = 30
  t:step(180)
  t:near(bob.position, { 30, 0 }, 0.01)
end)
