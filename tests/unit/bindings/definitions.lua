-- Compares the LuaLS definitions with the live API, in both directions. definitions_test.c supplies the arguments.
local definitions, propertyTables, fullDebug, sources, callbacks = ...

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

-- Some names cannot be listed, only asked for. Any such name is quoted in the bindings' source, or is a key in it.
local candidates = {}
for _, pattern in ipairs { '"(%l%w*)"', "\n  (%l%w*) = [^;\n]*,%f[\n]" } do
  for word in sources:gmatch(pattern) do
    candidates[word] = true
  end
end

local function compareNames(class, live)
  local members = membersOf(class)
  for name in pairs(live) do
    expect(members[name], "%s.%s has no definition", class, name)
  end
  for name in pairs(members) do
    expect(live[name], "%s.%s does not exist", class, name)
  end
end

-- `use` is given a table with one key, whose value may well be of the wrong type.
local function compareKeys(class, use)
  local live = {}
  for name in pairs(candidates) do
    local accepted, problem = pcall(use, { [name] = 1 })
    live[name] = (accepted or not problem:find "unknown ") or nil
  end
  compareNames(class, live)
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

local compared = {}

local function compareValue(class, value)
  compared[class] = true
  local members, live = membersOf(class), methodsOf(value, {})
  local function has(name)
    return pcall(function() return value[name] end)
  end
  local isComponent = propertyTables[class] and members.gameObject
  for name in pairs(isComponent and {} or candidates) do
    local found, member = has(name)
    if found and (member ~= nil or type(value) == "userdata") then live[name] = true end
  end
  -- A field may be nil. Asking for one that does not exist is an error, except on a script.
  for name, kind in pairs(members) do
    if kind ~= "method" and has(name) then live[name] = true end
  end
  -- That a Tilemap is made as a script is no part of the API.
  for name in pairs(class == "Tilemap" and membersOf "Script" or {}) do
    if not members[name] then live[name] = nil end
  end
  compareNames(class, live)
end

local function compareComponents()
  local triangle = { { 0, 0 }, { 1, 0 }, { 0, 1 } }
  local required = {
    PolygonCollider2D = { points = triangle },
    EdgeCollider2D = { points = triangle },
    SpriteCollider2D = { image = "asset" },
    PulleyJoint2D = { pulley = { 0, 1 }, connectedPulley = { 1, 1 } },
    Rope2D = { length = 1 },
    ConvexCollider3D = { points = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } },
    MeshCollider3D = { vertices = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } }, triangles = { { 1, 2, 3 } } },
    HeightFieldCollider3D = { heights = { { 0, 0 }, { 0, 0 } } },
    Tilemap = { rows = { "#" } },
  }
  for name in pairs(globals) do
    if classes[name .. ".Options"] and membersOf(name).gameObject then
      local is3D = name:find "3D$" or name == "MeshRenderer"
      local flat = GameObject { position = { 100, 100 }, BoxCollider2D {} }
      local object = Scene.spawn(is3D and GameObject3D { position = { 100, 100, 0 }, BoxCollider3D {} } or flat)
      compareValue(name, object:addComponent(_G[name](required[name] or {})))
      object:destroy()
    end
  end
end

local function compareOptions(g)
  local body = Scene.spawn(GameObject { VerletBody2D { points = { { 50, 0 }, { 51, 0 } } } }):getComponent(VerletBody2D)
  compareKeys("Style", function(style) g:rect(0, 0, 1, 1, style) end)
  compareKeys("QueryFilter", function(filter) Physics2D.overlapPoint({ 0, 0 }, filter) end)
  compareKeys("ParticleOptions", function(options) body:setParticle(1, options) end)
  compareKeys("LinkOptions", function(options) body:addLink(1, 2, options) end)
  compareKeys("Tilemap.Options", Tilemap)
  compareKeys("TilemapEntry", function(entry) return Tilemap { rows = {}, legend = { x = entry } } end)
end

local function compareSpot()
  local path = { id = 1, name = "a", class = "b", x = 0, y = 0, shape = "polyline" }
  path.polyline = { { x = 0, y = 0 }, { x = 1, y = 1 } }
  local tile = { name = "b", x = 0, y = 0, gid = 1 }
  local text = { name = "b", x = 0, y = 0, shape = "text", text = "c" }
  local map = { orientation = "orthogonal", width = 1, height = 1, tilewidth = 1, tileheight = 1 }
  map.tilesets = { { firstgid = 1, tilewidth = 1, tileheight = 1, image = "asset" } }
  map.layers = { { type = "objectgroup", name = "objects", objects = { path, tile, text } } }
  local seen = {}
  local function place(_, spot)
    for key, value in pairs(spot) do
      seen[key] = value
    end
    return GameObject {}
  end
  Scene.spawn(GameObject { Tilemap { map = map, prefabs = { b = place } } })
  compareNames("TilemapSpot", seen)
end

local Judge, Probe = System {}, Component {}

function Probe:onCollisionEnter(hit)
  local is3D = getmetatable(hit.other) == "GameObject3D"
  compareValue(is3D and "Hit3D" or "Hit", hit)
end

local function compare3D()
  local object = Scene.spawn(GameObject3D { Rigidbody3D {}, BoxCollider3D {}, Probe {} })
  Scene.spawn(GameObject3D { position = { 0, -0.5, 0 }, BoxCollider3D {} })
  compareValue("GameObject3D", object)
  compareValue("Physics3D", Physics3D)
  compareNames("CastHit3D", Physics3D.raycast({ 0, 5, 0 }, { 0, -1, 0 }, 10))
  compareNames("Bounds3D", object:getComponent(BoxCollider3D).bounds)
  compareKeys("PredictOptions3D", function(options) Physics3D.predict(object, 0, options) end)
end

function Judge:start()
  local object = Scene.spawn(GameObject { Rigidbody2D {}, BoxCollider2D {}, Probe {} })
  Scene.spawn(GameObject { position = { 0, -0.5 }, BoxCollider2D {} })
  compareValue("GameObject", object)
  compareValue("Script", object:getComponent(Probe))
  compareValue("Timer", self:every(1, print))
  compareNames("CastHit", Physics2D.raycast({ 0, 5 }, { 0, -1 }, 10))
  compareValue("Sound", Audio.play "asset")
  compareNames("Bounds", object:getComponent(BoxCollider2D).bounds)
  compare3D()
  compareComponents()
  compareSpot()
end

function Judge:drawUI(g)
  compareGlobals()
  compareProperties()
  compareNames("Script.Callbacks", callbacks)
  for _, name in ipairs { "Audio", "Input", "Noise", "Files", "Scene", "Time", "Camera", "Window", "Physics2D" } do
    compareValue(name, _G[name])
  end
  compareValue("Camera3D", Camera3D)
  compareValue("vec2", vec2(0, 0))
  compareValue("vec3", vec3(0, 0, 0))
  compareValue("quat", quat.identity)
  compareValue("Graphics", g)
  compareOptions(g)
  for name in pairs(propertyTables) do
    local isFamily = not classes[name .. ".Options"] and membersOf(name).gameObject
    expect(compared[name] or isFamily, "no live %s was compared", name)
  end
  expect(compared.Hit and compared.Hit3D, "nothing collided")
  table.sort(problems)
  print(#problems == 0 and "they agree" or table.concat(problems, "\n"))
end

return Scene { Judge {} }
