-- What the engine calls: each function turns a request into the new text of the files. None of them writes a file.
local modules = ...
local choices, objects, patches = modules.choices, modules.objects, modules.patches
local prefabs, values = modules.prefabs, modules.values

local plans = {}

---@class PlannedOption
---@field label string
---@field path string? Of the first change.
---@field line integer?
---@field files FileChange[]

---With no obstacle, its one option can be carried out at once.
---@class Plan
---@field obstacle Obstacle?
---@field options PlannedOption[]

---@param operation fun(request: EditRequest): Way[], Obstacle?
---@return fun(request: EditRequest): Plan
local function planner(operation)
  return function(request)
    local succeeded, ways, obstacle = pcall(operation, request)
    if not succeeded and type(ways) ~= "table" then error(ways, 0) end
    if not succeeded then return { obstacle = ways, options = {} } end
    local options = {}
    for _, way in ipairs(ways) do
      local changes, first = patches.apply(way.patches), way.patches[1]
      local option =
        { label = way.label, files = changes, path = first and first.file.path, line = first and first.line }
      if changes then options[#options + 1] = option end
    end
    if #options == 0 then obstacle = obstacle or { reason = "These changes need different text in one place." } end
    return { obstacle = obstacle, options = options }
  end
end

plans.set = planner(function(request) return choices.list(values.changesFor(request.values, request.shares)) end)
plans.delete = planner(objects.delete)
plans.duplicate = planner(objects.duplicate)
plans.reparent = planner(objects.reparent)
plans.add = planner(objects.add)

---@param request EditRequest
---@return { name: string, is3d: boolean }[]
function plans.prefabs(request)
  local isListed, scene = pcall(objects.listOf, request.parent)
  local list = {}
  for i, prefab in ipairs(isListed and prefabs.find(scene) or {}) do
    list[i] = { name = prefab.name, is3d = prefabs.is3d(prefab) }
  end
  return list
end

return plans
