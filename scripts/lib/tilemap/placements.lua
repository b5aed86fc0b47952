-- The objects that a map places. A reload patches them like those of a scene: an object that has moved stays where it
-- is, and one that has been destroyed stays destroyed.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan = modules.plan

---@class PlacedObject: TilePlacement
---@field object GameObject

local placements = {}

local ORIGIN = vec2(0, 0)

local BLAME = {
  __close = function(guard, problem)
    local placement = guard.placement ---@type TilePlacement
    local spot = placement.spot
    if problem then
      local message = ("the prefab for '%s' failed on object %s"):format(
        spot.class or spot.name,
        spot.id or "with no id"
      )
      engine.advise(message, placement.file, placement.line)
    end
  end,
}

---Objects can refer to each other in a ring, so one that is referred to is compared without its own properties.
---@param a any
---@param b any
---@param isWithin? boolean They lie within the objects that are being compared.
---@return boolean
local function alike(a, b, isWithin)
  if rawequal(a, b) or type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    local isSkipped = isWithin and key == "properties" and a.position
    if not isSkipped and not alike(value, b[key], true) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

---@param placement TilePlacement
---@return any description
local function describe(placement)
  local spot = placement.spot
  -- An error passes through unchanged, so that it keeps its own place. This adds that of the object.
  local _ <close> = placement.file and setmetatable({ placement = placement }, BLAME)
  local description = engine.callScript(placement.prefab, spot.position, spot)
  if not engine.isObject(description) then
    plan.fail("the prefab for '%s' must return a GameObject", spot.class or spot.name)
  end
  return description
end

---@param placement TilePlacement
---@param parent GameObject
---@return GameObject
local function spawn(placement, parent)
  local object = Scene.spawn(describe(placement), parent)
  if object.valid and object.position == ORIGIN then object.position = placement.spot.position end
  return object
end

---@param former PlacedObject
---@param placement TilePlacement
---@return GameObject
local function patch(former, placement)
  local object = former.object
  if object.valid and not (former.prefab == placement.prefab and alike(former.spot, placement.spot)) then
    engine.patch(object, describe(placement))
    if object.valid and former.spot.position ~= placement.spot.position then
      object.position = placement.spot.position
    end
  end
  return object
end

---@param placed PlacedObject[] Updated in place to match `wanted`.
---@param wanted TilePlacement[]
---@param parent GameObject
function placements.follow(placed, wanted, parent)
  local keys, kept = {}, {}
  for _, placement in ipairs(wanted) do
    keys[placement.key] = true
  end
  for _, former in ipairs(table.move(placed, 1, #placed, 1, {})) do
    placed[#placed] = nil
    if keys[former.key] then
      kept[former.key] = former
    else
      former.object:destroy()
    end
  end
  for _, placement in ipairs(wanted) do
    if not parent.valid then return end
    local former = kept[placement.key]
    local object = former and patch(former, placement) or spawn(placement, parent)
    placed[#placed + 1] = { key = placement.key, prefab = placement.prefab, spot = placement.spot, object = object }
  end
end

return placements
