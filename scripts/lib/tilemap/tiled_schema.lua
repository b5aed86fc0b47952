-- The shapes of Tiled's files, in the terms of its JSON format. Its XML and its Lua exports are converted to these.
local schema = (...).schema
local list, choice = schema.list, schema.choice

---Before Tiled 1.2, properties were an object, and their types another.
---@param values any
---@param types any
---@return any properties
local function listProperties(values, types)
  if type(values) ~= "table" or values[1] ~= nil then return values end
  local properties = {}
  for name, value in pairs(values) do
    properties[#properties + 1] = { name = name, value = value, type = type(types) == "table" and types[name] or nil }
  end
  return properties
end

---@param node table
local function upgradeProperties(node) node.properties = listProperties(node.properties, node.propertytypes) end

---Tiles and their properties were objects too, whose keys were the tiles' ids.
---@param set table
local function upgradeTileset(set)
  upgradeProperties(set)
  local byId = set.tiles or {}
  if type(byId) ~= "table" or byId[1] ~= nil then return end
  local types = type(set.tilepropertytypes) == "table" and set.tilepropertytypes or {}
  for id, values in pairs(type(set.tileproperties) == "table" and set.tileproperties or {}) do
    byId[id] = type(byId[id]) == "table" and byId[id] or {}
    byId[id].properties = listProperties(values, types[id])
  end
  set.tiles = {}
  for id, tile in pairs(byId) do
    if type(tile) == "table" then tile.id = math.tointeger(tonumber(id)) or id end
    set.tiles[#set.tiles + 1] = tile
  end
end

local PROPERTIES = list { "name", name = "string", type = "string" }
local POINT = { "x", "y", x = "number", y = "number" }

local OBJECT = schema.upgrading({
  id = "count",
  name = "string",
  type = "string",
  class = "string",
  template = "string",
  gid = "count",
  x = "number",
  y = "number",
  width = "number",
  height = "number",
  rotation = "number",
  opacity = "number",
  visible = "boolean",
  ellipse = "boolean",
  capsule = "boolean",
  point = "boolean",
  polygon = list(POINT),
  polyline = list(POINT),
  properties = PROPERTIES,
  text = {
    text = "string",
    fontfamily = "string",
    pixelsize = "number",
    color = "color",
    wrap = "boolean",
    bold = "boolean",
    italic = "boolean",
    underline = "boolean",
    strikeout = "boolean",
    kerning = "boolean",
    halign = choice("left", "center", "right", "justify"),
    valign = choice("top", "center", "bottom"),
  },
}, upgradeProperties)

local LAYER = schema.upgrading({
  "type",
  type = "string",
  id = "count",
  name = "string",
  x = "number",
  y = "number",
  width = "count",
  height = "count",
  offsetx = "number",
  offsety = "number",
  parallaxx = "number",
  parallaxy = "number",
  opacity = "number",
  visible = "boolean",
  tintcolor = "color",
  mode = "string",
  properties = PROPERTIES,
  encoding = "string",
  compression = "string",
  chunks = list { "x", "y", "width", "height", x = "whole", y = "whole", width = "positive", height = "positive" },
  draworder = choice("topdown", "index"),
  objects = list(OBJECT),
  image = "string",
  transparentcolor = "color",
  repeatx = "boolean",
  repeaty = "boolean",
}, upgradeProperties)
LAYER.layers = list(LAYER)

local TILE = schema.upgrading({
  "id",
  id = "count",
  type = "string",
  class = "string",
  image = "string",
  transparentcolor = "color",
  x = "count",
  y = "count",
  width = "count",
  height = "count",
  properties = PROPERTIES,
  objectgroup = { objects = list(OBJECT) },
  animation = list { "tileid", "duration", tileid = "count", duration = "count" },
}, upgradeProperties)

local TILESET = schema.upgrading({
  firstgid = "positive",
  source = "string",
  name = "string",
  image = "string",
  transparentcolor = "color",
  tilewidth = "count",
  tileheight = "count",
  margin = "count",
  spacing = "count",
  columns = "count",
  tilecount = "count",
  tileoffset = { x = "number", y = "number" },
  grid = { orientation = "string", width = "count", height = "count" },
  objectalignment = "string",
  tilerendersize = choice("tile", "grid"),
  fillmode = choice("stretch", "preserve-aspect-fit"),
  properties = PROPERTIES,
  tiles = list(TILE),
}, upgradeTileset)

local MAP = schema.upgrading({
  "width",
  "height",
  "tilewidth",
  "tileheight",
  "layers",
  width = "count",
  height = "count",
  tilewidth = "positive",
  tileheight = "positive",
  orientation = choice("orthogonal", "isometric", "staggered", "hexagonal", "oblique"),
  renderorder = choice("right-down", "right-up", "left-down", "left-up"),
  staggeraxis = choice("x", "y"),
  staggerindex = choice("odd", "even"),
  infinite = "boolean",
  hexsidelength = "count",
  parallaxoriginx = "number",
  parallaxoriginy = "number",
  backgroundcolor = "color",
  properties = PROPERTIES,
  tilesets = list(TILESET),
  layers = list(LAYER),
}, upgradeProperties)

return { map = MAP, tileset = TILESET, template = { "object", object = OBJECT, tileset = TILESET } }
