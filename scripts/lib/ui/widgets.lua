-- The functions and properties of `UI`, as bindings/api/ui.lua describes them.
local lib = ...
local engine, options, frame = lib.engine, lib.options, lib.frame
local screen, pointer, focus = lib.screen, lib.pointer, lib.focus

-- In multiples of the size of the text.
local CONTROL_HEIGHT, BUTTON_WIDTH, LABELLED_WIDTH = 2.25, 12, 19
local SWITCH_ROOM, TRACK_ROOM = 3, 9
local KEY_STEPS = 20 -- How many presses cross a slider that has no step.

local functions = {}

---@param kind string
---@param label any
---@param given any
---@return UiNode
---@return Graphics
local function prepareControl(kind, label, given)
  label = options.text(label, "UI." .. kind .. "'s label")
  local node, g = frame.prepare(kind, given)
  node.label, node.text, node.size = label, node.text or label, node.size or node.theme.size
  local width, height = g:measure(node.text, { size = node.size, font = node.theme.font })
  node.textWidth, node.stretches = width, not node.width
  node.h = node.height or math.max(node.size * CONTROL_HEIGHT, height + node.size / 2)
  return node, g
end

---@param node UiNode
---@param room number for what is beside the text, in multiples of its size
---@param usual number the least width in a column, likewise
local function addControl(node, room, usual)
  local least = (node.isInRow or node.floats) and node.h or usual * node.size
  node.w = node.width or math.max(node.textWidth + room * node.size + 2 * lib.layout.inset(node), least)
  frame.addControl(node)
end

---@param node UiNode
---@return boolean
local function isActivated(node)
  local isChosen = pointer.clicked == node.key or focus.receiver == node.key and focus.actions.accept
  node.activated = isChosen and not node.disabled
  if node.activated then lib.theme.play(node.theme.clickSound) end
  return node.activated
end

---@param label any
---@param given any
---@return boolean
function functions.button(label, given)
  local node = prepareControl("button", label, given)
  addControl(node, 0, BUTTON_WIDTH)
  return isActivated(node)
end

---@param label any
---@param value any
---@param given any
---@return boolean value, boolean changed
function functions.toggle(label, value, given)
  value = value ~= nil and engine.boolean(value, "UI.toggle's value")
  local node = prepareControl("toggle", label, given)
  addControl(node, SWITCH_ROOM, BUTTON_WIDTH)
  node.value = value ~= isActivated(node)
  return node.value, node.activated
end

---Rounds to the slider's step, or else to a short decimal, since the value is likely to be shown or saved.
---@param node UiNode
---@param value number
---@return number
local function snap(node, value)
  local low, high, step = node.low, node.high, node.step
  if value <= low or value >= high then return value <= low and low or high end
  if step then value = low + math.floor((value - low) / step + 0.5) * step end
  if math.type(value) == "float" then
    local decimals = 3 - math.floor(math.log(step and step / 1000 or high - low, 10))
    value = tonumber(("%." .. math.floor(math.min(math.max(decimals, 0), 99)) .. "f"):format(value)) or value
    if not step then value = value + 0.0 end
  end
  return math.min(math.max(value, low), high)
end

---@param node UiNode
---@param value number
---@return number
local function slide(node, value)
  local shown, range = screen.byKey[node.key], node.high + 0.0 - node.low
  if shown and pointer.grabbed == node.key and pointer.alongTrack(shown, pointer.grabbedAt) > -node.size then
    local _, width = lib.layout.track(shown)
    return snap(node, node.low + range * pointer.alongTrack(shown, pointer.position) / width)
  end
  local direction = (focus.actions.right and 1 or 0) - (focus.actions.left and 1 or 0)
  if focus.receiver ~= node.key or direction == 0 then return value end
  local moved = snap(node, value + direction * (node.step or range / KEY_STEPS))
  if moved ~= value then lib.theme.play(node.theme.focusSound) end
  return moved
end

---@param label any
---@param value any
---@param low any
---@param high any
---@param given any
---@return number value, boolean changed
function functions.slider(label, value, low, high, given)
  engine.number(value, "UI.slider's value")
  low, high = engine.number(low or 0, "UI.slider's min"), engine.number(high or 1, "UI.slider's max")
  local range = engine.number(high + 0.0 - low, "UI.slider's range")
  if range < 0 then engine.fail(("UI.slider: min is %s, which is more than max, %s"):format(low, high)) end
  local node = prepareControl("slider", label, given)
  node.low, node.high = low, high
  addControl(node, TRACK_ROOM, LABELLED_WIDTH)
  node.value = node.disabled and value or slide(node, value)
  node.share = range > 0 and math.min(math.max((node.value + 0.0 - low) / range, 0), 1) or 0
  return node.value, node.value ~= value
end

---@param label any
---@param text any
---@param given any
---@return string text, boolean submitted
function functions.textField(label, text, given)
  text = text == nil and "" or engine.string(text, "UI.textField's text")
  local node, g = prepareControl("textField", label, given)
  addControl(node, TRACK_ROOM, LABELLED_WIDTH)
  node.value = text
  if node.disabled then return text, false end
  node.value = lib.editing.apply(g, node, text)
  return node.value, focus.receiver == node.key and focus.actions.submit
end

---@param text any
---@param given any
function functions.label(text, given)
  text = options.text(text, "UI.label")
  local node, g = frame.prepare("label", given)
  node.label, node.text, node.size = text, text, node.size or node.theme.size
  node.wrap = node.width and math.max(node.width, 1)
  local width, height = g:measure(text, { size = node.size, font = node.theme.font, wrap = node.wrap })
  node.w, node.h = node.width or width, node.height or height
  frame.add(node)
end

---@param width any
---@param height any
---@param draw any
---@param given any
function functions.custom(width, height, draw, given)
  width, height = options.length(width, "UI.custom's width"), options.length(height, "UI.custom's height")
  engine.callback(draw, "UI.custom")
  local node = frame.prepare("custom", given)
  node.w, node.h, node.draw = width, height, draw
  frame.add(node)
end

---@param length any
function functions.space(length)
  length = length ~= nil and options.length(length, "UI.space")
  local node = frame.prepare "space"
  node.stretches = node.isInRow and not length
  node.w, node.h = node.isInRow and length or 0, node.isInRow and 0 or length or 0
  frame.add(node)
end

for _, kind in ipairs { "panel", "row", "column" } do
  functions[kind] = function(given, body)
    if body == nil and type(given) ~= "table" then
      given, body = nil, given
    end
    engine.callback(body, "UI." .. kind)
    frame.addGroup(frame.prepare(kind, given), body)
  end
end

---@type table<string, fun(): any>
local properties = { isTyping = focus.isTyping }

function properties.theme() return lib.theme.proxy end

function properties.hasKeys() return focus.node() ~= nil end

function properties.hasPointer()
  pointer.update()
  return pointer.isOurs
end

---@param name any
---@return any
return function(name) return functions[name] or properties[name] and properties[name]() end
