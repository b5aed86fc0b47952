-- Reads a Tiled map into a plan.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan, place, Layout, properties, shapes, tilesets =
  modules.plan, modules.place, modules.layout, modules.properties, modules.shapes, modules.tilesets

local BLEND_MODES = { normal = "alpha", add = "add", multiply = "multiply", screen = "screen" }

---@class TiledReading: MapReading
---@field map table
---@field isExport boolean
---@field sets Tileset[]
---@field templateSets table<string, Tileset[]>
---@field layout TileLayout
---@field cell vec2 In pixels.
---@field scale number Metres to a pixel.
---@field toMetres fun(pixel: vec2): vec2 From Tiled's screen, whose y is down.

---A layer's values, combined with those of the groups around it.
---@class TiledContext
---@field offset vec2 In pixels, y down.
---@field parallax vec2
---@field visible boolean
---@field color number[]
---@field blend BlendMode
---@field properties table<string, any>
---@field collision table<string, any> Those of its properties that say how it collides.
---@field listed boolean In `solidLayers`.

---@param map table
---@param tileSize number
---@return TileLayout
local function layoutOf(map, tileSize)
  local cell = vec2(tileSize, tileSize * map.tileheight / map.tilewidth)
  if map.orientation == "isometric" then return Layout.isometric(map.width, map.height, cell) end
  if map.orientation == "staggered" or map.orientation == "hexagonal" then
    -- Tiled lays these out in whole pixels, with an even size.
    local pixels = vec2(math.max(map.tilewidth & ~1, 2), math.max(map.tileheight & ~1, 2))
    local axis, side = map.staggeraxis == "x" and "x" or "y", map.orientation == "hexagonal" and map.hexsidelength or 0
    local tip, scale = math.max(math.ceil((pixels[axis] - side) / 2), 0), tileSize / map.tilewidth
    return Layout.staggered(
      map.width,
      map.height,
      pixels * scale,
      axis,
      map.staggerindex == "even" and 0 or 1,
      tip * scale
    )
  end
  if (map.orientation or "orthogonal") ~= "orthogonal" then
    place.warn("%s maps are not supported, so this one is laid out as if it were orthogonal", map.orientation)
  end
  local layout, order = Layout.orthogonal(map.width, map.height, cell), tostring(map.renderorder)
  layout.leftward, layout.upward = order:find "^left" ~= nil, order:find "up$" ~= nil
  return layout
end

---An infinite map's cells reach as far as the chunks of any of its layers.
---@param cells TileRange
---@param layers table[]
local function includeChunks(cells, layers)
  for _, layer in ipairs(layers) do
    includeChunks(cells, layer.type == "group" and layer.layers or {})
    for _, chunk in ipairs(layer.chunks or {}) do
      local endColumn = math.max(cells.firstColumn + cells.columns, chunk.x + chunk.width + 1)
      local endRow = math.max(cells.firstRow + cells.rows, chunk.y + chunk.height + 1)
      cells.firstColumn, cells.firstRow =
        math.min(cells.firstColumn, chunk.x + 1), math.min(cells.firstRow, chunk.y + 1)
      cells.columns, cells.rows = endColumn - cells.firstColumn, endRow - cells.firstRow
    end
  end
end

---@param ids table<any, boolean>
---@param layers table[]
---@return table<any, boolean> ids With those of the layers' objects.
local function addIds(ids, layers)
  for _, layer in ipairs(layers) do
    addIds(ids, layer.layers or {})
    for _, object in ipairs(layer.objects or {}) do
      ids[object.id or 0] = true
    end
  end
  return ids
end

---@param reading TiledReading
---@param outer TiledContext
---@param layer table
---@return TiledContext
local function contextOf(reading, outer, layer)
  local own = properties.read(reading, layer.properties, reading.file)
  place.enter(reading.file, layer)
  local tint, color = (properties.color(layer.tintcolor) or "#ffffff") .. "ff", {}
  for channel = 1, 4 do
    color[channel] = outer.color[channel] * tonumber(tint:sub(2 * channel, 2 * channel + 1), 16) / 255
  end
  color[4] = color[4] * (layer.opacity or 1)
  if layer.mode and not BLEND_MODES[layer.mode] then place.warn("the blend mode '%s' is not supported", layer.mode) end
  return {
    offset = outer.offset + vec2(layer.offsetx or 0, layer.offsety or 0),
    parallax = outer.parallax * vec2(layer.parallaxx or 1, layer.parallaxy or 1),
    visible = outer.visible and layer.visible ~= false,
    color = color,
    blend = layer.mode ~= "normal" and BLEND_MODES[layer.mode] or outer.blend,
    properties = plan.merged(outer.properties, own),
    collision = plan.merged(outer.collision, shapes.collisionKeys(own)),
    listed = plan.isListed(reading, layer.name) or outer.listed,
  }
end

---@param reading TiledReading
---@param context TiledContext
---@param layer table
---@return TileLayerPlan
local function beginLayer(reading, context, layer)
  local result, order = plan.addLayer(reading, layer.name, reading.layout), context.properties.order
  result.id, result.isListed = layer.id, context.listed
  result.offset = vec2(context.offset.x, -context.offset.y) * reading.scale
  result.drawn, result.color, result.blend = context.visible, context.color, context.blend
  result.parallaxLag = vec2(1, 1) - context.parallax
  result.parallaxOrigin = reading.toMetres(vec2(reading.map.parallaxoriginx or 0, reading.map.parallaxoriginy or 0))
  if type(order) == "number" and order % 1 == 0 and math.abs(order) <= 1e9 then
    result.order = order
  elseif order ~= nil then
    place.warn "a layer's property 'order' is not a whole number, so it does not set the drawing order"
  end
  return result
end

---A layer with parallax is not where it seems to be, so it collides only if it is told to.
---@param reading TiledReading
---@param context TiledContext
---@param own table<string, any> A tile's collision keys.
---@return boolean
local function isSolid(reading, context, own)
  if own.solid == false or (reading.solidNames and not context.listed) then return false end
  local solid = context.collision.solid
  return context.listed or (own.solid or solid or (solid == nil and context.parallax == vec2(1, 1))) and true
end

---@param reading TiledReading
---@param context TiledContext
---@return fun(value: integer): TileKind?
local function kindsOf(reading, context)
  local kinds, plainBody, noProperties = {}, nil, {}
  local function bodyOf(tile, own)
    if not isSolid(reading, context, own) then return nil end
    local isPlain = not tile.details.objectgroup and next(own) == nil
    if isPlain and plainBody then return plainBody end
    local material, outlines =
      plan.material(own, context.collision, reading.settings), tilesets.outlinesInCell(tile, reading.cell)
    local what = ("tile %d of tileset '%s'"):format(tile.id, tile.set.data.name or "")
    local body = outlines[1] and shapes.body(material, outlines, what) or plan.plainBody(material, reading.layout)
    plainBody = isPlain and body or plainBody
    return body
  end
  return function(value)
    local tile = not kinds[value] and tilesets.find(reading.sets, value, reading.map.orientation == "hexagonal")
    if tile then
      local own = tile.details.properties and properties.read(reading, tile.details.properties, tile.set.file)
        or noProperties
      kinds[value] = {
        body = bodyOf(tile, shapes.collisionKeys(own)),
        appearance = tilesets.appearance(tile, reading.cell),
        properties = own,
        class = tilesets.classOf(tile.details),
      }
    end
    return kinds[value]
  end
end

---@param reading TiledReading
---@param layer table
---@param grid TileGrid
local function fillTiles(reading, layer, grid)
  local map = reading.map
  local whole = { x = 0, y = 0, width = map.width, height = map.height, data = layer.data, line = layer.line }
  -- A layer of an infinite map has no chunk until something is drawn on it.
  for _, chunk in ipairs(layer.chunks or map.infinite and {} or { whole }) do
    place.enter(reading.file, chunk)
    local encoding, compression = layer.encoding or "csv", layer.compression or ""
    local problem =
      engine.fillGrid(grid, chunk.data, chunk.x + 1, chunk.y + 1, chunk.width, chunk.height, encoding, compression)
    if problem then plan.fail("layer '%s' %s", layer.name or "", problem) end
  end
end

---@param reading TiledReading
---@param context TiledContext
---@param layer table
local function readTileLayer(reading, context, layer)
  local result = beginLayer(reading, context, layer)
  plan.addGrid(reading, result, reading.result.cells)
  fillTiles(reading, layer, result.grid)
  result.kindOf = kindsOf(reading, context)
  function result.valueOf(tile)
    local value = plan.tileNumber(tile)
    if value ~= 0 and not result.kindOf(value) then
      plan.fail("tile %d is in none of the map's tilesets", tilesets.numberOf(value))
    end
    return value
  end
  engine.forEachValue(result.grid, function(value, column, row)
    place.enter(reading.file, layer)
    if tilesets.numberOf(value) == 0 or result.kindOf(value) then return end
    local message = "tile %d is in none of the map's tilesets, and layer '%s' has it in column %d, row %d"
    plan.fail(message, tilesets.numberOf(value), layer.name or "", column, row)
  end)
end

---An image is drawn as a grid of one cell, which can repeat.
---@param reading TiledReading
---@param context TiledContext
---@param layer table
local function readImageLayer(reading, context, layer)
  if not context.visible or (layer.image or "") == "" then return end
  local result, path = beginLayer(reading, context, layer), place.resolve(reading.file, layer.image)
  local width, height = engine.checkImage(path)
  local key = properties.color(layer.transparentcolor)
  local kind = { appearance = { image = path, source = { 0, 0, width, height }, transparentColor = key } }
  result.layout = Layout.orthogonal(1, 1, vec2(width, height) * reading.scale)
  result.offset = result.offset + reading.toMetres(vec2(layer.x or 0, (layer.y or 0) + height))
  result.repeatsX, result.repeatsY = layer.repeatx, layer.repeaty
  result.kindOf = function() return kind end
  plan.addGrid(reading, result, plan.cellsOf(result.layout))
  engine.setCell(result.grid, 1, 1, 1)
end

---@param reading TiledReading
---@param outer TiledContext
---@param layers table[]
local function readLayers(reading, outer, layers)
  for _, layer in ipairs(layers) do
    local context = contextOf(reading, outer, layer)
    plan.nameProperties(reading, layer.name, context.properties)
    if layer.type == "group" then
      readLayers(reading, context, layer.layers or {})
    elseif layer.type == "tilelayer" then
      readTileLayer(reading, context, layer)
    elseif layer.type == "objectgroup" then
      modules.tiled_objects(reading, context, layer, beginLayer(reading, context, layer))
    elseif layer.type == "imagelayer" then
      readImageLayer(reading, context, layer)
    else
      place.warn("layer '%s' is of the type '%s', which is not supported", layer.name or "", layer.type)
    end
  end
end

---@param reading TiledReading
---@param map table A document, or an export that has been converted.
return function(reading, map)
  place.enter(reading.file, map)
  local result, cells = reading.result, { firstColumn = 1, firstRow = 1, columns = map.width, rows = map.height }
  includeChunks(cells, map.layers)
  plan.checkSize(cells.columns, cells.rows)
  reading.map, reading.layout = map, layoutOf(map, reading.settings.tileSize)
  reading.cell, reading.scale = vec2(map.tilewidth, map.tileheight), reading.settings.tileSize / map.tilewidth
  local height = reading.layout.outline and reading.layout.size.y / reading.scale or map.height * map.tileheight
  function reading.toMetres(pixel) return vec2(pixel.x, height - pixel.y) * reading.scale end
  result.layout, result.cells, result.background = reading.layout, cells, properties.color(map.backgroundcolor)
  if not reading.isExport then reading.ids = addIds({}, map.layers) end
  result.properties = properties.read(reading, map.properties, reading.file)
  reading.sets, reading.templateSets = {}, {}
  for i, entry in ipairs(map.tilesets or {}) do
    reading.sets[i] = tilesets.open(entry, reading.file)
  end
  local top = { offset = vec2(0, 0), parallax = vec2(1, 1), visible = true, color = { 1, 1, 1, 1 }, blend = "alpha" }
  readLayers(reading, plan.merged(top, { properties = {}, collision = {}, listed = false }), map.layers)
  for _, set in ipairs(reading.sets) do
    plan.nameProperties(reading, set.data.name, properties.read(reading, set.data.properties, set.file))
  end
end
