-- Which control has the keyboard and the gamepad.
local lib = ...
local screen, pointer, navigation = lib.screen, lib.pointer, lib.navigation

local MAX_TRAIL = 16
local DIRECTIONS = { "up", "down", "left", "right" }

---@class UiFocus
---@field key string? of the control that has it
---@field receiver string? of the one that had it when this tick began, and so gets this tick's `actions`
---@field actions table<string, boolean>
---@field isShown boolean false while the player uses the pointer
local focus = { actions = {}, isShown = true }

---@type string[] the controls that led to the menu on screen, so that going back restores the focus
local trail = {}
local isDismissed = false -- The player has left a text field, and no other control takes the focus unasked.

---@return UiNode[]
local function candidates()
  local nodes = {}
  for _, node in ipairs(screen.controls) do
    if node.focusable then nodes[#nodes + 1] = node end
  end
  return nodes
end

---@return UiNode?
local function default()
  local nodes = candidates()
  for _, node in ipairs(nodes) do
    if node.focus then return node end
  end
  return nodes[1]
end

---@return UiNode?
function focus.node() return screen.isRecent() and screen.byKey[focus.key] or nil end

---@return boolean
function focus.isTyping()
  local node = focus.node()
  return node ~= nil and node.kind == "textField"
end

---@param from UiNode?
---@return UiNode? nil if no key asks for a move
local function destination(from)
  if focus.actions.tab then
    return from and navigation.inOrder(from, candidates(), Input.held("lshift", "rshift") and -1 or 1) or default()
  end
  local keepsSideways = from and (from.kind == "slider" or from.kind == "textField")
  for index = 1, keepsSideways and 2 or #DIRECTIONS do
    if focus.actions[DIRECTIONS[index]] then
      return from and navigation.toward(from, candidates(), DIRECTIONS[index]) or default()
    end
  end
end

local function dismiss()
  focus.key, isDismissed = nil, true
end

local function followPointer()
  if pointer.moved or pointer.pressed then focus.isShown = false end
  if not pointer.pressed then return end
  local node = screen.byKey[pointer.grabbed]
  if node and (node.focusable or node.kind == "textField") then
    focus.key = node.key
  elseif focus.isTyping() then
    dismiss()
  end
end

local function followKeys()
  local from = focus.node()
  local to = destination(from)
  if to or focus.actions.accept or focus.actions.left or focus.actions.right then focus.isShown = true end
  if to and to ~= from then
    focus.key = to.key
    lib.theme.play(to.theme.focusSound)
  elseif focus.isTyping() and Input.pressed "escape" then
    dismiss()
  end
end

---Call it once in a tick, before any control is declared.
function focus.update()
  if not screen.isRecent() then
    screen.show {}
    lib.actions.startAfresh()
    focus.key, trail, isDismissed = nil, {}, false
  end
  focus.receiver, focus.actions = focus.key, lib.actions.read(focus.isTyping())
  followPointer()
  followKeys()
end

---@return UiNode?
local function retrace()
  for index = #trail, 1, -1 do
    local node = screen.byKey[trail[index]]
    if node then
      trail = table.move(trail, 1, index - 1, 1, {})
      return node
    end
  end
  if #trail == MAX_TRAIL then table.remove(trail, 1) end
  trail[#trail + 1] = focus.key
end

---Finds the focus a new place if its control is not in the frame that has just been laid out.
---@param before UiNode[] the controls of the frame before
function focus.settle(before)
  if screen.byKey[focus.key] then
    isDismissed = false
  elseif not default() then
    focus.key, trail, isDismissed = nil, {}, false
  elseif focus.key then
    local node = #before > 1 and screen.relabelled(focus.key, before) or retrace() or default()
    focus.key = node and node.key
  elseif not isDismissed or #before ~= #screen.controls then
    focus.key = default().key
  end
  if focus.isTyping() then lib.engine.wantText() end
end

return focus
