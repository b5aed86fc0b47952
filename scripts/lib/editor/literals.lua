-- Values that are written out in the source: reading them, comparing them, and writing them briefly.
local modules = ...
local engine = modules.engine ---@type EditorEngine
local lexer, parser = modules.lexer, modules.parser

local literals = {}

---A number, a boolean, a string, nil, or a table of these. A vector is a list whose metatable names its type.
---@alias Literal any

---@class LiteralStyle
---@field braces boolean? A vector is written `{ 1, 2 }`, which only the engine's own properties accept.
---@field angles boolean? A whole number of degrees is written `math.rad(30)`.
---@field floats boolean? A whole float is written `2.0`, since a script can tell it from `2`.

local AXES = { x = 1, y = 2, z = 3, w = 4 }
local VECTORS = { vec2 = 2, vec3 = 3, quat = 4 }
-- The relative error that arithmetic leaves in a number that was meant to be round.
local NOISE = 1e-9
local ROUNDING_ERROR = 3e-4

---@param kind string
---@param coordinates number[]
---@return Literal
function literals.vector(kind, coordinates) return setmetatable(coordinates, { kind = kind }) end

---@param value Literal
---@return string? kind "vec2", "vec3" or "quat".
function literals.vectorKind(value)
  local metatable = type(value) == "table" and getmetatable(value)
  return metatable and metatable.kind or nil
end

---@param node SyntaxNode
---@return boolean isVector Whether it is a call such as `vec2(a, b)`.
function literals.isVector(node)
  local size = VECTORS[parser.globalCallee(node)]
  return size ~= nil and size == #node.arguments
end

---@param node SyntaxNode
---@return SyntaxNode[]? items Those of a vector's call, or of a table that is a plain list.
function literals.items(node)
  if literals.isVector(node) then return node.arguments end
  if node.kind ~= "table" then return nil end
  local items = {}
  for i, field in ipairs(node.fields) do
    items[AXES[field.key] or field.positional and i or 0] = field.value
  end
  return not items[0] and #items == #node.fields and items or nil
end

---@param node SyntaxNode
---@param key string|number
---@return SyntaxNode?
function literals.member(node, key)
  if literals.isVector(node) then return node.arguments[AXES[key] or key] end
  local field = node.kind == "table" and parser.findField(node, key)
  return field and field.value or nil
end

---@param node SyntaxNode
---@return boolean
local function isNumber(node)
  if node.kind == "unary" and node.text == "-" then return isNumber(node.base) end
  if parser.globalCallee(node) == "math.rad" then return #node.arguments == 1 and isNumber(node.arguments[1]) end
  return node.kind == "constant" and node.text:find "^%.?%d" ~= nil
end

---@param node SyntaxNode
---@return boolean
function literals.isLiteral(node)
  if node.kind == "constant" or isNumber(node) then return true end
  if node.kind ~= "table" and not literals.isVector(node) then return false end
  for _, argument in ipairs(node.arguments or {}) do
    if not isNumber(argument) then return false end
  end
  for _, field in ipairs(node.fields or {}) do
    if not field.key or not literals.isLiteral(field.value) then return false end
  end
  return true
end

---@param node SyntaxNode One for which `literals.isLiteral` holds.
---@return Literal
function literals.read(node)
  if node.kind == "constant" then return assert(load("return " .. node.text:gsub("\\\n ", "\\\n")))() end
  if node.kind == "unary" then return -literals.read(node.base) end
  if isNumber(node) then return math.rad(literals.read(node.arguments[1])) end
  local value, items = {}, literals.items(node)
  for i, item in ipairs(items or {}) do
    value[i] = literals.read(item)
  end
  for _, field in ipairs(not items and node.fields or {}) do
    value[field.key] = literals.read(field.value)
  end
  return node.kind == "call" and literals.vector(node.callee.text, value) or value
end

---@param text string
---@return SyntaxNode
function literals.parse(text) return parser.parse(lexer.normalize("return " .. text)).main.results[1] end

---@param rotation Literal A quat.
---@return Literal angles The list of three that a rotation property also accepts.
function literals.eulerAngles(rotation) return { engine.euler(table.unpack(rotation)) } end

---@param a Literal
---@param b Literal
---@return boolean
function literals.equal(a, b)
  if type(a) == "number" and type(b) == "number" then return math.abs(a - b) <= NOISE * math.max(math.abs(a), 1e-3) end
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not literals.equal(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

---A value that is computed from numbers with four decimals is off by a little. This moves it to a round one nearby.
---@param value Literal
---@param isAngle boolean?
---@return Literal
function literals.withoutRoundingErrors(value, isAngle)
  if type(value) == "number" then
    for _, step in ipairs(isAngle and { math.rad(1), 0.01 } or { 0.01 }) do
      local round = math.floor(value / step + 0.5) * step
      if math.abs(value - round) < ROUNDING_ERROR then return round end
    end
  elseif type(value) == "table" then
    for i, item in ipairs(value) do
      value[i] = literals.withoutRoundingErrors(item, isAngle)
    end
  end
  return value
end

---@param number number
---@param digits integer The most that it may have.
---@return string? text Nil if it needs more.
local function exactly(number, digits)
  for count = 1, digits do
    local rounded = tonumber(("%." .. count .. "g"):format(number))
    if math.abs(rounded - number) <= NOISE * 1e-3 * math.abs(number) then return ("%.15g"):format(rounded) end
  end
end

---A number that was typed or snapped keeps its digits. Any other gets four decimals, or four digits if it is small.
---@param number number
---@param style LiteralStyle
---@return string
local function formatNumber(number, style)
  if math.type(number) == "integer" then return tostring(number) end
  if math.abs(number) < NOISE * 1e-3 then number = 0.0 end
  local degrees = style.angles and not exactly(number, 6) and exactly(math.deg(number), 4)
  if degrees then return ("math.rad(%s)"):format(degrees) end
  local text = exactly(number, 10) or ("%.15g"):format((math.abs(number) < 0.1 and "%.4g" or "%.4f"):format(number))
  return style.floats and not text:find "[.e]" and text .. ".0" or text
end

---@param value table
---@param style LiteralStyle
---@return string[]
local function formatEntries(value, style)
  local entries, keys, inner = {}, {}, { braces = style.braces, angles = style.angles }
  for i, item in ipairs(value) do
    entries[i] = literals.format(item, inner)
  end
  for key in pairs(value) do
    if type(key) == "string" then keys[#keys + 1] = key end
  end
  table.sort(keys, function(a, b) return a > b end) -- so that `min` comes before `max`
  for _, key in ipairs(keys) do
    entries[#entries + 1] = ("%s = %s"):format(literals.formatKey(key), literals.format(value[key], inner))
  end
  return entries
end

---@param value Literal
---@param style LiteralStyle
---@return string
function literals.format(value, style)
  if type(value) == "number" then return formatNumber(value, style) end
  if type(value) == "string" then return engine.quote(value) end
  if type(value) ~= "table" then return tostring(value) end
  local entries, kind = table.concat(formatEntries(value, style), ", "), literals.vectorKind(value)
  if kind and not style.braces then return ("%s(%s)"):format(kind, entries) end
  return entries == "" and "{}" or ("{ %s }"):format(entries)
end

---@param text string
---@return boolean
function literals.isName(text) return text:find "^[%a_][%w_]*$" ~= nil and load("local " .. text) ~= nil end

---@param key string
---@return string
function literals.formatKey(key) return literals.isName(key) and key or ("[%s]"):format(engine.quote(key)) end

return literals
