-- Finds the control that an arrow or Tab leads to.

-- A step to the side counts as this many steps ahead, so the focus keeps to its row or column.
local SIDEWAYS_COST = 4
local LEAVING_ROW_COST = 1e4 -- Left and right leave their row only if nothing in it is ahead.
local CENTER_COST = 0.01 -- Distance between centres only breaks ties.

local navigation = {}

---A box's extent along a direction, and across it.
---@param box UiBox
---@param direction string
---@return number back, number front, number low, number high
local function extent(box, direction)
  if direction == "down" then return box.top, box.bottom, box.left, box.right end
  if direction == "up" then return -box.bottom, -box.top, box.left, box.right end
  if direction == "right" then return box.left, box.right, box.top, box.bottom end
  return -box.right, -box.left, box.top, box.bottom
end

---@param from UiNode
---@param candidates UiNode[]
---@param direction string
---@param wraps boolean whether to look for the furthest one behind `from`, and in line with it
---@return UiNode?
local function nearest(from, candidates, direction, wraps)
  local back, front, low, high = extent(from.box, direction)
  local best, bestCost = nil, math.huge
  for _, node in ipairs(candidates) do
    local nodeBack, nodeFront, nodeLow, nodeHigh = extent(node.box, direction)
    local aside = math.max(nodeLow - high, low - nodeHigh, 0)
    local isAhead = nodeBack >= front - 1
    local isBehind = nodeFront <= back + 1 and aside == 0
    local cost = nodeBack + SIDEWAYS_COST * aside
    cost = cost + CENTER_COST * math.abs(nodeLow + nodeHigh - low - high)
    if aside > 0 and (direction == "left" or direction == "right") then cost = cost + LEAVING_ROW_COST end
    if node ~= from and (wraps and isBehind or not wraps and isAhead) and cost < bestCost then
      best, bestCost = node, cost
    end
  end
  return best
end

---@param from UiNode
---@param candidates UiNode[]
---@param direction string "up", "down", "left" or "right"
---@return UiNode
function navigation.toward(from, candidates, direction)
  return nearest(from, candidates, direction, false) or nearest(from, candidates, direction, true) or from
end

---@param from UiNode
---@param candidates UiNode[] in the order in which they were declared
---@param step integer 1 or -1
---@return UiNode
function navigation.inOrder(from, candidates, step)
  for index, node in ipairs(candidates) do
    if node == from then return candidates[(index + step - 1) % #candidates + 1] end
  end
  return candidates[1] or from
end

return navigation
