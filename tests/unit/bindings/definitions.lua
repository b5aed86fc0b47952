-- Compares the LuaLS definitions with the live API, in both directions. definitions_test.c supplies the arguments.
local definitions, propertyTables, fullDebug = ...

local problems = {}
local function expect(holds, format, ...)
  if not holds then problems[#problems + 1] = format:format(...) end
end

local classes, globals = {}, {}
local current
for line in definitions:gmatch "[^\n]+" do
  local class, parents = line:gsub("%(partial%) ", ""):match "^%-%-%-@class ([%w.]+):?(.*)"
  local field = line:match "^%-%-%-@field (%w+)"
  local owner, method = line:match "^function (%w+)[.:](%w+)"
  local global = line:match "^(%w+) = {}" or line:match "^function (%w+)%("
  if class then
    current = { parents = parents, members = {} }
    classes[class] = current
  elseif field then
    current.members[field] = line:find "Read%-only" and "read-only" or "field"
  elseif method then
    classes[owner].members[method] = "method"
  elseif global then
    globals[global] = true
  end
end

local function membersOf(name, members)
  members = members or {}
  local class = classes[name] or { parents = "", members = {} }
  for parent in class.parents:gmatch "[%w.]+" do
    membersOf(parent, members)
  end
  for member, kind in pairs(class.members) do
    members[member] = kind
  end
  return members
end

local function compareGlobals()
  local standard = " _G _VERSION assert collectgarbage coroutine debug dofile error getmetatable io ipairs load "
    .. "loadfile math next os package pairs pcall print rawequal rawget rawlen rawset require select setmetatable "
    .. "string table tonumber tostring type utf8 warn xpcall "
  for name in pairs(_G) do
    expect(globals[name] or standard:find(" " .. name .. " ", 1, true), "the global %s has no definition", name)
  end
  for name in pairs(globals) do
    expect(rawget(_G, name) or name == "test", "the global %s does not exist", name)
  end
end

local function compareProperties()
  for type, properties in pairs(propertyTables) do
    local live, options = membersOf(type), classes[type .. ".Options"] and membersOf(type .. ".Options")
    for name, use in pairs(properties) do
      local kind = use == "read-only" and use or "field"
      expect(live[name] == kind, "%s.%s is not defined as %s", type, name, kind)
      expect(not options or options[name] or use ~= "described", "%s.Options lacks %s", type, name)
    end
    for name in pairs(options or {}) do
      expect(properties[name] == "described", "%s.Options has %s, which cannot be described", type, name)
    end
  end
end

-- The functions in a value, or reached through its __index: a table, or a closure over tables.
local function methodsOf(value, found)
  if type(value) == "table" then
    for name, member in next, value do
      if type(name) == "string" and type(member) == "function" and not name:find "^__" then found[name] = true end
    end
  end
  local index = rawget(fullDebug.getmetatable(value) or {}, "__index")
  if type(index) == "table" and index ~= value then methodsOf(index, found) end
  for number = 1, type(index) == "function" and fullDebug.getinfo(index, "u").nups or 0 do
    local _, upvalue = fullDebug.getupvalue(index, number)
    if type(upvalue) == "table" then methodsOf(upvalue, found) end
  end
  return found
end

local function compareValue(class, value)
  local members, methods = membersOf(class), methodsOf(value, {})
  for name in pairs(methods) do
    expect(members[name], "%s.%s has no definition", class, name)
  end
  for name, kind in pairs(members) do
    local exists = methods[name] or kind ~= "method" and pcall(function() return value[name] end)
    expect(exists, "%s.%s does not exist", class, name)
  end
end

local function compareObjects()
  local Probe, hit = Component {}, nil
  function Probe:onCollisionEnter(given) hit = given end
  local object = Scene.spawn(GameObject {
    Rigidbody2D {},
    BoxCollider2D {},
    CircleCollider2D {},
    PolygonCollider2D { points = { { 0, 0 }, { 1, 0 }, { 0, 1 } } },
    CapsuleCollider2D {},
    EdgeCollider2D { points = { { 0, 0 }, { 1, 0 } } },
    ShapeRenderer {},
    Probe {},
  })
  Scene.spawn(GameObject { BoxCollider2D {} })
  compareValue("GameObject", object)
  for _, name in ipairs {
    "Rigidbody2D",
    "BoxCollider2D",
    "CircleCollider2D",
    "PolygonCollider2D",
    "CapsuleCollider2D",
    "EdgeCollider2D",
    "ShapeRenderer",
  } do
    compareValue(name, object:getComponent(_G[name]))
  end
  compareValue("Script", object:getComponent(Probe))
  compareValue("Timer", object:getComponent(Probe):every(1, print))
  return function() compareValue("Hit", assert(hit, "nothing collided")) end
end

local Judge = System {}

function Judge:start() self.compareHit = compareObjects() end

function Judge:drawUI(g)
  compareGlobals()
  compareProperties()
  for _, name in ipairs { "Audio", "Input", "Noise", "Files", "Scene", "Time", "Camera", "Physics2D" } do
    compareValue(name, _G[name])
  end
  compareValue("vec2", vec2(0, 0))
  compareValue("Graphics", g)
  self.compareHit()
  table.sort(problems)
  print(#problems == 0 and "they agree" or table.concat(problems, "\n"))
end

return Scene { Judge {} }
