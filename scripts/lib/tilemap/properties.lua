-- Tiled's custom properties, as the values that scripts get.
local modules = ...
local spots = modules.spots
local place, schema = modules.place, modules.schema

local properties = {}

---The type of a property in a Lua export, which does not say what it was.
properties.EXPORTED = "exported"

local SIMPLE_KINDS =
  { int = "float", float = "float", bool = "boolean", color = "color", file = "string", object = "count" }
local WHEN_EMPTY = { int = 0, float = 0.0, bool = false, file = "" }
local MEMBERS = schema.list { "name", name = "string", type = "string" }
local ITEMS = schema.list { type = "string" }
local MAX_DEPTH = 1000

---Tiled puts alpha first, and Perigee puts it last.
---@param text string?
---@return string? color Nil if it is not set.
function properties.color(text)
  local alpha, channels = (text or ""):match "^#?(%x-)(%x%x%x%x%x%x)$"
  return channels and "#" .. channels .. alpha
end

---For a value whose type is not stored. Tiled writes a colour in lower case, and a reference as a table with only an
---id.
---@param reading MapReading
---@param value any
---@param depth integer
---@return any
local function untyped(reading, value, depth)
  if type(value) == "string" then
    return value:find "^#[%da-f]+$" and #value == 9 and properties.color(value) or value
  end
  if type(value) ~= "table" or depth > MAX_DEPTH then return value end
  if math.type(value.id) == "integer" and next(value, next(value)) == nil then return spots.refer(reading, value.id) end
  local members = {}
  for name, member in pairs(value) do
    members[name] = untyped(reading, member, depth + 1)
  end
  return members
end

---@param reading MapReading
---@param property table
---@param file string?
---@return any
local function valueOf(reading, property, file)
  local kind, value, label = property.type, property.value, ("property '%s'"):format(property.name or "of a list")
  if property.line then place.enter(file, property) end
  if SIMPLE_KINDS[kind] then
    if value == nil or value == "" then return WHEN_EMPTY[kind] end
    value = schema.check(value, SIMPLE_KINDS[kind], label, file, true)
  end
  if kind == "float" then return value + 0.0 end
  if kind == "color" then return properties.color(value) end
  if kind == "file" then return place.resolve(file, value) end
  if kind == "object" then return value ~= 0 and spots.refer(reading, value) or nil end
  if kind == "class" and property.properties then
    return properties.read(reading, schema.check(property.properties, MEMBERS, label, file), file)
  end
  if kind == "class" or kind == properties.EXPORTED then return untyped(reading, value == nil and {} or value, 0) end
  if kind ~= "list" then return value end
  local items = {}
  for i, item in ipairs(schema.check(value or {}, ITEMS, label, file)) do
    items[i] = valueOf(reading, item, file) or false
  end
  return items
end

---@param reading MapReading
---@param list table[]?
---@param file string? That they were saved in, which paths are relative to.
---@return table<string, any>
function properties.read(reading, list, file)
  local values = {}
  for _, property in ipairs(list or {}) do
    values[property.name] = valueOf(reading, property, file)
  end
  return values
end

return properties
