-- What the latest frame put on the screen. Input is tested against this, since it is what the player saw. So a press
-- that opens a menu cannot reach that menu's controls.
local lib = ...

local screen = {
  tick = -1,
  ---@type UiNode[] from back to front
  nodes = {},
  ---@type UiNode[] those of them that can be worked
  controls = {},
  ---@type table<string, UiNode> the controls, by key
  byKey = {},
  ---The index of the first node that is not behind a modal panel, if there is one.
  ---@type integer?
  modalFrom = nil,
}

---@param node UiNode
local function list(node)
  screen.nodes[#screen.nodes + 1] = node
  for index = 1, node.children and #node.children or 0 do
    list(node.children[index])
  end
end

---@param roots UiNode[] laid out, from back to front
function screen.show(roots)
  screen.tick, screen.nodes, screen.controls, screen.byKey, screen.modalFrom = lib.engine.tick(), {}, {}, {}, nil
  for _, root in ipairs(roots) do
    if root.modal then screen.modalFrom = #screen.nodes + 1 end
    list(root)
  end
  for index = screen.modalFrom or 1, #screen.nodes do
    local node = screen.nodes[index]
    if node.key and not node.disabled then
      screen.controls[#screen.controls + 1], screen.byKey[node.key] = node, node
    end
  end
end

---Whether the latest frame is from this tick or the one before.
---@return boolean
function screen.isRecent() return screen.tick >= lib.engine.tick() - 1 end

---Returns the control or panel that is in front at a point. A modal panel is at every point.
---@param point vec2
---@return UiNode?
function screen.nodeAt(point)
  for index = #screen.nodes, screen.modalFrom or 1, -1 do
    local node = screen.nodes[index]
    local box = node.box
    local inside = point.x >= box.left and point.x < box.right and point.y >= box.top and point.y < box.bottom
    if inside and (node.key or node.kind == "panel") then return node end
  end
  return screen.modalFrom and screen.nodes[screen.modalFrom]
end

---Returns the successor of a control whose label has changed, which is the case if no other control's has.
---@param key string?
---@param before UiNode[] the controls of the frame before
---@return UiNode?
function screen.relabelled(key, before)
  if #before ~= #screen.controls then return nil end
  local successor
  for index, node in ipairs(screen.controls) do
    if before[index].key == key and before[index].kind == node.kind then
      successor = node
    elseif before[index].key ~= node.key then
      return nil
    end
  end
  return successor
end

return screen
