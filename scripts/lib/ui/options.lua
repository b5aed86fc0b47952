-- Checks the options of widgets, and the values of the theme.
local lib = ...
local engine = lib.engine

local MAX_LENGTH = 1e5

---Checks a value, which `what` names in an error, and returns it in the form that the library uses.
---@alias UiCheck fun(value: any, what: string): any

---Red, green, blue and alpha.
---@alias UiColor number[]

local options = {}

---Where each anchor is in a box, from 0 to 1 and from the top left.
---@type table<string, number[]>
local ANCHORS = {
  topLeft = { 0, 0 },
  top = { 0.5, 0 },
  topRight = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomLeft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomRight = { 1, 1 },
}
options.CENTER = ANCHORS.center

---A length only affects looks, so it is clamped, and a tween may overshoot.
---@type UiCheck
function options.length(value, what) return math.min(math.max(engine.number(value, what), 0), MAX_LENGTH) end

---To `g`, a size of 0 means the default.
---@type UiCheck
function options.textSize(value, what) return math.max(options.length(value, what), 1) end

---@type UiCheck
function options.text(value, what) return type(value) == "number" and tostring(value) or engine.string(value, what) end

---@param choices table<string, any>
---@return UiCheck
local function oneOf(choices)
  return function(value, what) return engine.choose(engine.string(value, what), choices, what, "value") end
end

---@type UiCheck
local function positive(value, what)
  if engine.number(value, what) <= 0 then engine.fail(("%s: expected more than 0, got %s"):format(what, value)) end
  return value
end

---@type table<string, UiCheck>
local CHECKS = {
  align = oneOf { left = 0, center = 0.5, right = 1 },
  anchor = oneOf(ANCHORS),
  color = engine.color,
  disabled = engine.boolean,
  draw = engine.callback,
  focus = engine.boolean,
  focusable = engine.boolean,
  height = options.length,
  id = options.text,
  maxLength = engine.count,
  modal = engine.boolean,
  padding = options.length,
  placeholder = options.text,
  position = engine.vector,
  size = options.textSize,
  spacing = options.length,
  step = positive,
  text = options.text,
  width = options.length,
}

---@param names string separated by spaces
---@return table<string, UiCheck>
local function checksOf(names)
  local checks = {}
  for name in names:gmatch "%a+" do
    checks[name] = CHECKS[name]
  end
  return checks
end

local PLACE = "anchor position "
local CONTROL = PLACE .. "width height color size disabled focus focusable id text "
local GROUP = PLACE .. "width height align padding spacing disabled focusable "

---@type table<string, table<string, UiCheck>>
local KEYS = {
  button = checksOf(CONTROL .. "draw"),
  slider = checksOf(CONTROL .. "step"),
  toggle = checksOf(CONTROL),
  textField = checksOf(CONTROL .. "maxLength placeholder"),
  label = checksOf(PLACE .. "width height color size align"),
  custom = checksOf(PLACE),
  space = {},
  row = checksOf(GROUP),
  column = checksOf(GROUP),
  panel = checksOf(GROUP .. "color modal"),
}

---Returns a new table with the checked value of each key.
---@param given any
---@param checks table<string, UiCheck>
---@param what string
---@return table<string, any>
function options.checkAll(given, checks, what)
  local checked = {}
  for key, value in pairs(given == nil and checked or engine.table(given, what)) do
    checked[key] = engine.choose(key, checks, what, "key")(value, what .. ": " .. key)
  end
  return checked
end

---@param kind string such as "button"
---@param given any
---@return table<string, any>
function options.check(kind, given) return options.checkAll(given, KEYS[kind], "UI." .. kind) end

return options
