-- Turns the values of a console line into text. It keeps its own copies of the library's functions, since a line such
-- as `next = 5` replaces a global.

---Gives a title if the value is an object, component or script, and a table of what it holds if it holds anything.
---@type fun(value: any): string?, table?
local examine = ...

local getmetatable, next, rawget, select, tostring, type = getmetatable, next, rawget, select, tostring, type
local concat, sort = table.concat, table.sort
local byte, find, format, gsub = string.byte, string.find, string.format, string.gsub
local min, mathType, utf8Length = math.min, math.type, utf8.len

local DEPTH_MAX = 4
local ENTRIES_MAX = 100 -- of one table
local TOTAL_ENTRIES_MAX = 1000 -- of one value, past which no more tables are opened
local LINE_WIDTH = 100

---@class ShowState
---@field open table<table, boolean> the tables that enclose the current value
---@field entries integer shown so far

---@type fun(value: any, depth: integer, state: ShowState): string
local show

---@param a any
---@param b any
---@return boolean
local function keyPrecedes(a, b)
  if type(a) ~= type(b) then
    return type(a) < type(b)
  elseif type(a) == "number" or type(a) == "string" then
    return a < b
  end
  return tostring(a) < tostring(b)
end

---@param contents table
---@return any[] keys the list's, then the others in order
---@return integer length of the list
local function orderedKeys(contents)
  local keys, others = {}, {}
  while rawget(contents, #keys + 1) ~= nil do
    keys[#keys + 1] = #keys + 1
  end
  local length = #keys
  for key in next, contents do
    if mathType(key) ~= "integer" or key < 1 or key > length then others[#others + 1] = key end
  end
  sort(others, keyPrecedes)
  for i = 1, #others do
    keys[length + i] = others[i]
  end
  return keys, length
end

---@param key any
---@param state ShowState
---@return string
local function showKey(key, state)
  if type(key) == "string" and find(key, "^[%a_][%w_]*$") then return key end
  return "[" .. show(key, DEPTH_MAX, state) .. "]"
end

---@param entries string[]
---@return string
local function enclose(entries)
  local line = concat(entries, ", ")
  if #entries == 0 then
    return "{}"
  elseif #line <= LINE_WIDTH and not find(line, "\n") then
    return "{ " .. line .. " }"
  end
  return "{\n  " .. gsub(concat(entries, ",\n"), "\n", "\n  ") .. ",\n}"
end

---@param contents table
---@param depth integer
---@param state ShowState
---@return string
local function showContents(contents, depth, state)
  if state.open[contents] then
    return "<cycle>"
  elseif depth >= DEPTH_MAX or state.entries >= TOTAL_ENTRIES_MAX then
    return next(contents) == nil and "{}" or "{...}"
  end
  local keys, length = orderedKeys(contents)
  local entries = {}
  state.open[contents] = true
  for i = 1, min(#keys, ENTRIES_MAX) do
    local text = show(rawget(contents, keys[i]), depth + 1, state)
    entries[i] = i <= length and text or showKey(keys[i], state) .. " = " .. text
    state.entries = state.entries + 1
  end
  state.open[contents] = nil
  if #keys > ENTRIES_MAX then entries[#entries + 1] = format("... %d more", #keys - ENTRIES_MAX) end
  return enclose(entries)
end

---The engine's own tables, such as classes, hide their metatables and name themselves.
---@param value table
---@return boolean
local function namesItself(value)
  local metatable = getmetatable(value)
  return metatable ~= nil
    and (type(metatable) ~= "table" or rawget(metatable, "__tostring") ~= nil)
    and not find(tostring(value), ": 0x%x+$")
end

---@param letter string
---@return string
local function escapeByte(letter) return format("\\x%02x", byte(letter)) end

---A string on its own is shown bare, unless that would hide something.
---@param text string
---@param depth integer
---@return string
local function showString(text, depth)
  local isUtf8 = utf8Length(text) ~= nil
  if depth == 0 and isUtf8 and find(text, "^[^\0]+$") then return text end
  local quoted = gsub(format("%q", text), "\\\n", "\\n")
  return isUtf8 and quoted or (gsub(quoted, "[\128-\255]", escapeByte))
end

function show(value, depth, state)
  local title, contents = examine(value)
  if title then
    return depth == 0 and contents and title .. " " .. showContents(contents, depth, state) or title
  elseif type(value) == "string" then
    return showString(value, depth)
  elseif contents and not namesItself(value) then
    return showContents(contents, depth, state)
  end
  return tostring(value)
end

---@param ... any
---@return string
return function(...)
  local texts = { ... }
  for i = 1, select("#", ...) do
    texts[i] = show(texts[i], 0, { open = {}, entries = 0 })
  end
  return concat(texts, "\t")
end
