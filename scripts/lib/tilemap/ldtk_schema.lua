-- The shapes of LDtk's files, as far as they are read.
local schema = (...).schema
local list = schema.list

local NUMBERS = list "number"
local FIELDS = list { "__identifier", "__type", __identifier = "string", __type = "string" }
local TILES = list { "px", "src", px = NUMBERS, src = list "count", f = "count", a = "number", t = "count" }
local RECTANGLE = { tilesetUid = "count", x = "count", y = "count", w = "count", h = "count" }

local ENTITY = {
  "__identifier",
  "px",
  __identifier = "string",
  iid = "string",
  defUid = "count",
  px = NUMBERS,
  __pivot = NUMBERS,
  width = "number",
  height = "number",
  __tile = RECTANGLE,
  fieldInstances = FIELDS,
}

local LAYER = {
  "__identifier",
  "__type",
  "__gridSize",
  "__cWid",
  "__cHei",
  __identifier = "string",
  __type = "string",
  __gridSize = "positive",
  __cWid = "count",
  __cHei = "count",
  __opacity = "number",
  __pxTotalOffsetX = "number",
  __pxTotalOffsetY = "number",
  __tilesetDefUid = "count",
  layerDefUid = "count",
  visible = "boolean",
  gridTiles = TILES,
  autoLayerTiles = TILES,
  entityInstances = list(ENTITY),
}

local LEVEL = {
  "identifier",
  "pxWid",
  "pxHei",
  identifier = "string",
  iid = "string",
  pxWid = "positive",
  pxHei = "positive",
  worldX = "number",
  worldY = "number",
  externalRelPath = "string",
  __bgColor = "color",
  bgRelPath = "string",
  __bgPos = { "topLeftPx", "scale", "cropRect", topLeftPx = NUMBERS, scale = NUMBERS, cropRect = NUMBERS },
  bgPos = "string",
  fieldInstances = FIELDS,
  layerInstances = list(LAYER),
}

local DEFINITIONS = {
  layers = list {
    "uid",
    uid = "count",
    parallaxFactorX = "number",
    parallaxFactorY = "number",
    parallaxScaling = "boolean",
    intGridValues = list { value = "count", identifier = "string", color = "color", tile = RECTANGLE },
  },
  tilesets = list {
    "uid",
    "tileGridSize",
    uid = "count",
    identifier = "string",
    relPath = "string",
    tileGridSize = "positive",
    padding = "count",
    spacing = "count",
    __cWid = "count",
    customData = list { "tileId", "data", tileId = "count", data = "string" },
    enumTags = list { "enumValueId", "tileIds", enumValueId = "string", tileIds = list "count" },
  },
  entities = list {
    "uid",
    uid = "count",
    width = "number",
    height = "number",
    tileRenderMode = "string",
    tileOpacity = "number",
  },
}

local PROJECT = {
  "defs",
  defs = DEFINITIONS,
  defaultGridSize = "positive",
  worldLayout = "string",
  levels = list(LEVEL),
  worlds = list { levels = list(LEVEL), worldLayout = "string" },
}

return { project = PROJECT, level = LEVEL, rectangle = RECTANGLE, point = { "cx", "cy", cx = "whole", cy = "whole" } }
