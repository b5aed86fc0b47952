-- A plan is the common form of a map, whether it was read from rows of characters, from Tiled or from LDtk. This file
-- has its types, and what the readers use to build one.
local engine = (...).engine ---@type TilemapEngine

---What collides. In a cell, whose box is 1 by 1 with y up, it may be a band across it that merges with its neighbours.
---@class TileBody
---@field key string Equal for bodies that are alike.
---@field material table<string, any> Keys of a collider.
---@field bottom? number
---@field top? number
---@field polygons? vec2[][]
---@field lines? vec2[][]
---@field circle? { offset: vec2, radius: number } Only for an object.

---What is drawn in a cell: an animation, an image, or else the polygon in the colour.
---@class TileAppearance
---@field frames? TileAppearance[]
---@field frameCount? integer In the first frame.
---@field endTime? number Of a frame, in seconds.
---@field color? any
---@field polygon? vec2[]
---@field image? string
---@field transparentColor? string
---@field source? number[] Left, top, width and height in pixels.
---@field grid? vec2 With `frame`, in place of `source`.
---@field frame? integer
---@field corner? vec2 The image's bottom left, in cells.
---@field size? vec2
---@field rotation? number
---@field flips? integer 4 mirrors it sideways and 2 upside down, after 1 has swapped its axes.

---An image or a text that is not in a cell. Its vectors are in metres, and leave out its layer's offset.
---@class TileItem
---@field position vec2
---@field size vec2 For a text, the width at which it wraps or 0, and the height of its letters.
---@field rotation? number
---@field color? number[]
---@field appearance? TileAppearance
---@field text? string
---@field font? string
---@field align? string

---@class TileKind
---@field body? TileBody
---@field appearance? TileAppearance
---@field properties? table<string, any>
---@field class? string

---@class TileRange
---@field firstColumn integer
---@field firstRow integer
---@field columns integer
---@field rows integer

---@class TileLayerPlan
---@field name? string
---@field id? any It stays the same when the layer is renamed.
---@field isListed? boolean In `solidLayers`.
---@field layout TileLayout
---@field grid? TileGrid
---@field cells? TileRange Those of the grid.
---@field kindOf? fun(value: integer): TileKind? For a value in the grid.
---From a tile as scripts know it. It raises for an unknown one. Only tile layers have it.
---@field valueOf? fun(tile: any): integer
---@field tileOf? fun(value: integer): any The reverse, where the two differ.
---@field items TileItem[]
---@field bodies TileBody[] Of its objects, in metres.
---@field offset vec2
---@field drawn boolean
---@field color? number[]
---@field blend? BlendMode
---@field order number
---Among things of the same order, it is behind all others if this is -1, and in front of them if it is 1.
---@field depth? integer
---@field hasPlacements? boolean
---@field repeatsX? boolean
---@field repeatsY? boolean
---@field parallaxLag? vec2 The share of the camera's motion that it goes along with.
---@field parallaxOrigin? vec2

---@class TilePlacement
---@field key string The same in the next version of the map.
---@field prefab function
---@field spot TilemapSpot
---@field file? string
---@field line? integer

---@class TilePlan
---@field file? string
---@field layout TileLayout
---@field cells TileRange More than those of the layout only on an infinite map.
---@field gridOffset? vec2 Of the layout.
---@field bounds? Bounds If they are not those of the cells.
---@field isFramed? boolean A scene with no camera shows all of it, and not only what collides.
---@field layers TileLayerPlan[]
---@field mainLayer? string The one that methods use by default, if that is not the first.
---@field placements TilePlacement[]
---@field spots? TilemapSpot[] Of all its objects.
---@field properties? table<string, any>
---@field namedProperties? table<string, table<string, any>> Those of its layers and tilesets.
---@field background? string
---@field levels? TilemapLevel[]

---A plan that is being made.
---@class MapReading
---@field settings Tilemap
---@field result TilePlan
---@field file? string
---@field isExport? boolean It is one that Tiled exported to Lua.
---@field cellCount integer In all the layers so far.
---@field solidNames? table<string, boolean> Those of `solidLayers`, and whether each has been met.
---@field spots table<any, TilemapSpot> By id. One that has been referred to but not yet read has only its id.
---@field ids? table<any, boolean> Of all the objects that a reference may name, if those are known.
---@field referenced table<any, boolean> By id.
---@field unused { spot: TilemapSpot, line: integer? }[] Objects that are not placed, drawn or solid.

local plan = {}

local MAX_CELLS, MAX_CELLS_IN_ALL = 1 << 24, 1 << 27
local ONE_WAY_THICKNESS = 0.25
local MATERIAL_KEYS = { "friction", "restitution", "layer", "isTrigger", "oneWay", "surfaceSpeed", "rollingResistance" }
plan.MATERIAL_KEYS = MATERIAL_KEYS

---Raises at the line of the script that called into the map.
---@param format string
---@param ... any
function plan.fail(format, ...) engine.fail("Tilemap: " .. format:format(...)) end

---@param value any
---@param kind type
---@param what string
---@return any value
function plan.expect(value, kind, what)
  if type(value) ~= kind then
    plan.fail("%s: expected a %s, got %s", what, kind, value == nil and "nil" or "a " .. type(value))
  end
  return value
end

---@param columns integer
---@param rows integer
function plan.checkSize(columns, rows)
  if columns < 0 or rows < 0 or math.max(columns * 1.0 * rows, columns, rows) > MAX_CELLS then
    plan.fail("a map may have up to %d cells, and this one is %d by %d", MAX_CELLS, columns, rows)
  end
end

---@param ... table Where to look for each of a collider's keys; the first that has it wins.
---@return table<string, any>
function plan.material(...)
  local material = {}
  for _, key in ipairs(MATERIAL_KEYS) do
    for _, source in ipairs { ... } do
      if material[key] == nil then material[key] = source[key] end
    end
  end
  BoxCollider2D(material) -- raises if a value is wrong
  return material
end

---@param polygon vec2[]
---@return number? bottom Only if it is a rectangle as wide as the cell.
---@return number? top
local function bandOf(polygon)
  if #polygon ~= 4 then return end
  local bottom, top = math.huge, -math.huge
  for i, point in ipairs(polygon) do
    local following = polygon[i % 4 + 1]
    if (point.x ~= 0 and point.x ~= 1) or (point.x ~= following.x and point.y ~= following.y) then return end
    bottom, top = math.min(bottom, point.y), math.max(top, point.y)
  end
  return bottom, top
end

---@param oneWay? boolean
---@return vec2[] polygon What a tile with no shape of its own fills.
function plan.plainShape(oneWay)
  local bottom = oneWay and 1 - ONE_WAY_THICKNESS or 0
  return { vec2(0, bottom), vec2(1, bottom), vec2(1, 1), vec2(0, 1) }
end

---@param material table<string, any>
---@return string[] words The start of a body's key.
local function wordsOf(material)
  local words = {}
  for i, key in ipairs(MATERIAL_KEYS) do
    words[i] = tostring(material[key] or false)
  end
  return words
end

---@param material table<string, any>
---@param polygons vec2[][] None may cross itself.
---@param lines? vec2[][]
---@return TileBody
function plan.body(material, polygons, lines)
  local words, bottom, top = wordsOf(material), nil, nil
  if #polygons == 1 and not (lines and lines[1]) then
    bottom, top = bandOf(polygons[1])
  end
  if bottom then
    local key = ("%s %a %a"):format(table.concat(words, " "), bottom, top)
    return { key = key, material = material, bottom = bottom, top = top, polygons = polygons }
  end
  for kind, paths in ipairs { polygons, lines } do
    for _, path in ipairs(paths) do
      words[#words + 1] = kind == 1 and "polygon" or "line"
      for _, point in ipairs(path) do
        words[#words + 1] = ("%a,%a"):format(point.x, point.y)
      end
    end
  end
  return { key = table.concat(words, " "), material = material, polygons = polygons, lines = lines }
end

---@param material table<string, any>
---@param circle { offset: vec2, radius: number }
---@return TileBody
function plan.circle(material, circle)
  local key = ("%s %a,%a %a"):format(
    table.concat(wordsOf(material), " "),
    circle.offset.x,
    circle.offset.y,
    circle.radius
  )
  return { key = key, material = material, circle = circle }
end

---The body of a tile that has no shape of its own.
---@param material table<string, any>
---@param layout? TileLayout
---@return TileBody
function plan.plainBody(material, layout)
  local outline = layout and layout.outline
  local body = plan.body(material, { outline or plan.plainShape(material.oneWay) })
  -- Isometric cells merge too, into parallelograms.
  if layout and layout.isIsometric then
    body.bottom, body.top = 0, 1
  end
  return body
end

---@param ... table? Later tables override earlier ones.
---@return table
function plan.merged(...)
  local result = {}
  for i = 1, select("#", ...) do
    for key, value in pairs(select(i, ...) or {}) do
      result[key] = value
    end
  end
  return result
end

---@param tile any
---@return integer
function plan.tileNumber(tile)
  local value = type(tile) == "number" and math.tointeger(tile)
  if not value or value < 0 or value >> 32 ~= 0 then plan.fail("expected a tile's number, got %s", tostring(tile)) end
  return value --[[@as integer]]
end

---@param layout TileLayout
---@return TileRange
function plan.cellsOf(layout) return { firstColumn = 1, firstRow = 1, columns = layout.columns, rows = layout.rows } end

---@param reading MapReading
---@param name string?
---@param layout TileLayout
---@return TileLayerPlan
function plan.addLayer(reading, name, layout)
  local order = reading.settings.order
  local layer =
    { name = name, layout = layout, items = {}, bodies = {}, offset = vec2(0, 0), drawn = true, order = order }
  table.insert(reading.result.layers, layer)
  return layer
end

---@param reading MapReading
---@param layer TileLayerPlan
---@param cells TileRange
function plan.addGrid(reading, layer, cells)
  plan.checkSize(cells.columns, cells.rows)
  reading.cellCount = reading.cellCount + cells.columns * cells.rows
  if reading.cellCount > MAX_CELLS_IN_ALL then
    plan.fail("a map's layers may have up to %d cells in all", MAX_CELLS_IN_ALL)
  end
  layer.cells, layer.grid = cells, engine.newGrid(cells.firstColumn, cells.firstRow, cells.columns, cells.rows)
end

---@param reading MapReading
---@param name string?
---@return boolean isListed In `solidLayers`.
function plan.isListed(reading, name)
  local names = reading.solidNames
  if not (name and names and names[name] ~= nil) then return false end
  names[name] = true
  return true
end

---The first of a name wins.
---@param reading MapReading
---@param name string?
---@param properties table<string, any>
function plan.nameProperties(reading, name, properties)
  local named = assert(reading.result.namedProperties)
  if name and not named[name] then named[name] = properties end
end

return plan
