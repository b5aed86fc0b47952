-- Rearranges a map that Tiled exported to Lua as its JSON format has it. The export itself is not changed.
local modules = ...
local plan, properties = modules.plan, modules.properties

---Only Tiled writes colours as #AARRGGBB, so a table that was made in any other way keeps its strings.
local isFromTiled = false

---@param channels any
---@return any color
local function colorOf(channels)
  if type(channels) ~= "table" then return channels end
  local bytes = {}
  for i, channel in ipairs { 4, 1, 2, 3 } do
    bytes[i] = math.floor(math.min(math.max(channels[channel] or 255, 0), 255) + 0.5)
  end
  return ("#%02x%02x%02x%02x"):format(table.unpack(bytes))
end

---@param node any
---@param what string
---@return table copy With its properties as a list.
local function copyOf(node, what)
  local copy = plan.merged(plan.expect(node, "table", what))
  copy.properties, copy.line = {}, nil
  for name, value in pairs(node.properties or {}) do
    table.insert(copy.properties, { name = name, type = isFromTiled and properties.EXPORTED or "any", value = value })
  end
  return copy
end

---@param nodes any
---@param what string
---@param convert fun(node: any): table
---@return table[]
local function convertAll(nodes, what, convert)
  local converted = {}
  for i, node in ipairs(plan.expect(nodes, "table", what)) do
    converted[i] = convert(node)
  end
  return converted
end

---@param exported any
---@return table
local function convertObject(exported)
  local object = copyOf(exported, "an object")
  if object.shape == "ellipse" or object.shape == "capsule" or object.shape == "point" then
    object[object.shape] = true
  end
  object.text = object.shape == "text" and plan.merged(exported, { color = colorOf(exported.color) }) or nil
  return object
end

---@param exported any
---@return table
local function convertLayer(exported)
  local layer = copyOf(exported, "a layer")
  layer.tintcolor, layer.width, layer.height = colorOf(layer.tintcolor), nil, nil
  if layer.type == "group" then layer.layers = convertAll(layer.layers, "the map's layers", convertLayer) end
  if layer.type == "objectgroup" then
    layer.objects = convertAll(layer.objects or {}, "a layer's objects", convertObject)
  end
  return layer
end

---@param exported any
---@return table
local function convertTile(exported)
  local tile = copyOf(exported, "a tile")
  tile.objectgroup = tile.objectGroup
    and { objects = convertAll(tile.objectGroup.objects or {}, "a tile's objects", convertObject) }
  return tile
end

---@param exported any
---@return table
local function convertTileset(exported)
  local set = copyOf(exported, "a tileset")
  plan.expect(set.firstgid, "number", "a tileset's firstgid")
  set.source, set.isExported = not set.tilewidth and set.filename or nil, true
  set.tiles = convertAll(set.tiles or {}, "a tileset's tiles", convertTile)
  return set
end

---@param exported any
---@return table map
return function(exported)
  if type(exported) ~= "table" then plan.fail "it returns no table, so it is not a map that Tiled exported to Lua" end
  for _, key in ipairs { "width", "height", "tilewidth", "tileheight" } do
    if math.type(exported[key]) ~= "integer" or exported[key] < 1 then
      plan.fail("the map has no %s, so it is not one that Tiled exported to Lua", key)
    end
  end
  isFromTiled = exported.tiledversion ~= nil
  local map, origin = copyOf(exported, "the map"), exported.parallaxorigin or {}
  map.parallaxoriginx, map.parallaxoriginy, map.backgroundcolor = origin.x, origin.y, colorOf(map.backgroundcolor)
  map.tilesets = convertAll(map.tilesets or {}, "the map's tilesets", convertTileset)
  map.layers = convertAll(map.layers, "the map's layers", convertLayer)
  return map
end
