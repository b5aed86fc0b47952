-- Reads one level of an LDtk project into a plan.
local modules = ...
local spots = modules.spots
local engine = modules.engine ---@type TilemapEngine
local plan, place, schema, documents, Layout, tiles =
  modules.plan, modules.place, modules.schema, modules.documents, modules.layout, modules.ldtk_tiles
local SHAPES = modules.ldtk_schema

---@class LdtkReading: MapReading
---@field projectFile string Paths are relative to it, even those in a level's own file.
---@field definitions table<string, table<integer, table>> Of layers, tilesets and entities, by their uids.
---@field scale number Metres to a pixel.
---@field toMetres fun(pixel: vec2): vec2 From the level's pixels, whose y is down.
---@field gridShift fun(layout: TileLayout): vec2 LDtk's grids start at the top, so the last row may stick out below.

---@param pair number[]?
---@return vec2
local function vectorOf(pair) return pair and vec2(pair[1] or 0, pair[2] or 0) or vec2(0, 0) end

---@param reading LdtkReading
---@param kind string As LDtk names it.
---@param value any
---@param name string
---@param pointOf fun(cell: vec2): vec2
---@return any
local function valueOf(reading, kind, value, name, pointOf)
  local label, itemKind = ("field '%s'"):format(name), kind:match "^Array<(.*)>$"
  if value == nil or (value == false and kind ~= "Bool") then return nil end
  if itemKind and not itemKind:find "^Array" then
    local items = {}
    for i, item in ipairs(plan.expect(value, "table", label)) do
      items[i] = valueOf(reading, itemKind, item, name, pointOf) or false
    end
    return items
  elseif kind == "Point" then
    local point = schema.check(value, SHAPES.point, label, reading.file)
    return pointOf(vec2(point.cx, point.cy))
  elseif kind == "EntityRef" then
    return spots.refer(
      reading,
      schema.check(value, { "entityIid", entityIid = "string" }, label, reading.file).entityIid
    )
  elseif kind == "Tile" then
    local appearance = tiles.appearanceOf(reading, schema.check(value, SHAPES.rectangle, label, reading.file))
    return appearance and spots.spriteOf(appearance)
  elseif kind == "FilePath" then
    return place.resolve(reading.projectFile, schema.check(value, "string", label, reading.file))
  end
  return kind == "Float" and schema.check(value, "float", label, reading.file) + 0.0 or value
end

---@param reading LdtkReading
---@param owner table A level or an entity.
---@param grid number The side of a cell that its points count, in pixels.
---@param offset vec2 Of those cells.
---@return table<string, any>
local function fieldsOf(reading, owner, grid, offset)
  local function pointOf(cell) return reading.toMetres(offset + (cell + vec2(0.5, 0.5)) * grid) end
  local values = {}
  for _, field in ipairs(owner.fieldInstances or {}) do
    values[field.__identifier] = valueOf(reading, field.__type, field.__value, field.__identifier, pointOf)
  end
  return values
end

---@param reading LdtkReading
---@param entity table
---@param size vec2 In pixels.
---@return TileItem?
local function pictureOf(reading, entity, size)
  local appearance, definition =
    tiles.appearanceOf(reading, entity.__tile), reading.definitions.entities[entity.defUid] or {}
  if not appearance then return nil end
  local own, mode = vec2(appearance.source[3], appearance.source[4]), definition.tileRenderMode or "FitInside"
  if mode == "FitInside" then
    size = own * math.min(size.x / own.x, size.y / own.y)
  elseif mode == "FullSizeUncropped" then
    size = own
  elseif mode ~= "Stretch" and size ~= own then
    place.warn("the tile mode %s of an entity is not supported, so the tile is stretched", mode)
  end
  local centre = vectorOf(entity.px) + (vec2(0.5, 0.5) - vectorOf(entity.__pivot)) * size
  local color = { 1, 1, 1, definition.tileOpacity or 1 }
  return { appearance = appearance, position = reading.toMetres(centre), size = size * reading.scale, color = color }
end

---@param reading LdtkReading
---@param layer table
---@param result TileLayerPlan
---@param offset vec2 In pixels.
local function readEntities(reading, layer, result, offset)
  local isSolid = plan.isListed(reading, layer.__identifier)
  for index, entity in ipairs(layer.entityInstances or {}) do
    local definition = reading.definitions.entities[entity.defUid] or {}
    local size = vec2(entity.width or definition.width or 0, entity.height or definition.height or 0)
    local centre = vectorOf(entity.px) + (vec2(0.5, 0.5) - vectorOf(entity.__pivot)) * size
    local spot, item = spots.begin(reading, entity.iid), pictureOf(reading, entity, size)
    spot.name, spot.class, spot.rotation, spot.shape = entity.__identifier, entity.__identifier, 0, "rectangle"
    spot.position, spot.size = reading.toMetres(offset + centre), size * reading.scale
    spot.properties = fieldsOf(reading, entity, layer.__gridSize, offset)
    if not spots.place(reading, result, spot, entity.iid or ("%s %d"):format(layer.__identifier, index), item) then
      local corner = reading.toMetres(centre) - spot.size / 2
      local box = modules.shapes.moved(
        { points = plan.plainShape() },
        function(point) return corner + point * spot.size end
      )
      local body = isSolid and modules.shapes.body(plan.material(reading.settings), { box }, spot.name) or nil
      result.items[#result.items + 1], result.bodies[#result.bodies + 1] = item, body
      if not (item or body) then table.insert(reading.unused, { spot = spot }) end
    end
  end
end

---@param reading LdtkReading
---@param layer table
---@param name string
---@param offset vec2 In pixels.
---@return TileLayerPlan
local function beginLayer(reading, layer, name, offset)
  local side = layer.__gridSize * reading.scale
  local result = plan.addLayer(reading, name, Layout.orthogonal(layer.__cWid, layer.__cHei, vec2(side, side)))
  local definition = reading.definitions.layers[layer.layerDefUid] or {}
  result.id = layer.layerDefUid and ("%d %s"):format(layer.layerDefUid, name == layer.__identifier)
  result.offset = vec2(offset.x, -offset.y) * reading.scale
  result.drawn, result.color = layer.visible ~= false, { 1, 1, 1, layer.__opacity or 1 }
  result.parallaxLag = vec2(definition.parallaxFactorX or 0, definition.parallaxFactorY or 0)
  result.parallaxOrigin = reading.result.bounds.max / 2
  if definition.parallaxScaling and result.parallaxLag ~= vec2(0, 0) then
    place.warn("layer '%s' scrolls with parallax, but scaling it too is not supported", layer.__identifier)
  end
  if layer.__type ~= "Entities" then
    result.offset = result.offset + reading.gridShift(result.layout)
    plan.addGrid(reading, result, plan.cellsOf(result.layout))
  end
  return result
end

---IntGrid layers collide. Layers of tiles do so only if there is none of those.
---@param reading LdtkReading
---@param layer table
---@param hasIntGrid boolean
local function readLayer(reading, layer, hasIntGrid)
  local name, offset = layer.__identifier, vec2(layer.__pxTotalOffsetX or 0, layer.__pxTotalOffsetY or 0)
  local result, body = beginLayer(reading, layer, name, offset), plan.plainBody(plan.material(reading.settings))
  if layer.__type == "Entities" then
    readEntities(reading, layer, result, offset)
  elseif layer.__type == "IntGrid" then
    tiles.readValues(reading, layer, result, body)
    if layer.__tilesetDefUid then
      result.drawn = false
      tiles.readTiles(reading, layer, beginLayer(reading, layer, name .. " tiles", offset))
    end
  elseif layer.__type == "Tiles" or layer.__type == "AutoLayer" then
    local isSolid = plan.isListed(reading, name)
      or not (reading.solidNames or hasIntGrid or result.parallaxLag ~= vec2(0, 0))
    tiles.readTiles(reading, layer, result, isSolid and body or nil)
  else
    place.warn("layer '%s' is of the type '%s', which is not supported", name, layer.__type)
  end
end

---@param reading LdtkReading
---@param level table
local function readBackground(reading, level)
  if not (level.bgRelPath and level.__bgPos) then return end
  if level.bgPos == "Repeat" then
    place.warn "a level's background is drawn once, since repeating it is not supported"
  end
  local path, source = place.resolve(reading.projectFile, level.bgRelPath), {}
  engine.checkImage(path)
  for i = 1, 4 do
    source[i] = math.floor((level.__bgPos.cropRect[i] or 0) + 0.5)
  end
  local size = vec2(source[3], source[4]) * vectorOf(level.__bgPos.scale)
  local position = reading.toMetres(vectorOf(level.__bgPos.topLeftPx) + size / 2)
  plan.addLayer(reading, nil, reading.result.layout).items[1] =
    { appearance = { image = path, source = source }, position = position, size = size * reading.scale }
end

---@param project table
---@return { level: table, corner: vec2 }[] levels With the top left corner of each in its world, in pixels.
local function levelsOf(project)
  local levels = {}
  for _, world in ipairs { project, table.unpack(project.worlds or {}) } do
    local following = vec2(0, 0)
    for _, level in ipairs(world.levels or {}) do
      local isLinear = (world.worldLayout or ""):find "^Linear"
      levels[#levels + 1] =
        { level = level, corner = isLinear and following or vec2(level.worldX or 0, level.worldY or 0) }
      following = following + (world.worldLayout == "LinearVertical" and vec2(0, level.pxHei) or vec2(level.pxWid, 0))
    end
  end
  return levels
end

---@param reading LdtkReading
---@param levels { level: table }[]
---@return table level
local function chooseLevel(reading, levels)
  local wanted, names = reading.settings.level, {}
  if not levels[1] then plan.fail "the project has no levels" end
  if not wanted and levels[2] then
    place.warn("the project has %d levels, and only the first is used; choose one with the key level", #levels)
  end
  for i, entry in ipairs(levels) do
    if not wanted or wanted == i or wanted == entry.level.identifier or wanted == entry.level.iid then
      return entry.level
    end
    names[i] = i <= 12 and entry.level.identifier or nil
  end
  return plan.fail(
    "the project has no level %s; it has %s%s",
    tostring(wanted),
    table.concat(names, ", "),
    #levels > #names and " and more" or ""
  )
end

---@param project table
---@return table<string, table<integer, table>>
local function definitionsOf(project)
  local definitions = { layers = {}, tilesets = {}, entities = {} }
  for kind, byUid in pairs(definitions) do
    for _, definition in ipairs(project.defs[kind] or {}) do
      byUid[definition.uid] = definition
    end
  end
  return definitions
end

---The map's cells are those of its lowest IntGrid layer, or else of its lowest layer of tiles.
---@param layers table[] From the top.
---@return table? layer
---@return boolean isIntGrid
local function mainLayerOf(layers)
  local main
  for _, layer in ipairs(layers) do
    if layer.__type == "IntGrid" or (layer.__type ~= "Entities" and not (main and main.__type == "IntGrid")) then
      main = layer
    end
  end
  return main, main ~= nil and main.__type == "IntGrid"
end

---@param reading LdtkReading
---@param project table
return function(reading, project)
  place.enter(reading.file)
  reading.projectFile, reading.definitions = reading.file, definitionsOf(project)
  local levels, result = levelsOf(project), reading.result
  local level = chooseLevel(reading, levels)
  if not level.layerInstances and level.externalRelPath then
    local file = place.resolve(reading.projectFile, level.externalRelPath)
    level, reading.file = documents.open(file, SHAPES.level), file
    place.enter(file)
  end
  local layers = level.layerInstances or {}
  local main, hasIntGrid = mainLayerOf(layers)
  local grid, tileSize = main and main.__gridSize or project.defaultGridSize or 16, reading.settings.tileSize
  reading.scale = tileSize / grid
  function reading.toMetres(pixel) return vec2(pixel.x, level.pxHei - pixel.y) * reading.scale end
  function reading.gridShift(layout) return vec2(0, level.pxHei * reading.scale - layout.size.y) end
  result.layout =
    Layout.orthogonal(math.ceil(level.pxWid / grid), math.ceil(level.pxHei / grid), vec2(tileSize, tileSize))
  result.cells, result.gridOffset = plan.cellsOf(result.layout), reading.gridShift(result.layout)
  result.bounds = { min = vec2(0, 0), max = vec2(level.pxWid, level.pxHei) * reading.scale }
  result.mainLayer, result.background = main and main.__identifier, modules.properties.color(level.__bgColor)
  result.properties, result.levels = fieldsOf(reading, level, grid, vec2(0, 0)), {}
  for i, entry in ipairs(levels) do
    local size = vec2(entry.level.pxWid, entry.level.pxHei)
    local position = vec2(entry.corner.x, -entry.corner.y - size.y) * reading.scale
    result.levels[i] = { name = entry.level.identifier, position = position, size = size * reading.scale }
  end
  readBackground(reading, level)
  for i = #layers, 1, -1 do
    readLayer(reading, layers[i], hasIntGrid)
  end
end
