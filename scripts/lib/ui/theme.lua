-- `UI.theme`. Each node keeps the checked values that were current when it was declared, so these are never edited.
local lib = ...
local engine, options = lib.engine, lib.options

local WHAT = "UI.theme"

---@class UiTheme
---@field font string?
---@field size number
---@field radius number
---@field spacing number
---@field padding number
---@field margin number
---@field text UiColor
---@field accent UiColor
---@field control UiColor
---@field panel UiColor
---@field shadow UiColor
---@field clickSound string?
---@field focusSound string?

---@type table<string, any>
local DEFAULTS = {
  size = 24,
  radius = 14,
  spacing = 14,
  padding = 32,
  margin = 24,
  text = "#f4f6fc",
  accent = "#ffb84d",
  control = "#3b4566",
  panel = "#1e2438",
  shadow = "#05071080",
}

---@type table<string, UiCheck>
local CHECKS = {
  font = engine.font,
  size = options.textSize,
  radius = options.length,
  spacing = options.length,
  padding = options.length,
  margin = options.length,
  text = engine.color,
  accent = engine.color,
  control = engine.color,
  panel = engine.color,
  shadow = engine.color,
  clickSound = engine.sound,
  focusSound = engine.sound,
}

local checkedDefaults = options.checkAll(DEFAULTS, CHECKS, WHAT)

---@param given any
---@return UiTheme
local function overDefaults(given)
  return setmetatable(options.checkAll(given, CHECKS, WHAT), { __index = checkedDefaults })
end

---@param source table
---@return table
local function copy(source)
  local result = {}
  for key, value in pairs(source) do
    result[key] = value
  end
  return result
end

local values = copy(DEFAULTS)
local checked = overDefaults(values)

local theme = {}

theme.proxy = setmetatable({}, {
  __index = function(_, key)
    engine.choose(key, CHECKS, WHAT, "key")
    return values[key]
  end,
  __newindex = function(_, key, value)
    engine.choose(key, CHECKS, WHAT, "key")
    local changed = copy(values)
    changed[key] = value == nil and DEFAULTS[key] or value
    checked = overDefaults(changed)
    values = changed
  end,
  __pairs = function() return pairs(copy(values)) end,
  __metatable = WHAT,
})

---@type any, integer, UiTheme
local ownTable, ownTick, ownChecked = nil, 0, checked

---A script may assign a table of its own to `UI.theme`. Its edits cannot be watched, so it is checked in each tick.
---@return UiTheme
function theme.current()
  local own = rawget(lib.global, "theme")
  if own == nil or own == theme.proxy then return checked end
  if own ~= ownTable or ownTick ~= engine.tick() then
    ownTable, ownTick, ownChecked = own, engine.tick(), overDefaults(own)
  end
  return ownChecked
end

---@param path string?
function theme.play(path)
  if path then Audio.play(path) end
end

return theme
