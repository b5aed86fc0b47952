-- What a type alone cannot tell: the values that get a call past its checks, and those that test the checks.
local samples = {}

local images = { "fixtures/sheet.png", "fixtures/tall.png", "fixtures/tiles/shapes.png" }
local buttons = { "a", "space", "mouse1", "pad.a" }
local shader = "fixtures/tint.glsl"
local tiles = { "#", "=", "/", "c", " " }

-- Strings, by the name of the parameter or property.
samples.strings = {
  image = { images[1], images[2], images[3], "fixtures/hero.json" },
  animation = { "run", "back", "swing", "twice", "missing" },
  path = { "a", "a/b", "..", "/b", "../c", "note.txt", "fixtures/tone.wav", "fixtures/tone.wav", images[1], shader },
  scene = { "main.lua" },
  map = {
    "fixtures/tiles/map.lua",
    "fixtures/maps/level.tmx",
    "fixtures/maps/infinite.tmj",
    "fixtures/maps/world.ldtk",
  },
  name = { "a", "b", "c", "space" },
  negative = buttons,
  positive = buttons,
  ["..."] = buttons,
  color = { "#ff8000", "#00ff0080" },
  background = { "#102030" },
  method = { "meddle", "destroy", "missing" },
  ease = { "outBack", "inOutElastic" },
  onDone = { "meddle" },
  action = { "meddle" },
  rows = { "##=/", "#  c", "####" },
  tile = tiles,
  key = tiles,
  icon = images,
  cursor = { "hand", "none", images[1] },
  text = { "a b", "two\nlines", "\u{5e9}\u{5dc}\u{5d5}\u{5dd} (1)", "\u{644}\u{627}\u{645}", "e\u{301}\u{4e2d}" },
}
samples.shader = shader
samples.words = { "default", "a", "b", "c" }

-- Keys for a tween to move.
samples.tweened = {
  { name = "a", type = "number" },
  { name = "position", type = "vec2" },
  { name = "rotation", type = "number" },
  { name = "scale", type = "number" },
  { name = "color", type = "Color" },
  { name = "volume", type = "number" },
}

-- Parts without which a description is refused, by its type.
local triangle = { { 0, 0 }, { 1, 0 }, { 0, 1 } }
local tetrahedron = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }
samples.essentials = {
  ConvexCollider3D = { points = tetrahedron },
  MeshCollider3D = { vertices = tetrahedron, triangles = { { 1, 2, 3 }, { 1, 3, 4 } } },
  HeightFieldCollider3D = { heights = { { 0, 1, 0 }, { 0, 0, 1 } } },
  PolygonCollider2D = { points = triangle },
  EdgeCollider2D = { points = triangle },
  VerletBody2D = { points = triangle, chains = { { 1, 2 } }, springs = { { 2, 3 } } },
  VerletBody3D = { points = tetrahedron, chains = { { 1, 2 } }, springs = { { 2, 3 } } },
  Rope3D = { length = 2, segments = 5 },
  Cloth3D = { columns = 3, rows = 3 },
  Rope2D = { length = 2, segments = 5 },
  Cloth2D = { columns = 3, rows = 3 },
  SpriteRenderer = { image = images[1], grid = { 2, 2 } },
  SpriteCollider2D = { image = images[3] },
  Tilemap = {
    rows = samples.strings.rows,
    legend = {
      ["#"] = { solid = true },
      ["="] = { oneWay = true },
      ["/"] = { slope = { 0, 1 } },
      c = GameObject { CircleCollider2D {} },
    },
  },
}

-- stylua: ignore
samples.extremeNumbers = {
  0, -0.0, -1, 5e-324, 1e-300, 1e-45, 1e-38, 1e-20, 1e-9, 1e-6, 1e-4, 1e-3, 255, 1e3, 1e4, 65536, 1e5, 1e6, 1e7, 1e9,
  (1 << 31) - 1, 1 << 31, 1 << 32, 1e12, 1e15, 1 << 53, math.maxinteger, math.mininteger, 1e20, 1e30, 3.4e38, 1e39,
  1e154, 1e300, 1.7976931348623157e308, math.huge, 0 / 0,
}

-- stylua: ignore
samples.oddStrings = {
  "", "\0", "a\0b", "\xff\xfe", "\u{10ffff}", "%s%n%", "/", "//", "../..", ".", "#", "#12", "1", "1e999", "\n",
  "__index", "__gc", "gameObject", "valid", "enabled", "awake", "*t", "count", ("long/"):rep(1000), ("x"):rep(300),
}

return samples
