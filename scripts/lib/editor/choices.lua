-- Combines the ways of changing each value into a few choices that the user can make for the whole edit.
local modules = ...
local parameters = modules.parameters

local choices = {}

-- A way of changing many values at once takes, for each, the first of these that it has.
local PREFERENCES = { { "change", "offset" }, { "offset" }, { "replace" } }
local MAX_LINES = 4 -- of a choice's label, which has one for each change

---@param changes ValueChange[]
---@param preference string[]
---@return Way?
local function combine(changes, preference)
  local list, labels, isShared = {}, {}, false
  for _, change in ipairs(changes) do
    local chosen = change.obstacle and (change[preference[1]] or change[preference[2]]) ---@type Way?
    chosen = chosen or not (change.offset or change.replace) and change.change or nil
    if not chosen then return nil end
    table.move(chosen.patches, 1, #chosen.patches, #list + 1, list)
    isShared = isShared or chosen.isShared == true
    if change.obstacle and not labels[chosen.label] then
      labels[#labels + 1], labels[chosen.label] = chosen.label, true
    end
  end
  if #labels > MAX_LINES then labels[MAX_LINES] = ("and %d more changes"):format(#labels - MAX_LINES + 1) end
  return { label = table.concat(labels, "\n", 1, math.min(#labels, MAX_LINES)), patches = list, isShared = isShared }
end

---The way that passes each value with an obstacle as an argument.
---@param changes ValueChange[]
---@return Way?, boolean? changesFunction
local function passAsArguments(changes)
  local wanted, others, seen = {}, {}, {}
  for _, change in ipairs(changes) do
    if change.whole and not seen[change.whole] then
      wanted[#wanted + 1], seen[change.whole] = change.whole, true
    elseif not change.whole then
      if change.obstacle then return nil end
      table.move(change.change.patches, 1, #change.change.patches, #others + 1, others)
    end
  end
  if #wanted == 0 then return nil end
  local passed, changesFunction = parameters.way(wanted)
  if passed then table.move(others, 1, #others, #passed.patches + 1, passed.patches) end
  return passed, changesFunction
end

---@param changes ValueChange[]
---@return Way[] ways The most cautious first.
---@return Obstacle? obstacle The first, if there is any.
function choices.list(changes)
  local ways, seen, obstacle = {}, {}, nil
  for _, change in ipairs(changes) do
    obstacle = obstacle or change.obstacle
  end
  local passed, changesFunction = passAsArguments(changes)
  if passed and not changesFunction then return { passed }, nil end
  for _, preference in ipairs(PREFERENCES) do
    local combined = combine(changes, preference)
    if combined and not seen[combined.label] then
      ways[#ways + 1], seen[combined.label] = combined, true
    end
  end
  -- It comes after a choice that changes no other object either, such as changing an argument that is there.
  if passed then table.insert(ways, ways[1] and not ways[1].isShared and 2 or 1, passed) end
  return ways, obstacle
end

return choices
