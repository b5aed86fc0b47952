-- The Tilemap class. `self` holds only the settings; the layers and objects built from them are kept in `builtMaps`.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan = modules.plan

---@class BuiltMap
---@field settings table The settings that it was built from.
---@field plan? TilePlan
---@field layers TileLayer[]
---@field placed PlacedObject[]
---@field depth? integer For layers that have none of their own.

local DEFAULTS = {
  rows = false,
  legend = false,
  image = false,
  grid = vec2(1, 1),
  map = false,
  level = false,
  prefabs = false,
  solidLayers = false,
  tileSize = 1,
  order = 0,
  pixelated = true,
  friction = 0.6,
  restitution = 0,
  layer = "default",
}
local MIN_TILE_SIZE, MAX_TILE_SIZE = 0.001, 1000

local Class = Component(DEFAULTS)

---@type table<Tilemap, BuiltMap>
local builtMaps = setmetatable({}, { __mode = "k" })

---@param settings Tilemap
---@return TilePlan
local function read(settings)
  if (settings.rows and settings.map) or not (settings.rows or settings.map) then
    plan.fail "give either rows or a map"
  end
  local size = plan.expect(settings.tileSize, "number", "tileSize")
  if size ~= size or size < MIN_TILE_SIZE or size > MAX_TILE_SIZE then
    plan.fail("tileSize must be from %g to %g", MIN_TILE_SIZE, MAX_TILE_SIZE)
  end
  if plan.expect(settings.order, "number", "order") % 1 ~= 0 then plan.fail "order must be a whole number" end
  for _, key in ipairs(settings.rows and { "prefabs", "solidLayers", "level" } or { "legend", "image" }) do
    if settings[key] then plan.fail("%s goes with %s", key, settings.rows and "a map" or "rows") end
  end
  return settings.rows and modules.rows(settings) or modules.maps(settings)
end

---Wraps each description in a function that returns it, since spawning would otherwise resolve it as a reference.
---@param value any
---@param depth integer How many levels of tables to look into.
---@return any
local function withPrefabs(value, depth)
  if engine.isObject(value) then
    return function() return value end
  end
  if type(value) ~= "table" or depth == 0 then return value end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = withPrefabs(item, depth - 1)
  end
  return copy
end

---Checks a description in full, at the line that makes it.
---@param given table
---@return table values
local function prepare(given)
  local values = withPrefabs(plan.expect(given, "table", "its settings"), 1)
  local known = withPrefabs(DEFAULTS, 1)
  known.enabled = true
  engine.checkKeys(values, known, "Tilemap")
  values.legend, values.prefabs = withPrefabs(values.legend, 2), withPrefabs(values.prefabs, 1)
  engine.build(read, setmetatable(withPrefabs(values, 1), { __index = DEFAULTS }))
  return values
end

---@param layers TileLayer[]
---@param key "id"|"name"
---@param value any
---@return integer?
local function indexWith(layers, key, value)
  for index, layer in ipairs(layers) do
    if layer.tiles[key] == value and (value or key == "name") then return index end
  end
end

---@param built BuiltMap
---@param self Tilemap
local function followLayers(built, self)
  local former, layers = built.layers, {}
  -- Renderers of the same order are drawn as they were made, so each must be newer than those of the layers below it.
  local isInOrder, isAnyNew = true, false
  for i, tiles in ipairs(built.plan.layers) do
    local same = indexWith(former, "id", tiles.id) or indexWith(former, "name", tiles.name)
    layers[i] = same and table.remove(former, same) or modules.layer.new(self)
    isAnyNew = isAnyNew or not same
    isInOrder = isInOrder and (not same or not layers[i - 1] or (layers[i - 1].rank or 0) < layers[i].rank)
  end
  for _, layer in ipairs(former) do
    layer:destroy()
  end
  -- Renderers that are made now would cover the objects that have been placed.
  if built.placed[1] and (not isInOrder or isAnyNew) then built.depth = -1 end
  built.layers = layers
  for i, layer in ipairs(layers) do
    if not isInOrder then layer:dropRenderer() end
    local tiles = built.plan.layers[i]
    layer.rank, tiles.depth = i, tiles.depth or built.depth
    if layer:follow(tiles) then isInOrder = false end
  end
end

---@param map TilePlan
---@return Bounds bounds In the space of its object.
local function boundsOf(map) return map.bounds or map.layout:boundsOf(map.cells) end

---@param built BuiltMap
local function extendFraming(built)
  for _, layer in ipairs(built.layers) do
    if layer:hasRenderer() then return engine.extendFraming(layer.drawing.renderer, boundsOf(built.plan)) end
  end
end

---@param built BuiltMap
local function clear(built)
  for _, layer in ipairs(built.layers) do
    layer:destroy()
  end
  built.layers, built.depth = {}, nil
  modules.placements.follow(built.placed, {})
end

---@param self Tilemap
---@param isReload boolean If false, a change of `rows`, `map` or `level` starts a new level and discards the old one.
local function build(self, isReload)
  local built = builtMaps[self] or { layers = {}, placed = {}, settings = {} }
  local was = built.settings
  local isNewLevel = not isReload and (self.rows ~= was.rows or self.map ~= was.map or self.level ~= was.level)
  builtMaps[self] = built
  for key in pairs(DEFAULTS) do
    built.settings[key] = self[key]
  end
  built.plan = read(self)
  modules.documents.forget()
  if isNewLevel then clear(built) end
  if built.plan.file then
    modules.place.read(built.plan.file, followLayers, built, self)
  else
    followLayers(built, self)
  end
  if built.plan.isFramed then extendFraming(built) end
  modules.placements.follow(built.placed, built.plan.placements, self.gameObject)
end

---Returns the built map, after rebuilding it if a setting has changed.
---@param self Tilemap
---@return BuiltMap
local function current(self)
  if type(self) ~= "table" or not self.valid then plan.fail "expected a living Tilemap, as in map:getTile(1, 1)" end
  local built = builtMaps[self]
  for key in pairs(DEFAULTS) do
    if not built or built.settings[key] ~= self[key] then
      engine.build(build, self, false)
      break
    end
  end
  return builtMaps[self]
end

function Class:restart()
  local built = current(self)
  built.settings.rows, built.settings.map = nil, nil
  engine.build(build, self, false)
end

Class.awake = current
Class.earlyUpdate = current

function Class:onReload() engine.build(build, self, true) end

function Class:onEnable()
  for _, layer in ipairs(builtMaps[self].layers) do
    engine.build(layer.setEnabled, layer, self.enabled)
  end
end

Class.onDisable = Class.onEnable

function Class:onDestroy() engine.build(clear, builtMaps[self]) end

return { class = Class, prepare = prepare, current = current, boundsOf = boundsOf }
