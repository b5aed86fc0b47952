-- Every use of the API, as a list of things to try, with a tally of how each has fared.
local definitions = require "definitions"
local dice = require "dice"
local values = require "values"

local calls = {}
local uses, drawingUses, tally = {}, {}, {}

-- `needs` is "accepted" for what must succeed at some time, and "tried" for what may always be refused.
function calls.count(name, needs)
  tally[#tally + 1] = { name = name, needs = needs, tried = 0, accepted = 0 }
  return tally[#tally]
end

-- `prepare` returns a function and its arguments, or nothing if it has no receiver yet.
local function add(name, needs, prepare, result)
  local use = calls.count(name, needs)
  use.prepare, use.result = prepare, result
  table.insert(uses, use)
  if name:find "^Graphics" then table.insert(drawingUses, use) end
end

local function arguments(signatures)
  local given, slots = {}, dice.pick(signatures)
  for index, slot in ipairs(slots) do
    given[index] = values.make(slot)
  end
  return table.unpack(given, 1, #slots + (values.mood == "wrong" and dice.roll(3) - 2 or 0))
end

local function read(receiver, key) return receiver[key] end
local function write(receiver, key, value) receiver[key] = value end

local function addMembers(class)
  local function addMember(name, needs, prepare, result)
    add(class.name .. name, needs, function()
      local receiver = values.receiver(class)
      if receiver then return prepare(receiver) end
    end, result)
  end
  for _, field in ipairs(class.allFields) do
    addMember("." .. field.name, "accepted", function(receiver) return read, receiver, field.name end, field.type)
    addMember(
      "." .. field.name .. " =",
      rawget(_G, class.name) and not values.isImmutable[class.name] and not field.readOnly and "accepted" or "tried",
      function(receiver) return write, receiver, field.name, values.make(field) end
    )
  end
  for _, method in ipairs(class.allMethods) do
    addMember(":" .. method.name, method.owner == class.name and "accepted" or "tried", function(receiver)
      local call = receiver[method.name]
      if not method.takesSelf then return call, arguments(method.signatures) end
      if values.mood == "wrong" and dice.oneIn(3) then receiver = values.wrong() end
      return call, receiver, arguments(method.signatures)
    end, method.result)
  end
  addMember(
    "[anything]",
    "tried",
    function(receiver) return dice.pick { read, write, tostring, pairs }, receiver, values.wrong(), values.wrong() end
  )
end

local function addFunction(name, call, needs, signatures)
  add(name .. "()", needs, function() return call, arguments(signatures) end)
end

local isResult = {}
for _, class in ipairs(definitions.classes) do
  for _, method in ipairs(class.methods) do
    isResult[method.result or ""] = true
  end
end

-- `test` and its class exist only under `perigee test`.
for _, class in ipairs(definitions.classes) do
  local global = rawget(_G, class.name)
  if class.name ~= "Test" and (global or #class.methods > 0 or isResult[class.name]) then addMembers(class) end
  if global and #class.constructors > 0 then addFunction(class.name, global, "accepted", class.constructors) end
end
local isDefined = {}
for _, global in ipairs(definitions.functions) do
  isDefined[global.name] = true
  if global.name ~= "test" then addFunction(global.name, _G[global.name], "tried", global.signatures) end
end

-- The standard library has no definitions here, so it is found in the live globals and given anything.
local any = { type = "any" }
local function addLibrary(prefix, library)
  local names = {}
  for name in pairs(library) do
    if not isDefined[name] and not definitions.classes[name] and name ~= "_G" then names[#names + 1] = name end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local member = library[name]
    if type(member) == "table" and prefix == "" then addLibrary(name .. ".", member) end
    if type(member) == "function" then
      addFunction(prefix .. name, member, "tried", { { any }, { any, any }, { any, any, any, any } })
    end
  end
end
addLibrary("", _G)

for _, operator in ipairs { "a + b", "a - b", "a * b", "a / b", "-a", "a .. b", "a == b" } do
  local vector = { type = "vec2" }
  local solid, rotation = { type = "vec3" }, { type = "quat" }
  local signatures = { { vector, vector }, { vector, any }, { any, vector }, { solid, solid }, { rotation, any } }
  addFunction(operator, load("local a, b = ... return " .. operator), "accepted", signatures)
end

local function trace(use, ...)
  local words = { Time.tick, use.name }
  for index = 2, select("#", ...) do
    words[#words + 1] = require "describe"((select(index, ...)))
  end
  Files.append("trace", table.concat(words, " ") .. "\n")
end

local function attempt(use, prepared, call, ...)
  if not prepared or not call then return end
  if Scene.params.trace then trace(use, call, ...) end
  use.tried = use.tried + 1
  local accepted, result = pcall(call, ...)
  if not accepted then return end
  use.accepted = use.accepted + 1
  if use.result and not values.isImmutable[use.result] and definitions.classes[use.result] then
    if type(result) == "table" and getmetatable(result) == nil then result = result[1] or result.other and result end
    values.keep(use.result, result or nil)
  end
end

-- Some seeds stay gentle, so that their scenes live long enough to come to rest.
local moods = dice.pick {
  { "sound", "sound", "wrong" },
  { "sound", "sound", "extreme", "wrong" },
  { "sound", "extreme" },
}

-- Tries one use, favouring those that are yet to be reached.
function calls.tryOne(drawing)
  local use
  for _ = 1, dice.oneIn(2) and 1 or 30 do
    use = dice.pick(drawing and drawingUses or uses)
    if use[use.needs] == 0 then break end
  end
  values.mood = dice.pick(moods)
  attempt(use, pcall(use.prepare))
  values.mood = "sound"
end

-- A line for each count, in the same order for every seed.
function calls.report()
  local lines = {}
  for index, count in ipairs(tally) do
    lines[index] = count.tried .. " " .. count[count.needs] .. " " .. count.name .. "\n"
  end
  Files.write("tally", table.concat(lines))
end

return calls
