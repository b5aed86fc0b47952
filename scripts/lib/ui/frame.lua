-- Collects what a tick's drawUI callbacks declare. It is laid out and drawn after the last of them, when the size of
-- everything is known, so nothing is ever drawn in a provisional place.
local lib = ...
local engine, screen = lib.engine, lib.screen

local frame = {}

local begunAt = -1
---@type UiNode[], UiNode[]
local roots, modals = {}, {}
---@type UiNode?, table?
local parent, centerColumn = nil, nil
---@type table<string, integer> how many controls have had each name
local uses = {}

---@param g Graphics
local function finish(g)
  local before, drawnBefore = screen.controls, {}
  for _, node in ipairs(screen.nodes) do
    if node.key then drawnBefore[node.key] = node end
  end
  for _, root in ipairs(table.move(modals, 1, #modals, #roots + 1, roots)) do
    lib.layout.place(root, g.width)
  end
  screen.show(roots)
  lib.pointer.settle(before)
  lib.focus.settle(before)
  for _, node in ipairs(screen.nodes) do
    if node.key then lib.paint.animate(node, drawnBefore[node.key]) end
  end
  for _, node in ipairs(screen.nodes) do
    lib.paint.node(g, node)
  end
end

local function begin()
  begunAt, roots, modals, parent, centerColumn, uses = engine.tick(), {}, {}, nil, nil, {}
  engine.finishWith(finish)
  lib.pointer.update()
  lib.focus.update()
end

---Checks a widget's options, and returns its node, which is not yet in the frame.
---@param kind string
---@param given any
---@return UiNode
---@return Graphics
function frame.prepare(kind, given)
  local g = engine.graphics(kind)
  local node = lib.options.check(kind, given)
  node.kind, node.theme = kind, lib.theme.current()
  if begunAt ~= engine.tick() then begin() end
  node.floats = node.anchor or node.position or node.modal
  node.isInRow = not node.floats and parent ~= nil and parent.kind == "row"
  return node, g
end

---What is anchored to a corner is shown during play, when the keys are the game's.
---@param node UiNode
---@return boolean
local function isInCorner(node) return node.anchor ~= nil and node.anchor[1] ~= 0.5 and node.anchor[2] ~= 0.5 end

---@param node UiNode
local function inherit(node)
  local outer = not node.floats and parent or nil
  node.isOnPanel = outer and (outer.kind == "panel" or outer.isOnPanel)
  node.disabled = node.disabled or parent and parent.disabled
  if node.focusable ~= nil then return end
  node.focusable = outer and outer.focusable or not outer and (node.modal or not isInCorner(node))
end

---@param node UiNode
function frame.add(node)
  inherit(node)
  if not node.floats and not parent and not centerColumn then
    centerColumn = { kind = "column", theme = node.theme, children = {} }
    roots[#roots + 1] = centerColumn
  end
  local siblings = node.modal and modals or node.floats and roots or (parent or centerColumn or {}).children
  siblings[#siblings + 1] = node
end

---Controls of one kind and name are told apart by their order.
---@param node UiNode
function frame.addControl(node)
  local name = node.kind .. " " .. (node.id or node.label)
  uses[name] = (uses[name] or 0) + 1
  node.key = uses[name] .. name
  frame.add(node)
end

-- Closing a group goes back to its parent, even if its body fails.
local GROUP = {
  __close = function(group) parent = group.openedAt == begunAt and group.parent or nil end,
}

---@param group UiNode
---@param body fun()
function frame.addGroup(group, body)
  group.children, group.parent, group.openedAt = {}, parent, begunAt
  frame.add(group)
  local _ <close> = setmetatable(group, GROUP)
  parent = group
  body()
end

return frame
