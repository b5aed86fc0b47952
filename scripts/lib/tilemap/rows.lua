-- Reads rows of characters and their legend into a plan.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan, Layout = modules.plan, modules.layout

local DEFAULT_LEGEND = { ["#"] = {} }
local BLANK = { [" "] = true, ["."] = true }
local NO_BREAK_SPACE = "\u{a0}"
local ENTRY_KEYS = {
  solid = "boolean",
  oneWay = "boolean",
  isTrigger = "boolean",
  slope = "table",
  friction = "number",
  restitution = "number",
  surfaceSpeed = "number",
  rollingResistance = "number",
  layer = "string",
  color = "color",
  image = "string",
  frame = "number",
  prefab = "function",
}

---@param slope number[]
---@param what string
---@return vec2[]
local function slopeShape(slope, what)
  local left, right = slope[1], slope[2]
  local valid = #slope == 2 and type(left) == "number" and type(right) == "number"
  if not (valid and left >= 0 and left <= 1 and right >= 0 and right <= 1 and left + right > 0) then
    plan.fail("%s.slope: expected the heights of its left and right sides, from 0 to 1, as in { 0, 1 }", what)
  end
  local polygon = { vec2(0, 0), vec2(1, 0) }
  if right > 0 then polygon[#polygon + 1] = vec2(1, right) end
  if left > 0 then polygon[#polygon + 1] = vec2(0, left) end
  return polygon
end

---@param entry TilemapEntry
---@param settings Tilemap
---@param shape vec2[]
---@param what string
---@return TileAppearance?
local function appearanceOf(entry, settings, shape, what)
  if not entry.frame and not entry.image then return entry.color and { color = entry.color, polygon = shape } end
  if entry.image and entry.frame then plan.fail("%s: give an image or a frame of the map's image, not both", what) end
  if entry.image then return { color = entry.color, image = entry.image, grid = vec2(1, 1), frame = 1 } end
  if not settings.image then plan.fail("%s has a frame, so the Tilemap needs an image and its grid", what) end
  local grid = engine.checkVector(settings.grid, "Tilemap.grid")
  if grid.x < 1 or grid.y < 1 or grid.x % 1 ~= 0 or grid.y % 1 ~= 0 then
    plan.fail "grid: expected the sheet's whole numbers of columns and rows"
  end
  if entry.frame % 1 ~= 0 or entry.frame < 1 or entry.frame > grid.x * grid.y then
    plan.fail("%s.frame: expected a whole number from 1 to %.0f, the frames in the grid", what, grid.x * grid.y)
  end
  return { color = entry.color, image = settings.image, grid = grid, frame = entry.frame }
end

---@param entry TilemapEntry
---@param what string
local function checkEntry(entry, what)
  engine.checkKeys(plan.expect(entry, "table", what), ENTRY_KEYS, "Tilemap: " .. what)
  for key, value in pairs(entry) do
    if key == "color" then
      engine.checkColor(value, ("Tilemap: %s.color"):format(what))
    else
      plan.expect(value, ENTRY_KEYS[key], what .. "." .. key)
    end
  end
end

---@param settings Tilemap
---@return table<string, TileKind> kinds
---@return table<string, function> prefabs
local function readLegend(settings)
  local kinds, prefabs = {}, {}
  for character, given in pairs(plan.expect(settings.legend or DEFAULT_LEGEND, "table", "legend")) do
    if type(character) ~= "string" or utf8.len(character) ~= 1 then
      plan.fail('legend: each key is one character, as in ["#"] = {}, and %s is not', tostring(character))
    end
    local what = ('legend["%s"]'):format(character)
    local entry = type(given) == "function" and { prefab = given } or given
    checkEntry(entry, what)
    local shape = entry.slope and slopeShape(entry.slope, what) or plan.plainShape(entry.oneWay)
    local solid = entry.solid or (entry.solid == nil and not entry.prefab)
    if solid then PolygonCollider2D { points = shape } end -- raises if it is too thin
    kinds[character] = {
      body = solid and plan.body(plan.material(entry, settings), { shape }) or nil,
      appearance = appearanceOf(entry, settings, shape, what),
    }
    if entry.image or entry.frame then engine.checkImage(kinds[character].appearance.image) end
    prefabs[character] = entry.prefab
  end
  return kinds, prefabs
end

---@param character string
---@return integer value For the grid, in which 0 is an empty cell.
local function valueOf(character) return utf8.codepoint(character) + 1 end

---@param value integer
---@return string
local function characterOf(value) return utf8.char(value - 1) end

---@param rows string[]
---@return integer columns
local function measure(rows)
  local columns = 0
  for row = 1, #plan.expect(rows, "table", "rows") do
    local length = utf8.len(plan.expect(rows[row], "string", ("rows[%d]"):format(row)))
    if not length then plan.fail("row %d is not UTF-8 text", row) end
    columns = math.max(columns, length)
  end
  plan.checkSize(columns, #rows)
  return columns
end

---@param settings Tilemap
---@return TilePlan
return function(settings)
  local kinds, prefabs = readLegend(settings)
  local columns, rows = measure(settings.rows), #settings.rows
  local cell = vec2(settings.tileSize, settings.tileSize)
  local layout, placements = Layout.orthogonal(columns, rows, cell), {}
  local result = { layout = layout, cells = plan.cellsOf(layout), layers = {}, placements = placements }
  local reading = { settings = settings, result = result, cellCount = 0 }
  local layer = plan.addLayer(reading, nil, layout)
  plan.addGrid(reading, layer, result.cells)
  for row, text in ipairs(settings.rows) do
    local column = 0
    for character in text:gmatch(utf8.charpattern) do
      column = column + 1
      if kinds[character] then
        engine.setCell(layer.grid, column, row, valueOf(character))
      elseif character == NO_BREAK_SPACE then
        plan.fail("row %d, column %d has a no-break space; type an ordinary space instead", row, column)
      elseif not BLANK[character] then
        plan.fail("'%s' in row %d, column %d is not in the legend", character, row, column)
      end
      if prefabs[character] then
        local position = vec2(column - 0.5, rows - row + 0.5) * settings.tileSize
        placements[#placements + 1] = {
          key = ("%s %d %d"):format(character, column, rows - row),
          prefab = prefabs[character],
          spot = { position = position, size = cell, rotation = 0, name = character, properties = {} },
        }
      end
    end
  end

  function layer.kindOf(value) return kinds[characterOf(value)] end
  function layer.valueOf(tile)
    if not kinds[tile] and not BLANK[tile] then plan.fail("'%s' is not in the legend", tostring(tile)) end
    return kinds[tile] and valueOf(tile) or 0
  end
  layer.tileOf, layer.drawn = characterOf, false
  for _, kind in pairs(kinds) do
    layer.drawn = layer.drawn or kind.appearance ~= nil
  end
  return result
end
