-- Reads the map that a Tilemap's `map` names, with the reader for its kind of file.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan, place, documents = modules.plan, modules.place, modules.documents

local TILED_EXTENSIONS = { tmx = true, tmj = true, json = true, xml = true }
local PARTS = {
  tsx = "a tileset",
  tsj = "a tileset",
  tx = "a template",
  tj = "a template",
  world = "a world of several maps",
  ldtkl = "one level of an LDtk project",
}

---A Lua export is loaded with `require`, so that saving it triggers a reload.
---@param given any
---@return any exported
---@return string? file Nil for a table that no file returned.
local function loadExport(given)
  if type(given) == "string" then
    local path = given:gsub("%.lua$", ""):gsub("^%./", "")
    if path:find(".", 1, true) then
      plan.fail("%s: a map's path may have no dot but that of .lua, unless it ends in .tmx, .tmj or .ldtk", given)
    end
    return require((path:gsub("/", "."))), path .. ".lua"
  end
  plan.expect(given, "table", "map")
  for module, value in pairs(package.loaded) do
    if value == given then return given, module:gsub("%.", "/") .. ".lua" end
  end
  return given
end

---@param settings Tilemap
---@param file string?
---@return MapReading
local function begin(settings, file)
  local result = { file = file, layers = {}, placements = {}, spots = {}, namedProperties = {}, properties = {} }
  local reading =
    { settings = settings, file = file, result = result, spots = {}, referenced = {}, unused = {}, cellCount = 0 }
  reading.solidNames = settings.solidLayers and {} or nil
  for _, name in ipairs(plan.expect(settings.solidLayers or {}, "table", "solidLayers")) do
    reading.solidNames[name] = false
  end
  return reading
end

---@param reading MapReading
---@param spot TilemapSpot
local function warnOfUnused(reading, spot)
  local leftOut = ("objects of class '%s' are left out, since prefabs has no such key"):format(spot.class)
  if spot.class and reading.settings.prefabs and reading.isExport then
    engine.warn("Tilemap: " .. leftOut)
  elseif spot.class then
    place.warn("%s", leftOut)
  else
    local advice = "name the layer in solidLayers, give them prefabs, or set its property solid to false"
    place.warn("layer '%s' has shapes or points that are left out; %s", spot.layer, advice)
  end
end

---An object that another refers to, such as a path to patrol, is in use.
---@param reading MapReading
local function warnOfUnusedObjects(reading)
  for _, unused in ipairs(reading.unused) do
    local spot = unused.spot
    place.enter(reading.file, unused)
    if not reading.referenced[spot.id] then warnOfUnused(reading, spot) end
  end
end

---Layers go behind the game's objects, except those above the highest layer that has prefabs.
---@param result TilePlan
local function arrangeLayers(result)
  local highest = math.huge
  for i, layer in ipairs(result.layers) do
    if layer.hasPlacements then highest = i end
    if layer.valueOf and layer.isListed then result.mainLayer = result.mainLayer or layer.name end
  end
  for i, layer in ipairs(result.layers) do
    layer.depth = i > highest and 1 or -1
  end
end

---@param reading MapReading
---@param read fun(reading: MapReading, content: table)
---@param open fun(): table
---@return TilePlan
local function readWith(reading, read, open)
  read(reading, open())
  warnOfUnusedObjects(reading)
  -- Games that were written for Lua exports count on layers being drawn in the order in which they were made.
  if not reading.isExport then arrangeLayers(reading.result) end
  place.enter(reading.file)
  for name, met in pairs(reading.solidNames or {}) do
    if not met then plan.fail("solidLayers: the map has no layer named '%s'", name) end
  end
  return reading.result
end

---@param settings Tilemap
---@return TilePlan
return function(settings)
  for key, prefab in pairs(plan.expect(settings.prefabs or {}, "table", "prefabs")) do
    if prefab ~= false then plan.expect(prefab, "function", "prefabs." .. tostring(key)) end
  end
  local given = settings.map
  local extension = type(given) == "string" and documents.extensionOf(given)
  if PARTS[extension] then
    plan.fail("%s is %s; give the path of a map or of an LDtk project", given, PARTS[extension])
  end
  if settings.level and extension ~= "ldtk" then plan.fail "level goes with an LDtk project, so set it to false" end
  if extension == "ldtk" or TILED_EXTENSIONS[extension] then
    local file, isLdtk = place.resolve(nil, given), extension == "ldtk"
    local reading = begin(settings, file)
    reading.result.isFramed = true
    return place.read(nil, readWith, reading, isLdtk and modules.ldtk or modules.tiled, function()
      if isLdtk then return documents.open(file, modules.ldtk_schema.project) end
      return documents.open(file, modules.tiled_schema.map, "map")
    end)
  end
  local exported, file = loadExport(given)
  local reading = begin(settings, file)
  reading.isExport = true
  return place.read(file, readWith, reading, modules.tiled, function() return modules.lua_export(exported) end)
end
