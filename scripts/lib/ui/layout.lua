-- Sizes and places a tree of nodes, once all of it is known. A node's `x` and `y` are its top left corner within its
-- root, and its `box` is where it ends up on the screen.
local lib = ...

local SCREEN_HEIGHT = 720

---@class UiBox
---@field left number
---@field top number
---@field right number
---@field bottom number

---A widget or a group. It also has the options that it was given, as options.lua checked them.
---@class UiNode
---@field kind string
---@field theme UiTheme
---@field w number
---@field h number
---@field x number
---@field y number
---@field box UiBox
---@field scale number of its root
---@field children UiNode[]?
---@field stretches boolean? whether it takes up spare width
---@field key string? what identifies a control from tick to tick
---@field [string] any

local layout = {}

---@param group UiNode
---@return number padding, number spacing
local function gapsOf(group)
  return group.padding or group.kind == "panel" and group.theme.padding or 0, group.spacing or group.theme.spacing
end

---Gives each group the size that its children need, unless it has its own.
---@param group UiNode
local function measure(group)
  local padding, spacing = gapsOf(group)
  local isRow = group.kind == "row"
  local along, across, stretches = math.max(#group.children - 1, 0) * spacing, 0, isRow
  for _, child in ipairs(group.children) do
    if child.children then measure(child) end
    along = along + (isRow and child.w or child.h)
    across = math.max(across, isRow and child.h or child.w)
    stretches = stretches or child.stretches or false
  end
  group.along = along
  group.w = group.width or (isRow and along or across) + 2 * padding
  group.h = group.height or (isRow and across or along) + 2 * padding
  group.stretches = stretches and not group.width and group.kind ~= "panel"
end

---Spare width is shared equally by the children that stretch. If none does, the children are aligned as one.
---@param row UiNode
local function arrangeRow(row)
  local padding, spacing = gapsOf(row)
  local spare, stretching = row.w - 2 * padding - row.along, 0
  for _, child in ipairs(row.children) do
    if child.stretches then stretching = stretching + 1 end
  end
  local x = row.x + padding + (stretching == 0 and spare * (row.align or 0.5) or 0)
  for _, child in ipairs(row.children) do
    if child.stretches then child.w = math.max(child.w + spare / stretching, 0) end
    child.x, child.y = x, row.y + (row.h - child.h) / 2
    x = x + child.w + spacing
  end
end

---@param column UiNode
local function arrangeColumn(column)
  local padding, spacing = gapsOf(column)
  local room = math.max(column.w - 2 * padding, 0)
  local y = column.y + (column.h - column.along) / 2
  for _, child in ipairs(column.children) do
    if child.stretches then child.w = room end
    if child.kind == "label" then child.align = child.align or column.align end
    local align = not child.children and child.align or column.align or 0.5
    child.x, child.y = column.x + padding + (room - child.w) * align, y
    y = y + child.h + spacing
  end
end

---@param node UiNode
---@param left number of its root, on the screen
---@param top number
---@param scale number
local function arrange(node, left, top, scale)
  local x, y = left + node.x * scale, top + node.y * scale
  node.box, node.scale = { left = x, top = y, right = x + node.w * scale, bottom = y + node.h * scale }, scale
  if not node.children then return end
  (node.kind == "row" and arrangeRow or arrangeColumn)(node)
  for _, child in ipairs(node.children) do
    arrange(child, left, top, scale)
  end
end

---A root that is too large for the screen is scaled down, so that all of it can be reached.
---@param root UiNode
---@param screenWidth number
function layout.place(root, screenWidth)
  if root.children then measure(root) end
  local anchor = root.anchor or lib.options.CENTER
  local scale = math.min(1, screenWidth / math.max(root.w, 1), SCREEN_HEIGHT / math.max(root.h, 1))
  local w, h = root.w * scale, root.h * scale
  local marginX = math.min(root.theme.margin, (screenWidth - w) / 2)
  local marginY = math.min(root.theme.margin, (SCREEN_HEIGHT - h) / 2)
  local x = root.position and root.position.x or marginX + (screenWidth - 2 * marginX) * anchor[1]
  local y = root.position and root.position.y or marginY + (SCREEN_HEIGHT - 2 * marginY) * anchor[2]
  root.x, root.y = 0, 0
  arrange(root, x - w * anchor[1], y - h * anchor[2], scale)
end

---@param node UiNode a control
---@return number the space between its edge and its text
function layout.inset(node) return node.size * 0.8 end

---The slider's track, or the field's well, which is to the right of the label. Controls of one width line theirs up.
---@param node UiNode
---@return number left from the node's left edge
---@return number width
function layout.track(node)
  local inset = layout.inset(node)
  local left = node.textWidth > 0 and math.max(node.textWidth + 2 * inset, node.w * 0.42) or inset
  local right = node.w - inset * (node.kind == "slider" and 1.3 or 0.4)
  if node.textWidth == 0 then left = node.w - right end
  return left, math.max(right - left, 1)
end

return layout
