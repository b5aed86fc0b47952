-- The shapes of Tiled's objects, and the bodies that are made of them.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan, place = modules.plan, modules.place

local shapes = {}

local ELLIPSE_CORNERS = 16

---@class TileOutline
---@field points vec2[]
---@field isOpen? boolean It is a polyline.

---A capsule is an ellipse whose halves have been pulled apart.
---@param size vec2
---@param radii vec2
---@return vec2[]
local function roundOutline(size, radii)
  local points, straight = {}, size / 2 - radii
  for i = 1, ELLIPSE_CORNERS do
    local angle = 2 * math.pi * i / ELLIPSE_CORNERS
    if straight == vec2(0, 0) then
      points[i] = vec2(size.x * (1 + math.cos(angle)), size.y * (1 + math.sin(angle))) / 2
    else
      local towards = vec2(1, 0):rotated(angle - math.pi / ELLIPSE_CORNERS)
      points[i] = size / 2 + towards * radii + straight * vec2(towards.x > 0 and 1 or -1, towards.y > 0 and 1 or -1)
    end
  end
  return points
end

---@param object table
---@return TileOutline? outline In pixels from the object's own origin, y down. Nil if it has no extent.
function shapes.outlineOf(object)
  local path, size = object.polygon or object.polyline, vec2(object.width or 0, object.height or 0)
  if path then
    local points = {}
    for i, point in ipairs(path) do
      points[i] = vec2(point.x, point.y)
    end
    return { points = points, isOpen = not object.polygon }
  end
  if object.point or size == vec2(0, 0) then return nil end
  if size.x == 0 or size.y == 0 then return { points = { vec2(0, 0), size }, isOpen = true } end
  local radius = math.min(size.x, size.y) / 2
  if object.ellipse or object.capsule then
    return { points = roundOutline(size, object.ellipse and size / 2 or vec2(radius, radius)) }
  end
  return { points = { vec2(0, 0), vec2(size.x, 0), size, vec2(0, size.y) } }
end

---On an isometric grid, Tiled measures both axes of an object in the pixels of a cell's height.
---@param point vec2
---@param cell vec2 In pixels.
---@return vec2 offset On the screen.
function shapes.isometric(point, cell) return vec2((point.x - point.y) * cell.x / cell.y, point.x + point.y) / 2 end

---@param outline TileOutline
---@param move fun(point: vec2): vec2
---@return TileOutline
function shapes.moved(outline, move)
  local points = {}
  for i, point in ipairs(outline.points) do
    points[i] = move(point)
  end
  return { points = points, isOpen = outline.isOpen }
end

---@param points vec2[]
---@return vec2[] points Without any that repeats the one before it.
local function withoutRepeats(points)
  local kept = {}
  for _, point in ipairs(points) do
    if point ~= kept[#kept] then kept[#kept + 1] = point end
  end
  return kept
end

---Tiled lets a polygon cross itself or have no area. Such a polygon collides along its outline.
---@param material table<string, any>
---@param outlines TileOutline[]
---@param what string
---@return TileBody?
function shapes.body(material, outlines, what)
  local polygons, lines = {}, {}
  for _, outline in ipairs(outlines) do
    local points = withoutRepeats(outline.points)
    if not outline.isOpen and #points > 1 and points[1] == points[#points] then points[#points] = nil end
    if not outline.isOpen and engine.accepts(PolygonCollider2D, { points = points }) then
      polygons[#polygons + 1] = points
    else
      if not outline.isOpen and #points > 2 then points[#points + 1] = points[1] end
      local isLine = engine.accepts(EdgeCollider2D, { points = points })
      lines[#lines + 1] = isLine and points or nil
      if not isLine then
        place.warn("a shape of %s is too small or too large to collide", what)
      elseif not outline.isOpen then
        place.warn("a polygon of %s crosses itself or has no area, so only its outline collides", what)
      end
    end
  end
  return (polygons[1] or lines[1]) and plan.body(material, polygons, lines)
end

---A map that was not made for Perigee may use these names for something else.
---@param given table<string, any> Custom properties.
---@return table<string, any> keys Those that say how something collides.
function shapes.collisionKeys(given)
  local keys = { solid = given.solid }
  if keys.solid ~= nil and type(keys.solid) ~= "boolean" then
    place.warn "the property 'solid' should be a bool; any other value counts as true"
  end
  for _, key in ipairs(plan.MATERIAL_KEYS) do
    if given[key] == nil or engine.accepts(BoxCollider2D, { [key] = given[key] }) then
      keys[key] = given[key]
    else
      place.warn("the property '%s' has a value that a collider's %s cannot have, so colliders ignore it", key, key)
    end
  end
  return keys
end

return shapes
