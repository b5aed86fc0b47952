-- Reads the tiles and IntGrid values of an LDtk level's layers.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan, place = modules.plan, modules.place

local tiles = {}

-- A cell holds a tile's id plus one, with Tiled's flags for its flips.
local FLIP_X, FLIP_Y, FLIPS_SHIFT, NUMBER_MASK = 4, 2, 29, 0x0FFFFFFF
local FLIPS = { [0] = 0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y }
local SQUARE = plan.plainShape()

---@param reading LdtkReading
---@param uid integer?
---@return string? path Nil if its image cannot be used.
---@return table? tileset
local function imageOf(reading, uid)
  local set = reading.definitions.tilesets[uid]
  if not set then return nil end
  if not set.relPath then
    place.warn(
      "tileset '%s' has no image file, as LDtk's own icons have none, so it is not drawn",
      set.identifier or ""
    )
  elseif set.relPath:lower():find "%.ase$" or set.relPath:lower():find "%.aseprite$" then
    place.warn("%s is Aseprite's own file, which is not supported; export it as a PNG for the tileset", set.relPath)
  else
    local path = place.resolve(reading.projectFile, set.relPath)
    engine.checkImage(path)
    return path, set
  end
  return nil, set
end

---@param reading LdtkReading
---@param rectangle table? Of a tileset.
---@return TileAppearance?
function tiles.appearanceOf(reading, rectangle)
  if not (rectangle and rectangle.x and rectangle.y and (rectangle.w or 0) * (rectangle.h or 0) > 0) then return nil end
  local path = imageOf(reading, rectangle.tilesetUid)
  return path and { image = path, source = { rectangle.x, rectangle.y, rectangle.w, rectangle.h } }
end

---@param set table
---@param id integer
---@return table<string, any> properties Its `data`, and true for each of its enum tags.
local function propertiesOf(set, id)
  local properties = {}
  for _, custom in ipairs(set.customData or {}) do
    if custom.tileId == id then properties.data = custom.data end
  end
  for _, tag in ipairs(set.enumTags or {}) do
    for _, tagged in ipairs(tag.tileIds) do
      if tagged == id then properties[tag.enumValueId] = true end
    end
  end
  return properties
end

---@param set table
---@param tile table
---@param columns integer Of the tileset.
---@return integer value
local function valueOfTile(set, tile, columns)
  local pitch, padding = set.tileGridSize + (set.spacing or 0), set.padding or 0
  local id = ((tile.src[2] or 0) - padding) // pitch * columns + ((tile.src[1] or 0) - padding) // pitch
  return (id + 1) & NUMBER_MASK | FLIPS[(tile.f or 0) & 3] << FLIPS_SHIFT
end

---A cell takes its lowest tile. Those that are stacked on it, shifted or translucent are drawn as items.
---@param reading LdtkReading
---@param layer table
---@param result TileLayerPlan
---@param body TileBody?
function tiles.readTiles(reading, layer, result, body)
  local path, set = imageOf(reading, layer.__tilesetDefUid)
  local grid, kinds, covered = layer.__gridSize, {}, {}
  set = set or { tileGridSize = grid }
  local side, pitch, padding = set.tileGridSize, set.tileGridSize + (set.spacing or 0), set.padding or 0
  local columns = math.max(set.__cWid or path and (engine.checkImage(path) - padding + pitch - 1) // pitch or 1, 1)
  function result.kindOf(value)
    local id = (value & NUMBER_MASK) - 1
    if id < 0 or kinds[value] then return kinds[value] end
    local source = { padding + id % columns * pitch, padding + id // columns * pitch, side, side }
    local share, flips = side / grid, value >> FLIPS_SHIFT & 7
    local appearance = path
      and { image = path, source = source, flips = flips, corner = vec2(0, 1 - share), size = vec2(share, share) }
    kinds[value] = { appearance = appearance, body = body, properties = propertiesOf(set, id) }
    return kinds[value]
  end
  result.valueOf = plan.tileNumber
  for _, tile in ipairs(layer.__type == "Tiles" and layer.gridTiles or layer.autoLayerTiles or {}) do
    local x, y, alpha, value = tile.px[1] or 0, tile.px[2] or 0, tile.a or 1, valueOfTile(set, tile, columns)
    local column, row = math.floor(x / grid) + 1, math.floor(y / grid) + 1
    local cell, kind = row << 32 | column & 0xFFFFFFFF, result.kindOf(value)
    if
      x % grid == 0
      and y % grid == 0
      and alpha == 1
      and not covered[cell]
      and engine.getCell(result.grid, column, row)
    then
      engine.setCell(result.grid, column, row, value)
    elseif kind and kind.appearance then
      local position, size = reading.toMetres(vec2(x + side / 2, y + side / 2)), vec2(side, side) * reading.scale
      local item = {
        appearance = kind.appearance,
        position = position - reading.gridShift(result.layout),
        size = size,
        color = { 1, 1, 1, alpha },
      }
      table.insert(result.items, item)
    end
    covered[cell] = true
  end
end

---@param reading LdtkReading
---@param layer table
---@param result TileLayerPlan
---@param body TileBody
function tiles.readValues(reading, layer, result, body)
  local definition, kinds = reading.definitions.layers[layer.layerDefUid] or {}, {}
  local isListed = plan.isListed(reading, layer.__identifier)
  for index, value in ipairs(definition.intGridValues or {}) do
    local isSolid = plan.isListed(reading, value.identifier) or isListed or not reading.solidNames
    local color = modules.properties.color(value.color)
    kinds[value.value or index] = {
      body = isSolid and body or nil,
      appearance = tiles.appearanceOf(reading, value.tile) or color and { color = color, polygon = SQUARE },
      class = value.identifier,
      properties = {},
    }
  end
  function result.kindOf(value) return kinds[value] end
  function result.valueOf(tile)
    local value = plan.tileNumber(tile)
    if value ~= 0 and not kinds[value] then plan.fail("layer '%s' has no value %d", layer.__identifier, value) end
    return value
  end
  if not layer.intGridCsv then
    plan.fail("layer '%s' has no intGridCsv; save the project with LDtk 1.0 or later", layer.__identifier)
  end
  local problem = engine.fillGrid(result.grid, layer.intGridCsv, 1, 1, layer.__cWid, layer.__cHei, "csv", "")
  if problem then plan.fail("layer '%s' %s", layer.__identifier, problem) end
  engine.forEachValue(result.grid, function(value)
    if not kinds[value] then
      place.warn("layer '%s' has the value %d, which it does not define", layer.__identifier, value)
    end
  end)
end

return tiles
