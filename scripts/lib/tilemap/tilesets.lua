-- The tilesets of a Tiled map: what a tile's number looks like and what shape it has.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan, place, documents, properties, shapes =
  modules.plan, modules.place, modules.documents, modules.properties, modules.shapes

local tilesets = {}

-- A tile's four highest bits are flags. On a hexagonal map, the lower two turn it clockwise.
local FLAGS_SHIFT, NUMBER_MASK = 28, 0x0FFFFFFF
local TURN_120, FLIP_DIAGONAL, FLIP_VERTICAL, FLIP_HORIZONTAL = 1, 2, 4, 8
local TURN_60 = FLIP_DIAGONAL

---@class Tileset
---@field first integer The number of its first tile in the map.
---@field data table
---@field file string? That it was saved in.
---@field details table<integer, table> What it says of single tiles, by their ids.
---@field count number Ids below this are in the set.
---@field sheet? { path: string, columns: integer, count: number }

---One of a tileset's tiles, as a cell or an object uses it.
---@class TiledTile
---@field set Tileset
---@field id integer Within the set, from 0.
---@field flips integer As in TileAppearance.
---@field turn number Anticlockwise, in radians.
---@field details table

---@param entry table As a map or a template lists it.
---@param file string? Of that map or template.
---@return Tileset
function tilesets.open(entry, file)
  place.enter(file, entry)
  if not entry.firstgid then plan.fail "a tileset has no firstgid" end
  local set = { first = entry.firstgid, data = entry, file = file, details = {} }
  if entry.source then
    set.file = place.resolve(file, entry.source)
    set.data = documents.open(set.file, modules.tiled_schema.tileset, "tileset")
  end
  local data = set.data
  place.enter(set.file, data)
  if not (data.tilewidth and data.tileheight) or (data.image and data.tilewidth * data.tileheight == 0) then
    plan.fail("tileset '%s' has no tilewidth or no tileheight", data.name or "")
  end
  set.count = data.tilecount or math.huge
  for _, tile in ipairs(data.tiles or {}) do
    set.details[tile.id or false] = tile
    if not data.image and not data.isExported then set.count = math.max(set.count, tile.id + 1) end
  end
  return set
end

---As in Tiled, the columns come from the image as it is now. An export has no tileset to bring up to date, so it is
---trusted.
---@param set Tileset
---@return { path: string, columns: integer, count: number }
local function sheetOf(set)
  if set.sheet then return set.sheet end
  local data, path = set.data, place.resolve(set.file, set.data.image)
  local margin, spacing, width, height = data.margin or 0, data.spacing or 0, engine.checkImage(path)
  local columns = (width - margin + spacing) // (data.tilewidth + spacing)
  local count = math.max(columns, 0) * ((height - margin + spacing) // (data.tileheight + spacing))
  if data.isExported then
    columns, count = data.columns or columns, math.huge
  end
  set.sheet = { path = path, columns = math.max(columns, 1), count = count }
  return set.sheet
end

---@param sets Tileset[]
---@param bits integer
---@param isHexagonal? boolean
---@return TiledTile? tile Nil if it is in none of the sets.
function tilesets.find(sets, bits, isHexagonal)
  local number, flags, set = bits & NUMBER_MASK, bits >> FLAGS_SHIFT, nil
  for _, candidate in ipairs(sets) do
    if candidate.first <= number and (not set or candidate.first > set.first) then set = candidate end
  end
  if not set then return nil end
  local id = number - set.first
  local hasGrown = id >= set.count and set.data.image and not set.data.isExported and id < sheetOf(set).count
  if not (id < set.count or set.details[id] or hasGrown) then return nil end
  local turn = isHexagonal and (flags & TURN_60) // TURN_60 + 2 * (flags & TURN_120) or 0
  local flips = (flags & (FLIP_HORIZONTAL | FLIP_VERTICAL | (isHexagonal and 0 or FLIP_DIAGONAL))) >> 1
  return { set = set, id = id, flips = flips, turn = -turn * math.pi / 3, details = set.details[id] or {} }
end

---@param owner table An object or a tile. Only Tiled 1.9 calls its type `class`.
---@return string?
function tilesets.classOf(owner)
  local class = owner.class ~= "" and owner.class or owner.type
  return class ~= "" and class or nil
end

---@param bits integer
---@return integer number Without its flags.
function tilesets.numberOf(bits) return bits & NUMBER_MASK end

---@param tile TiledTile
---@return boolean
local function swapsAxes(tile) return tile.flips & FLIP_DIAGONAL >> 1 ~= 0 end

---@param set Tileset
---@param id integer
---@return TileAppearance? appearance With only its image, source and transparent colour.
local function imageOf(set, id)
  local data, details = set.data, set.details[id] or {}
  local sheet = data.image and sheetOf(set)
  if sheet and id < sheet.count then
    local margin, spacing, width, height = data.margin or 0, data.spacing or 0, data.tilewidth, data.tileheight
    local left, top = margin + id % sheet.columns * (width + spacing), margin + id // sheet.columns * (height + spacing)
    local key = properties.color(data.transparentcolor)
    return { image = sheet.path, source = { left, top, width, height }, transparentColor = key }
  elseif details.image then
    local path = place.resolve(set.file, details.image)
    local width, height = engine.checkImage(path)
    local source = { details.x or 0, details.y or 0, details.width or width, details.height or height }
    if source[3] * source[4] == 0 then source = { 0, 0, width, height } end
    return { image = path, source = source, transparentColor = properties.color(details.transparentcolor) }
  elseif not data.isExported then
    place.warn("tileset '%s' has no picture for some of the tiles that the map uses", data.name or "")
  end
end

---@param tile TiledTile
---@return vec2 pixels
function tilesets.sizeOf(tile)
  local image = imageOf(tile.set, tile.id)
  if image then return vec2(image.source[3], image.source[4]) end
  return vec2(
    math.max(tile.details.width or tile.set.data.tilewidth, 1),
    math.max(tile.details.height or tile.set.data.tileheight, 1)
  )
end

---Where a tile's picture goes when it is given some room.
---@param tile TiledTile
---@param pixels vec2 Its own size.
---@param room vec2
---@return vec2 corner The bottom left one, from that of the room, with y up.
---@return vec2 size
function tilesets.fit(tile, pixels, room)
  local data, scale = tile.set.data, room / pixels
  if data.fillmode == "preserve-aspect-fit" then scale = vec2(1, 1) * math.min(scale.x, scale.y) end
  local offset, size = data.tileoffset or {}, scale == room / pixels and room or pixels * scale
  return (room - size) / 2 + vec2(offset.x or 0, -(offset.y or 0)) * scale, size
end

---A tile that is not the size of a cell stands on the cell's bottom left corner.
---@param tile TiledTile
---@param pixels vec2
---@param cell vec2 In pixels.
---@return vec2 corner In cells.
---@return vec2 size
local function boxOf(tile, pixels, cell)
  if swapsAxes(tile) then pixels = vec2(pixels.y, pixels.x) end
  local corner, size = tilesets.fit(tile, pixels, tile.set.data.tilerendersize == "grid" and cell or pixels)
  return corner / cell, size / cell
end

---@param tile TiledTile
---@param id integer Of the tile, or of a frame of its animation.
---@param cell vec2
---@return TileAppearance?
local function stillAppearance(tile, id, cell)
  local appearance = imageOf(tile.set, id)
  if not appearance then return nil end
  appearance.corner, appearance.size = boxOf(tile, vec2(appearance.source[3], appearance.source[4]), cell)
  appearance.flips, appearance.rotation = tile.flips, tile.turn
  return appearance
end

---@param tile TiledTile
---@param cell vec2 In pixels.
---@return TileAppearance?
function tilesets.appearance(tile, cell)
  local frames, milliseconds = {}, 0
  for i, frame in ipairs(tile.details.animation or {}) do
    milliseconds = milliseconds + frame.duration
    frames[i] = stillAppearance(tile, frame.tileid, cell) or {}
    frames[i].endTime = milliseconds / 1000
  end
  return frames[1] and { frames = frames } or stillAppearance(tile, tile.id, cell)
end

---@param tile TiledTile
---@return TileOutline[] outlines What was drawn on it in Tiled's collision editor, as fractions of its picture, y up.
function tilesets.outlines(tile)
  local outlines, grid = {}, tile.set.data.grid or {}
  local objects = tile.details.objectgroup and tile.details.objectgroup.objects or {}
  local pixels = objects[1] and tilesets.sizeOf(tile)
  local cell = grid.orientation == "isometric"
    and (grid.width or 0) * (grid.height or 0) > 0
    and vec2(grid.width, grid.height)
  for _, object in ipairs(objects) do
    local outline, position = shapes.outlineOf(object), vec2(object.x or 0, object.y or 0)
    if cell then position = shapes.isometric(position, cell) + vec2(cell.x / 2, pixels.y - cell.y) end
    outlines[#outlines + 1] = outline
      and shapes.moved(outline, function(point)
        local pixel = (cell and shapes.isometric(point, cell) or point):rotated(math.rad(object.rotation or 0))
          + position
        local across, down = pixel.x / pixels.x, pixel.y / pixels.y
        if swapsAxes(tile) then
          across, down = down, across
        end
        if tile.flips & FLIP_HORIZONTAL >> 1 ~= 0 then across = 1 - across end
        if tile.flips & FLIP_VERTICAL >> 1 ~= 0 then down = 1 - down end
        return vec2(across, 1 - down)
      end)
  end
  return outlines
end

---@param tile TiledTile
---@param cell vec2 In pixels.
---@return TileOutline[] outlines In cells.
function tilesets.outlinesInCell(tile, cell)
  local outlines = tilesets.outlines(tile)
  if not outlines[1] then return outlines end
  local corner, size = boxOf(tile, tilesets.sizeOf(tile), cell)
  for i, outline in ipairs(outlines) do
    outlines[i] = shapes.moved(outline, function(point)
      if tile.turn == 0 then return corner + point * size end
      return corner + size / 2 + ((point - vec2(0.5, 0.5)) * size * cell):rotated(tile.turn) / cell
    end)
  end
  return outlines
end

return tilesets
