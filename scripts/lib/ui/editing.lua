-- Edits the text of the field that has the focus. Positions count the bytes before them.
local lib = ...
local focus, pointer = lib.focus, lib.pointer

local DEFAULT_MAX_LENGTH = 256

local editing = {
  caret = 0,
  ---Seconds since the caret last moved, for its blinking.
  restedFor = 0,
}

---@type string?, integer
local owner, editedAt = nil, -1

---Returns every position between two characters, and both ends. The text need not be valid UTF-8.
---@param text string
---@return integer[]
local function boundaries(text)
  local positions = { 0 }
  for start in text:gmatch "()[^\x80-\xbf]" do
    if start > 1 then positions[#positions + 1] = start - 1 end
  end
  if #text > 0 then positions[#positions + 1] = #text end
  return positions
end

---@param text string
---@param position integer
---@param step integer characters
---@return integer
local function stepFrom(text, position, step)
  local positions, index = boundaries(text), 1
  while index < #positions and positions[index] < position do
    index = index + 1
  end
  return positions[math.min(math.max(index + step, 1), #positions)]
end

---@param g Graphics
---@param node UiNode
---@param text string
---@param position integer
---@return number
function editing.widthUpTo(g, node, text, position)
  return (g:measure(text:sub(1, position), { size = node.size, font = node.theme.font }))
end

---@param g Graphics
---@param shown UiNode the field as the player saw it
---@return integer the position nearest to the pointer
local function positionUnderPointer(g, shown)
  local x = pointer.alongTrack(shown, pointer.position) - (shown.textStart or 0)
  local text = shown.value
  local positions = boundaries(text)
  local low, high = 1, #positions
  while low < high do
    local middle = (low + high) // 2
    local left = editing.widthUpTo(g, shown, text, positions[middle])
    local right = editing.widthUpTo(g, shown, text, positions[middle + 1])
    if x < (left + right) / 2 then
      high = middle
    else
      low = middle + 1
    end
  end
  return positions[low]
end

---@param text string
---@param caret integer
---@param maxLength integer characters
---@return string, integer
local function insertTyped(text, caret, maxLength)
  local room = math.max(maxLength - (#boundaries(text) - 1), 0)
  local typed = Input.text:sub(1, stepFrom(Input.text, 0, room))
  return text:sub(1, caret) .. typed .. text:sub(caret + 1), caret + #typed
end

---@param text string
---@param caret integer
---@return string, integer
local function applyKeys(text, caret)
  local actions = focus.actions
  if actions.backspace then
    local from = Input.held("lctrl", "rctrl", "lgui", "rgui") and 0 or stepFrom(text, caret, -1)
    text, caret = text:sub(1, from) .. text:sub(caret + 1), from
  end
  if actions.delete then text = text:sub(1, caret) .. text:sub(stepFrom(text, caret, 1) + 1) end
  if actions.left then caret = stepFrom(text, caret, -1) end
  if actions.right then caret = stepFrom(text, caret, 1) end
  if Input.pressed "home" then caret = 0 end
  if Input.pressed "end" then caret = #text end
  return text, caret
end

---Returns the text after this tick's typing. The engine hands over typed text before the keys that followed it.
---@param g Graphics
---@param node UiNode a field
---@param text string
---@return string
function editing.apply(g, node, text)
  local receives, hasFocus = focus.receiver == node.key, focus.key == node.key
  if not receives and not hasFocus then return text end
  local tick = lib.engine.tick()
  local continues = owner == node.key and editedAt >= tick - 1
  local before = continues and stepFrom(text, editing.caret, 0) or #text
  local edited, caret = text, before
  if receives then
    edited, caret = applyKeys(insertTyped(text, caret, node.maxLength or DEFAULT_MAX_LENGTH))
  end
  if not hasFocus then return edited end
  local shown = lib.screen.byKey[node.key]
  if shown and pointer.grabbed == node.key and pointer.alongTrack(shown, pointer.grabbedAt) >= 0 then
    caret = stepFrom(edited, positionUnderPointer(g, shown), 0)
  end
  local rests = continues and caret == before and edited == text
  editing.restedFor = rests and editing.restedFor + lib.engine.tickSeconds() or 0
  editing.caret, owner, editedAt = caret, node.key, tick
  return edited
end

---@param node UiNode the field that has the focus
---@return integer
function editing.caretOf(node)
  return owner == node.key and editedAt == lib.engine.tick() and editing.caret or #node.value
end

return editing
