-- Checks a file's content against the shape that it should have, so that the readers can rely on its types.
--
-- A schema is the name of a simple kind, the result of `list` or `choice`, or a record. A record has a schema for each
-- key, and lists the keys that are required. Keys that it does not know are left alone, as editors add new ones.
local modules = ...
local plan, place = modules.plan, modules.place

local schema = {}

local ITEM, CHOICES, UPGRADE = {}, {}, {}
local TRUTH = { ["0"] = false, ["1"] = true, ["false"] = false, ["true"] = true }

---@param low number
---@param high number
---@param isWhole? boolean
---@return fun(value: any): boolean
local function within(low, high, isWhole)
  return function(value)
    return type(value) == "number" and value >= low and value <= high and (not isWhole or math.type(value) == "integer")
  end
end

---@param name type
---@return fun(value: any): boolean
local function ofType(name)
  return function(value) return type(value) == name end
end

---@param text string
---@return integer|number?
local function toNumber(text)
  local number = tonumber(text)
  return number and (math.tointeger(number) or number)
end

---@param text string
---@return boolean?
local function toBoolean(text) return TRUTH[text] end

---@class SimpleKind
---@field name string
---@field accepts fun(value: any): any
---@field parse? fun(text: string): any For XML, in which everything is text.

---@type table<string, SimpleKind>
local KINDS = {
  number = { name = "a number", accepts = within(-1e9, 1e9), parse = toNumber },
  float = { name = "a number", accepts = within(-math.huge, math.huge), parse = toNumber },
  whole = { name = "a whole number", accepts = within(-1 << 28, 1 << 28, true), parse = toNumber },
  count = { name = "a whole number from 0", accepts = within(0, (1 << 32) - 1, true), parse = toNumber },
  positive = { name = "a whole number from 1", accepts = within(1, 1 << 28, true), parse = toNumber },
  boolean = { name = "true or false", accepts = ofType "boolean", parse = toBoolean },
  string = { name = "text", accepts = ofType "string" },
  color = {
    name = "a colour, as #RRGGBB or #AARRGGBB",
    accepts = function(value)
      return type(value) == "string"
        and (value == "" or value:find "^#?%x%x%x%x%x%x$" or value:find "^#?%x%x%x%x%x%x%x%x$")
    end,
  },
}

---@param item any
---@return table
function schema.list(item) return { [ITEM] = item } end

---@param ... string
---@return table
function schema.choice(...) return { [CHOICES] = { ... } } end

---@param record table
---@param upgrade fun(node: table) Rewrites what an old version of the editor saved, before it is checked.
---@return table record
function schema.upgrading(record, upgrade)
  record[UPGRADE] = upgrade
  return record
end

---@param path string
---@param expected string
---@param value any
local function refuse(path, expected, value)
  local shown = type(value) == "string" and ("'%s'"):format(value:sub(1, 40):gsub("%c", " ") .. "")
    or type(value) == "table" and (value[1] ~= nil and "a list" or "an object")
    or tostring(value)
  plan.fail("%s must be %s, not %s", path == "" and "the file" or path, expected, shown)
end

---@param kind SimpleKind
---@param value any
---@param path string
---@param isXml? boolean
---@return any
local function checkSimple(kind, value, path, isXml)
  local parsed = value
  if isXml and kind.parse and type(value) == "string" then parsed = kind.parse(value) end
  if not kind.accepts(parsed) then refuse(path, kind.name, value) end
  return parsed
end

---@param node table
---@param record table
---@param path string
---@param file string?
---@param isXml? boolean
local function checkRecord(node, record, path, file, isXml)
  if record[UPGRADE] then record[UPGRADE](node) end
  -- In XML the line says where it is, and the elements are not named as these keys are.
  local prefix = (isXml or path == "") and "" or path .. "."
  for key, value in pairs(node) do
    if node.line then place.enter(file, node) end
    if type(key) == "string" and record[key] then
      node[key] = schema.check(value, record[key], prefix .. key, file, isXml)
    end
  end
  if node.line then place.enter(file, node) end
  for _, key in ipairs(record) do
    if node[key] == nil then plan.fail("%s%s is missing", prefix, key) end
  end
end

---@param value any
---@param expected any A schema.
---@param path string Of the value within its file, for messages.
---@param file string?
---@param isXml? boolean
---@return any value With the text of XML converted.
function schema.check(value, expected, path, file, isXml)
  if KINDS[expected] then return checkSimple(KINDS[expected], value, path, isXml) end
  if expected[CHOICES] then
    for _, choice in ipairs(expected[CHOICES]) do
      if value == choice then return value end
    end
    refuse(path, "one of " .. table.concat(expected[CHOICES], ", "), value)
  elseif expected[ITEM] then
    if type(value) ~= "table" or (next(value) ~= nil and value[1] == nil) then refuse(path, "a list", value) end
    for i, item in ipairs(value) do
      value[i] = schema.check(item, expected[ITEM], ("%s[%d]"):format(path, i - 1), file, isXml)
    end
  else
    if type(value) ~= "table" or value[1] ~= nil then refuse(path, "an object", value) end
    checkRecord(value, expected, path, file, isXml)
  end
  return value
end

return schema
