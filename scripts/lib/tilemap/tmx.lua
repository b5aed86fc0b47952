-- Rearranges the elements of Tiled's XML files as its JSON format has them. Values stay text until they are checked.
local modules = ...
local plan, place = modules.plan, modules.place

local LAYER_TYPES = { layer = "tilelayer", objectgroup = "objectgroup", imagelayer = "imagelayer", group = "group" }
-- These only help to edit a map.
local EDITING_AIDS = { editorsettings = true, terraintypes = true, wangsets = true, transformations = true }

local file ---@type string

---For each element, what each of its children does to the node that is made from it.
---@type table<string, table<string, fun(node: table, child: XmlElement)>>
local CHILDREN = {}

---@param element XmlElement
---@param kind? string A key of CHILDREN. The default is the element's name.
---@return table node
local function convert(element, kind)
  local node, readers = element.attributes, CHILDREN[kind or element.name] or {} ---@type table
  for _, child in ipairs(element) do
    place.enter(file, child)
    if readers[child.name] then
      readers[child.name](node, child)
    elseif not EDITING_AIDS[child.name] then
      place.warn("<%s> within <%s> is not supported, and is left out", child.name, element.name)
    end
  end
  node.line = element.line
  return node
end

---@param node table
---@param key string
---@param item table
local function append(node, key, item)
  if type(node[key]) ~= "table" then node[key] = {} end
  table.insert(node[key], item)
end

---@param key string
---@param kind? string
---@return fun(node: table, child: XmlElement)
local function listedAs(key, kind)
  return function(node, child) append(node, key, convert(child, kind)) end
end

---@param node table
---@param child XmlElement
local function keep(node, child) node[child.name] = convert(child) end

---@param node table
---@param child XmlElement
local function flag(node, child) node[child.name] = true end

---@param element XmlElement A property, or an item of a list.
---@return table
local function convertProperty(element)
  local property = convert(element, "property")
  if property.value == nil and property.type ~= "class" and property.type ~= "list" then
    property.value = element.text
  end
  return property
end

---@param node table
---@param child XmlElement
local function readProperties(node, child) node.properties = convert(child).properties end

---@param node table
---@param child XmlElement
local function readImage(node, child)
  if child[1] then return place.warn "images that are embedded in a map are not supported, and are left out" end
  node.image, node.transparentcolor = child.attributes.source, child.attributes.trans
end

---@param node table
---@param child XmlElement
local function readPoints(node, child)
  node[child.name] = {}
  for pair in (child.attributes.points or ""):gmatch "%S+" do
    local x, y = pair:match "^([^,]*),(.*)$"
    append(node, child.name, { x = x or pair, y = y, line = child.line })
  end
end

---@param element XmlElement The data of a layer, or a chunk of it.
---@param encoding string?
---@return string|table
local function tilesOf(element, encoding)
  if encoding then return element.text end
  local tiles = {}
  for i, tile in ipairs(element) do
    tiles[i] = tonumber(tile.attributes.gid or 0) or false
  end
  return tiles
end

---@param layer table
---@param data XmlElement
local function readData(layer, data)
  layer.encoding, layer.compression = data.attributes.encoding, data.attributes.compression
  if not (data[1] and data[1].name == "chunk") then
    layer.data = tilesOf(data, layer.encoding)
    return
  end
  for _, element in ipairs(data) do
    local chunk = element.attributes ---@type table
    chunk.data, chunk.line = tilesOf(element, layer.encoding), element.line
    append(layer, "chunks", chunk)
  end
end

---@param node table
---@param child XmlElement
local function readLayer(node, child)
  local layer = convert(child)
  layer.type = LAYER_TYPES[child.name]
  append(node, "layers", layer)
end

CHILDREN.properties = { property = function(node, child) append(node, "properties", convertProperty(child)) end }
CHILDREN.property =
  { properties = readProperties, item = function(node, child) append(node, "value", convertProperty(child)) end }
CHILDREN.map = { properties = readProperties, tileset = listedAs "tilesets" }
CHILDREN.group = { properties = readProperties }
for name in pairs(LAYER_TYPES) do
  CHILDREN.map[name], CHILDREN.group[name] = readLayer, readLayer
end
CHILDREN.layer = { properties = readProperties, data = readData }
CHILDREN.imagelayer = { properties = readProperties, image = readImage }
CHILDREN.objectgroup = { properties = readProperties, object = listedAs "objects" }
CHILDREN.object = {
  properties = readProperties,
  ellipse = flag,
  capsule = flag,
  point = flag,
  polygon = readPoints,
  polyline = readPoints,
  text = function(node, child)
    keep(node, child)
    node.text.text = child.text
  end,
}
CHILDREN.tileset =
  { properties = readProperties, image = readImage, tileoffset = keep, grid = keep, tile = listedAs "tiles" }
CHILDREN.tile = {
  properties = readProperties,
  image = readImage,
  objectgroup = keep,
  animation = function(node, child) node.animation = convert(child).frames end,
}
CHILDREN.animation = { frame = listedAs "frames" }
CHILDREN.template = { tileset = keep, object = keep }

---@param root XmlElement
---@param path string
---@param kind "map"|"tileset"|"template"
---@return table
return function(root, path, kind)
  file = path
  place.enter(file, root)
  if root.name ~= kind then plan.fail("expected <%s>, but the file holds <%s>", kind, root.name) end
  local node = convert(root)
  if kind == "map" then node.layers = node.layers or {} end
  return node
end
