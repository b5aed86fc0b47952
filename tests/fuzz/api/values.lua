-- Makes values of the types in the definitions: sound ones, or with `values.mood` set, extreme or wrong ones.
local definitions = require "definitions"
local dice = require "dice"
local samples = require "samples"

-- The scene supplies `scripts`, a list of classes, and `meddle(context)`, which makes more calls.
local values = { mood = "sound", scripts = {}, meddle = nil }

local classes, pick, oneIn = definitions.classes, dice.pick, dice.oneIn

local componentClasses = {}
for _, class in ipairs(classes) do
  if class.is.Component and classes[class.name .. ".Options"] then table.insert(componentClasses, class) end
end

-- A few earlier values of each class, which grow stale as the run goes on.
local kept = { any = {} }

function values.keep(class, value)
  if value == nil then return nil end
  kept[class] = kept[class] or {}
  for _, list in ipairs { kept[class], kept.any } do
    list[math.min(#list + 1, dice.roll(12))] = value
  end
  return value
end

local function meddler(context, result)
  return function()
    values.meddle(context)
    return result
  end
end

local function withMetamethods(content)
  local metatable = { __tostring = meddler("metamethod", "text"), __len = meddler("metamethod", dice.roll(4)) }
  for _, name in ipairs { "__index", "__newindex", "__eq", "__lt", "__call", "__concat", "__close", "__pairs" } do
    metatable[name] = meddler("metamethod", oneIn(2) and 1 or nil)
  end
  return setmetatable(content, metatable)
end

local wrongMakers = {
  function() return nil end,
  function() return oneIn(2) end,
  function() return pick(samples.extremeNumbers) end,
  function() return pick(samples.oddStrings) end,
  function() return pick(kept.any) end,
  function() return values.sound(pick(classes).name) end,
  function() return values.sound "T" end,
  function() return values.sound "Description" end,
  function() return values.sound "function" end,
  function() return coroutine.create(values.sound "function") end,
  function() return { values.wrong(), values.wrong(), [pick(samples.oddStrings)] = 1 } end,
  function() return withMetamethods(oneIn(2) and {} or { 1, 2 }) end,
  function()
    local loop = {}
    loop[1], loop.x = loop, loop
    return loop
  end,
}

function values.wrong() return pick(wrongMakers)() end

local function number(usual)
  if values.mood == "sound" or oneIn(2) then return usual end
  return pick(samples.extremeNumbers) * (oneIn(4) and -1 or 1)
end

local function fill(slots, share, into)
  for _, slot in ipairs(slots) do
    if oneIn(share) then into[slot.name] = values.make(slot) end
  end
  return into
end

local function options(name)
  local given = {}
  for key, value in pairs(samples.essentials[name] or {}) do
    given[key] = value
  end
  local fields = classes[name .. ".Options"].allFields
  return fill(fields, #fields // 2 + 1, given)
end

-- Tries until the type accepts its options.
local function describe(name)
  for _ = 1, 4 do
    local accepted, description = pcall(_G[name], options(name))
    if accepted then return description end
  end
  return _G[name](samples.essentials[name] or {})
end

local function is3D(name) return name:find "3D$" ~= nil or name == "MeshRenderer" end

-- Now and then it is one that does not fit the object.
local function componentDescription(in3D)
  local name
  repeat
    name = pick(componentClasses).name
  until is3D(name) == (in3D or false) or oneIn(30)
  return oneIn(5) and pick(values.scripts) {} or describe(name)
end

local function objectOptions(in3D)
  local given = options(in3D and "GameObject3D" or "GameObject")
  given.position = given.position or { dice.between(-3, 3), dice.between(0, 4), in3D and dice.between(-1, 1) or nil }
  given[1] = oneIn(2) and describe(in3D and "Rigidbody3D" or "Rigidbody2D")
  given[2] = oneIn(2)
    and describe(pick(in3D and { "BoxCollider3D", "SphereCollider3D" } or { "BoxCollider2D", "CircleCollider2D" }))
  given[3] = oneIn(2) and componentDescription(in3D)
  given[4] = oneIn(2) and values.scripts[1] {}
  given[5] = oneIn(4) and (in3D and GameObject3D or GameObject)(objectOptions(in3D))
  return given
end

local function liveComponent(name)
  local class
  repeat
    class = pick(componentClasses)
  until class.is[name]
  local found = pick(Scene.getComponents(_G[class.name]))
  if getmetatable(found) == class.name then return found end
  local parts =
    { class.is.Joint2D and Rigidbody2D {} or class.is.Joint3D and Rigidbody3D {} or false, describe(class.name) }
  local description = is3D(class.name) and GameObject3D { position = { 0, 2, 0 }, parts, BoxCollider3D {} }
    or GameObject { position = { 0, 2 }, parts, BoxCollider2D {} }
  return Scene.spawn(description):getComponent(_G[class.name])
end

local makers = {
  number = function()
    return number(oneIn(4) and dice.roll(3) or oneIn(2) and dice.between(0, 1) or dice.between(-2, 6))
  end,
  integer = function() return number(dice.roll(oneIn(3) and 12 or 3)) end,
  boolean = function() return oneIn(2) end,
  string = function(name) return pick(samples.strings[name] or samples.words) end,
  table = function(name)
    if name == "values" then return fill({ pick(samples.tweened) }, 1, {}) end
    return { a = values.sound "any", b = { values.sound "number" } }
  end,
  any = function()
    return values.sound(pick { "number", "integer", "string", "vec2", "vec3", "quat", "boolean", "meddlesome" })
  end,
  T = function() return oneIn(4) and pick(values.scripts) or _G[pick(componentClasses).name] end,
  F = function()
    return function() return meddler("callback argument", GameObject(objectOptions()))() end
  end,
  meddlesome = function() return withMetamethods {} end,
  ["false"] = function() return false end,
  ["nil"] = function() return nil end,
  ["function"] = function() return meddler "callback argument" end,
  vec2 = function()
    local x, y = values.sound "number", values.sound "number"
    return oneIn(2) and { x, y } or oneIn(2) and { x = x, y = y } or vec2(x, y)
  end,
  vec3 = function()
    local x, y, z = values.sound "number", values.sound "number", values.sound "number"
    return oneIn(2) and { x, y, z } or oneIn(2) and { x = x, y = y, z = z } or vec3(x, y, z)
  end,
  quat = function() return oneIn(2) and values.sound "vec3" or quat.euler(values.sound "vec3") end,
  Description = function()
    return oneIn(3) and componentDescription(oneIn(3))
      or oneIn(12) and Ref(values.sound("string", "path"))
      or oneIn(3) and GameObject3D(objectOptions(true))
      or GameObject(objectOptions())
  end,
  Shader = function() return values.keep("Shader", Shader { samples.shader, amount = values.sound "number" }) end,
  Script = function() return values.keep("Script", pick(Scene.getComponents(pick(values.scripts)))) end,
  GameObject = function()
    local object = liveComponent(oneIn(2) and "Collider2D" or "Component").gameObject
    return values.keep("GameObject", oneIn(4) and object.parent or object)
  end,
  GameObject3D = function()
    local object = liveComponent(pick { "Collider3D", "Rigidbody3D", "Joint3D" }).gameObject
    return values.keep("GameObject3D", oneIn(4) and object.parent or object)
  end,
  ["GameObject.Options"] = function() return objectOptions(false) end,
  ["GameObject3D.Options"] = function() return objectOptions(true) end,
  ["Scene.Options"] = function() return fill(classes["Scene.Options"].allFields, 2, { values.sound "Description" }) end,
}

local function ofClass(class)
  local name = class.name
  if kept[name] and (oneIn(6) or not (makers[name] or class.is.Component)) then return pick(kept[name]) end
  if makers[name] then return makers[name]() end
  if class.is.Component then return values.keep(name, liveComponent(name)) end
  if name:find "%.Options$" then return options(name:match "^%w+") end
  return rawget(_G, name) or fill(class.allFields, name:find "^Bounds" and 1 or 3, {})
end

local function list(count, typeAt, name)
  local items = {}
  for index = 1, count do
    items[index] = values.make { type = typeAt(index), name = name }
  end
  return items
end

local choicesOf = {}

-- A value of the type. `name` is that of the parameter or property that it is for.
function values.sound(type, name)
  choicesOf[type] = choicesOf[type] or definitions.split(definitions.aliases[type] or type, "|")
  local choice = pick(choicesOf[type])
  if choice ~= type then return values.sound(choice, name) end
  if classes[type] then return ofClass(classes[type]) end
  if makers[type] then return makers[type](name) end
  if type:find "^%b()$" then return values.sound(type:sub(2, -2), name) end
  if type:find '^"' then return type:sub(2, -2) end
  if type:find "^fun" then return makers[type:find "Description$" and "F" or "function"]() end
  if type:find "%[%]$" then
    return list(dice.roll(5) - 1, function() return type:sub(1, -3) end, name)
  end
  if type:find "^{" then return fill(definitions.slots(type:sub(2, -2)), 2, {}) end
  local parts = definitions.split(assert(type:match "^%[(.*)%]$" or type:match "^table<(.*)>$", type), ",")
  if type:find "^%[" then
    return list(#parts, function(index) return parts[index] end, name)
  end
  return { [values.sound(parts[1], "key")] = values.sound(parts[2]) }
end

-- A value for a parameter or property, as the mood has it.
function values.make(slot)
  if values.mood == "wrong" and oneIn(3) then return values.wrong() end
  if slot.optional and oneIn(3) then return nil end
  return values.sound(slot.type, slot.name)
end

values.isImmutable = { vec2 = true, vec3 = true, quat = true }

-- What a member of the class is used on, or nil while there is none.
function values.receiver(class)
  if values.isImmutable[class.name] then return _G[class.name](values.sound(class.name)) end
  if class.is.Component or class.name:find "^GameObject3?D?$" then return ofClass(class) end
  return rawget(_G, class.name) or pick(kept[class.name] or {})
end

return values
