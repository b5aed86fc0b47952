-- What the mouse, or the finger that acts as it, does to the controls in this tick.
local lib = ...
local screen = lib.screen

---@class UiPointer
---@field position vec2
---@field isOurs boolean whether the game should ignore it
---@field moved boolean
---@field pressed boolean
---@field hovered string? the key of a control, as are the others
---@field grabbed string? where the press began, until the tick after its release
---@field clicked string?
---@field grabbedAt vec2
local pointer = { position = Input.pointer, grabbedAt = Input.pointer, isOurs = false, moved = false, pressed = false }

local updatedAt = -1
local isDown = false
local pressIsOurs = false -- The latest press began on a control or a panel.
local isFinger = false -- A finger that has lifted leaves the pointer behind, but does not hover.

---After ticks that were not watched, a button that is already down is the game's.
local function startAfresh()
  isDown = Input.held "mouse1" or Input.released "mouse1"
  isDown = isDown and not Input.pressed "mouse1"
  pressIsOurs, pointer.position = false, Input.pointer
end

---@param under string?
local function release(under)
  if pressIsOurs and pointer.grabbed == under then pointer.clicked = under end
  isDown = false
end

---Only the first call in a tick does anything.
function pointer.update()
  local tick = lib.engine.tick()
  if tick == updatedAt then return end
  if tick ~= updatedAt + 1 then startAfresh() end
  updatedAt = tick

  local position = Input.pointer
  pointer.moved, pointer.position, pointer.pressed = position ~= pointer.position, position, Input.pressed "mouse1"
  isFinger = #Input.touches > 0 or isFinger and not pointer.moved and not pointer.pressed
  local node = screen.isRecent() and screen.nodeAt(position) or nil
  local under = node and screen.byKey[node.key] and node.key
  local wasDown, released = isDown, Input.released "mouse1"
  pointer.clicked = nil
  if not (wasDown and pressIsOurs) then pointer.grabbed = nil end
  if wasDown and released then release(under) end
  if pointer.pressed then
    isDown, pressIsOurs, pointer.grabbed, pointer.grabbedAt = true, node ~= nil, under, position
    if released and not wasDown then release(under) end
  end

  local isPressing = wasDown or pointer.pressed
  pointer.isOurs = isPressing and pressIsOurs or not isPressing and node ~= nil
  local hovers = isPressing and pointer.grabbed == under or not isPressing and not isFinger
  pointer.hovered = hovers and under or nil
end

---Keeps a slider in hand whose label shows its value.
---@param before UiNode[] the controls of the frame before
function pointer.settle(before)
  local successor = pointer.grabbed and screen.relabelled(pointer.grabbed, before)
  if successor and successor.kind == "slider" then pointer.grabbed = successor.key end
end

---@param node UiNode of the latest frame
---@param point vec2 on the screen
---@return number how far the point is along the node's track, in the node's own units
function pointer.alongTrack(node, point) return (point.x - node.box.left) / node.scale - lib.layout.track(node) end

return pointer
