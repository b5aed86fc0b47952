-- The API as bindings/api describes it. The driver serves those files joined, as "definitions".
local definitions = { classes = {}, aliases = {}, functions = {} }

-- Splits at each separator that no bracket encloses.
function definitions.split(text, separator)
  local parts, depth, from = {}, 0, 1
  for at, mark in text:gmatch "()(%p)" do
    depth = depth + (mark:find "[({[<]" and 1 or mark:find "[])}>]" and -1 or 0)
    if depth == 0 and mark == separator then
      parts[#parts + 1], from = text:sub(from, at - 1):match "^%s*(.-)%s*$", at + 1
    end
  end
  if text:find("%S", from) then parts[#parts + 1] = text:sub(from):match "^%s*(.-)%s*$" end
  return parts
end

-- The type that a text begins with, without the description that follows.
local function leadingType(text)
  local masked = text
  for _, brackets in ipairs { "%b()", "%b{}", "%b<>", "%b[]" } do
    masked = masked:gsub(brackets, function(inner) return ("_"):rep(#inner) end)
  end
  return text:sub(1, #masked:match "^%S*")
end

local function slot(name, optional, text)
  local type = leadingType(text)
  return { name = name, type = type:match "^(.-)[?:]?$", optional = optional == "?" or type:find "%?$" ~= nil }
end

-- Reads "a: number, b?: string".
function definitions.slots(text)
  local slots = {}
  for _, part in ipairs(definitions.split(text, ",")) do
    local name, optional, type = part:match "^([%w.]+)(%??): (.*)"
    if name ~= "self" then slots[#slots + 1] = slot(name, optional, type) end
  end
  return slots
end

local classes = definitions.classes
local class, alias
local parameters, overloads, result = {}, {}, nil
for line in assert(Files.read "definitions"):gmatch "[^\n]+" do
  local tag, text = line:gsub("%(partial%) ", ""):match "^%-%-%-([@|]%a*) (.*)"
  local owner, mark, name = line:match "^function (%w-)([.:]?)(%w+)%("
  if tag == "@class" then
    local title, parents = text:match "^([%w.]+):?(.*)"
    class = { name = title, parents = definitions.split(parents, ","), fields = {}, methods = {}, constructors = {} }
    classes[title], classes[#classes + 1] = class, class
  elseif tag == "@field" and text:find "^%w" then
    local field = slot(text:match "^(%w+)(%??) (.*)")
    field.readOnly = text:find "Read%-only" ~= nil
    table.insert(class.fields, field)
  elseif tag == "@alias" then
    alias = text:match "^%w+"
    definitions.aliases[alias] = leadingType(text:sub(#alias + 2))
  elseif tag == "|" then
    definitions.aliases[alias] = (definitions.aliases[alias] .. "|" .. leadingType(text)):gsub("^|", "")
  elseif tag == "@param" then
    parameters[#parameters + 1] = slot(text:match "^([%w.]+)(%??) (.*)")
  elseif tag == "@overload" then
    overloads[#overloads + 1] = definitions.slots(text:match("%b()"):sub(2, -2))
  elseif tag == "@return" then
    result = result or not text:find "^%w+%[%]" and text:match "^%w+" or nil
  elseif line:find "%w = {}$" then
    class.constructors, overloads = overloads, {}
  elseif name then
    table.insert(overloads, parameters)
    local method = { name = name, owner = owner, signatures = overloads, result = result, takesSelf = mark == ":" }
    table.insert(mark == "" and definitions.functions or classes[owner].methods, method)
    parameters, overloads, result = {}, {}, nil
  end
end

local function inherit(heir, ancestor)
  heir.is[ancestor.name] = true
  table.move(ancestor.fields, 1, #ancestor.fields, #heir.allFields + 1, heir.allFields)
  table.move(ancestor.methods, 1, #ancestor.methods, #heir.allMethods + 1, heir.allMethods)
  for _, parent in ipairs(ancestor.parents) do
    if not heir.is[parent] then inherit(heir, classes[parent]) end
  end
end

for _, each in ipairs(classes) do
  each.is, each.allFields, each.allMethods = {}, {}, {}
  inherit(each, each)
end

return definitions
