-- Reads the object layers of a Tiled map.
local modules = ...
local spots = modules.spots
local engine = modules.engine ---@type TilemapEngine
local plan, place, documents, properties, shapes, tilesets =
  modules.plan, modules.place, modules.documents, modules.properties, modules.shapes, modules.tilesets

-- The anchor point of a tile object, as fractions of its width and height from its top left.
local ALIGNMENTS = {
  topleft = vec2(0, 0),
  top = vec2(0.5, 0),
  topright = vec2(1, 0),
  left = vec2(0, 0.5),
  center = vec2(0.5, 0.5),
  right = vec2(1, 0.5),
  bottomleft = vec2(0, 1),
  bottom = vec2(0.5, 1),
  bottomright = vec2(1, 1),
}
local UNIT_SQUARE = { points = { vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1) } }
local SHAPE_KEYS = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }
-- In ems. Tiled sets a line by its font's ascent and descent, which are these for the built-in font.
local LINE_HEIGHT, LINE_SPACING = 1.164, 1.25

---An object with its template applied.
---@class TiledObject
---@field data table
---@field tile? TiledTile
---@field properties table<string, any>
---@field size vec2 In pixels, like the rest.
---@field position vec2 Of its anchor on Tiled's screen, without its layer's offset.
---@field turn number Clockwise, about its anchor.
---@field isProjected boolean Its shape lies on the ground of an isometric map.

---@param sets Tileset[]
---@param object table
---@return TiledTile?
local function tileOf(sets, object)
  if object.gid == 0 then
    place.warn "the export has lost the tile of an object, as happens to a template's; use the .tmx file itself"
  end
  if (object.gid or 0) == 0 then return nil end
  return tilesets.find(sets, object.gid)
    or plan.fail(
      "tile %d is in none of the map's tilesets, and object %s uses it",
      tilesets.numberOf(object.gid),
      object.id or ""
    )
end

---@param reading TiledReading
---@param instance table
---@return table data
---@return TiledTile? tile
---@return table<string, any> properties
local function openTemplate(reading, instance)
  local file = place.resolve(reading.file, instance.template)
  local template = documents.open(file, modules.tiled_schema.template, "template")
  reading.templateSets[file] = reading.templateSets[file]
    or { template.tileset and tilesets.open(template.tileset, file) }
  place.enter(file, template.object)
  local data, tile = plan.merged(template.object), tileOf(reading.templateSets[file], template.object)
  for _, key in ipairs(SHAPE_KEYS) do
    for _, other in ipairs(instance[key] and SHAPE_KEYS or {}) do
      data[other] = nil
    end
  end
  if tilesets.classOf(instance) then data.class = nil end
  return plan.merged(data, instance), tile, properties.read(reading, template.object.properties, file)
end

---@param reading TiledReading
---@param instance table
---@return TiledObject
local function resolve(reading, instance)
  local data, tile, inherited = instance, nil, nil
  place.enter(reading.file, instance)
  if instance.template then
    data, tile, inherited = openTemplate(reading, instance)
    place.enter(reading.file, instance)
  end
  if reading.isExport and (type(data.x) ~= "number" or type(data.y) ~= "number") then
    plan.fail("object %s has no position", data.id or data.name)
  end
  tile = tileOf(reading.sets, instance) or tile
  local size = vec2(data.width or 0, data.height or 0)
  if tile and size.x * size.y == 0 then size = tilesets.sizeOf(tile) end
  local ofTile = tile and properties.read(reading, tile.details.properties, tile.set.file)
  local own = properties.read(reading, instance.properties, reading.file)
  place.enter(reading.file, instance)
  local position, isIsometric = vec2(data.x or 0, data.y or 0), reading.layout.isIsometric
  if isIsometric then
    position = shapes.isometric(position, reading.cell) + vec2(reading.map.height * reading.cell.x / 2, 0)
  end
  return {
    data = data,
    tile = tile,
    properties = plan.merged(ofTile, inherited, own),
    size = size,
    position = position,
    turn = math.rad(data.rotation or 0),
    isProjected = isIsometric and not tile and not data.text or false,
  }
end

---@param reading TiledReading
---@param object TiledObject
---@return vec2 corner Its top left, from its anchor, before it is turned.
local function cornerOf(reading, object)
  if not object.tile then return vec2(0, 0) end
  local usual = reading.layout.isIsometric and ALIGNMENTS.bottom or ALIGNMENTS.bottomleft
  return -(ALIGNMENTS[object.tile.set.data.objectalignment] or usual) * object.size
end

---@param reading TiledReading
---@param object TiledObject
---@param point vec2 From its anchor.
---@return vec2 offset The same on the screen, before it is turned.
local function projected(reading, object, point)
  return object.isProjected and shapes.isometric(point, reading.cell) or point
end

---@param reading TiledReading
---@param object TiledObject
---@param point vec2 From its anchor, in pixels with y down.
---@param offset? vec2 Its layer's, in pixels.
---@return vec2 metres
local function locate(reading, object, point, offset)
  local turned = projected(reading, object, point):rotated(object.turn)
  return reading.toMetres((offset or vec2(0, 0)) + object.position + turned)
end

---@param reading TiledReading
---@param object TiledObject
---@return vec2 corner The top left of its tile's picture, from its anchor.
---@return vec2 size
local function pictureBox(reading, object)
  local corner, size = tilesets.fit(object.tile, tilesets.sizeOf(object.tile), object.size)
  return cornerOf(reading, object) + vec2(corner.x, object.size.y - corner.y - size.y), size
end

---@param reading TiledReading
---@param object TiledObject
---@return TileItem?
local function pictureOf(reading, object)
  local appearance = tilesets.appearance(object.tile, reading.cell)
  local corner, size = pictureBox(reading, object)
  return appearance
    and {
      appearance = appearance,
      position = locate(reading, object, corner + size / 2),
      size = size * reading.scale,
      rotation = 0 - object.turn,
      color = { 1, 1, 1, object.data.opacity or 1 },
    }
end

---@param object TiledObject
---@param text table
local function warnOfTextStyle(object, text)
  if not object.properties.font and (text.fontfamily or "sans-serif"):lower():gsub(" ", "-") ~= "sans-serif" then
    place.warn(
      "the font '%s' is replaced by the built-in one; give the text a file property called font",
      text.fontfamily
    )
  end
  for _, style in ipairs { "bold", "italic", "underline", "strikeout" } do
    if text[style] then place.warn("the text style '%s' is not supported", style) end
  end
  if text.kerning == false then place.warn "text without kerning is not supported" end
  if text.halign == "justify" then place.warn "justified text is not supported, and is aligned to the left" end
end

---@param reading TiledReading
---@param object TiledObject
---@return TileItem
local function textOf(reading, object)
  local text, room, font = object.data.text, object.size, object.properties.font
  warnOfTextStyle(object, text)
  local em, wrap = math.max(text.pixelsize or 16, 1), text.wrap and math.max(room.x, 0) or 0
  local digits = ((properties.color(text.color) or "#000000") .. "ff"):sub(2, 9)
  local red, green, blue, alpha = string.unpack("BBBB", string.pack(">I4", tonumber(digits, 16)))
  local item = {
    text = text.text or "",
    font = type(font) == "string" and font:lower():find "%.[ot]tf$" and font or nil,
    align = (text.halign == "center" or text.halign == "right") and text.halign or "left",
    size = vec2(wrap, em) * reading.scale,
    rotation = 0 - object.turn,
    color = { red / 255, green / 255, blue / 255, alpha / 255 * (object.data.opacity or 1) },
  }
  local height = (LINE_HEIGHT + (engine.countLines(wrap / em, item) - 1) * LINE_SPACING) * em
  local across, down = ALIGNMENTS[item.align].x, ALIGNMENTS[text.valign or "top"].y
  item.position = locate(reading, object, vec2(across * room.x, down * (room.y - height) + height / 2))
  return item
end

---@param reading TiledReading
---@param object TiledObject
---@return TileOutline[] outlines In metres.
local function outlinesOf(reading, object)
  if not object.tile then
    local outline = not object.data.text and shapes.outlineOf(object.data) or nil
    return { outline and shapes.moved(outline, function(point) return locate(reading, object, point) end) }
  end
  local outlines, corner, size = tilesets.outlines(object.tile), pictureBox(reading, object)
  outlines[1] = outlines[1] or UNIT_SQUARE
  for i, outline in ipairs(outlines) do
    outlines[i] = shapes.moved(
      outline,
      function(point) return locate(reading, object, corner + vec2(point.x, 1 - point.y) * size) end
    )
  end
  return outlines
end

---@param reading TiledReading
---@param context TiledContext
---@param object TiledObject
---@return TileBody?
local function bodyOf(reading, context, object)
  local own = shapes.collisionKeys(object.properties)
  local isSolid = context.listed or (not reading.solidNames and context.collision.solid == true)
  if not isSolid or own.solid == false then return nil end
  local material, data = plan.material(own, context.collision, reading.settings), object.data
  if data.ellipse and object.size.x == object.size.y and not object.isProjected then
    local circle = { offset = locate(reading, object, object.size / 2), radius = object.size.x / 2 * reading.scale }
    if engine.accepts(CircleCollider2D, circle) then return plan.circle(material, circle) end
  end
  return shapes.body(material, outlinesOf(reading, object), data.id and "object " .. data.id or "an object")
end

---@param object TiledObject
---@return "tile"|"rectangle"|"polygon"|"polyline"|"ellipse"|"capsule"|"point"|"text"
local function shapeOf(object)
  for _, key in ipairs(SHAPE_KEYS) do
    if object.data[key] then return key end
  end
  return object.tile and "tile" or "rectangle"
end

---@param reading TiledReading
---@param context TiledContext
---@param object TiledObject
---@return TilemapSpot
local function spotOf(reading, context, object)
  local data, spot = object.data, spots.begin(reading, object.data.id)
  local centre = cornerOf(reading, object) + object.size / 2
  spot.position, spot.size = locate(reading, object, centre, context.offset), object.size * reading.scale
  spot.rotation, spot.shape, spot.properties = 0 - object.turn, shapeOf(object), object.properties
  spot.name, spot.class =
    data.name or "", tilesets.classOf(data) or object.tile and tilesets.classOf(object.tile.details)
  spot.text, spot.visible = data.text and data.text.text, data.visible
  local outline = (data.polygon or data.polyline or object.isProjected) and shapes.outlineOf(data)
  local from = (data.polygon or data.polyline) and vec2(0, 0) or centre
  spot.points = outline
      and shapes.moved(
        outline,
        function(point) return projected(reading, object, point - from) * vec2(1, -1) * reading.scale end
      ).points
    or nil
  return spot
end

---@param items { item: TileItem, y: number, index: integer }[]
local function sortTopDown(items)
  table.sort(items, function(a, b) return a.y < b.y or (a.y == b.y and a.index < b.index) end)
end

---@param reading TiledReading
---@param context TiledContext
---@param layer table
---@param result TileLayerPlan
return function(reading, context, layer, result)
  local drawn = {}
  for index, instance in ipairs(layer.objects or {}) do
    local object = resolve(reading, instance)
    local spot = spotOf(reading, context, object)
    local item = object.tile and pictureOf(reading, object) or object.data.text and textOf(reading, object) or nil
    local key = ("%s %s"):format(spot.class, spot.id or ("%s %d"):format(layer.name, index))
    if not spots.place(reading, result, spot, key, item) then
      local body = bodyOf(reading, context, object)
      result.bodies[#result.bodies + 1] = body
      if item and object.data.visible ~= false then
        drawn[#drawn + 1] = { item = item, y = object.position.y, index = index }
      end
      if not (body or item) and context.collision.solid ~= false and object.properties.solid ~= false then
        table.insert(reading.unused, { spot = spot, line = instance.line })
      end
    end
  end
  if layer.draworder ~= "index" then sortTopDown(drawn) end
  for i, entry in ipairs(drawn) do
    result.items[i] = entry.item
  end
end
