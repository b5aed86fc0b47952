-- The methods that scripts call on a Tilemap. bindings/api/tilemaps.lua describes them.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan, Class, current = modules.plan, modules.class.class, modules.class.current

---@param self Tilemap
---@return TilePlan
local function planOf(self) return current(self).plan or plan.fail "the map could not be built" end

---@param self Tilemap
---@param name? string
---@return TileLayer
local function layerNamed(self, name)
  local built = current(self)
  name = name or built.plan and built.plan.mainLayer
  for _, layer in ipairs(built.layers) do
    if layer.tiles.valueOf and (name == nil or layer.tiles.name == name) then return layer end
  end
  return plan.fail("there is no tile layer%s", name and (" named '%s'"):format(name) or "")
end

---@param method string
---@param column any
---@param row any
---@return integer column
---@return integer row
local function checkCell(method, column, row)
  local whole = type(column) == "number" and type(row) == "number" and math.tointeger(column) and math.tointeger(row)
  if not whole then plan.fail("%s: expected a whole column and row; cellAt gives those of a point", method) end
  return math.floor(column), math.floor(row)
end

function Class:getTile(column, row, layerName)
  local tiles = layerNamed(self, layerName).tiles
  local value = engine.getCell(tiles.grid, checkCell("getTile", column, row)) or 0
  if value == 0 then return nil end
  return tiles.tileOf and tiles.tileOf(value) or value
end

function Class:getTileProperties(column, row, layerName)
  local tiles = layerNamed(self, layerName).tiles
  local value = engine.getCell(tiles.grid, checkCell("getTileProperties", column, row)) or 0
  local kind = value ~= 0 and tiles.kindOf(value)
  if not kind then return nil end
  return plan.merged(kind.properties), kind.class
end

function Class:setTile(column, row, tile, layerName)
  local layer = layerNamed(self, layerName)
  local cells = assert(layer.tiles.cells)
  column, row = checkCell("setTile", column, row)
  if not engine.getCell(layer.tiles.grid, column, row) then
    plan.fail("setTile: %d, %d is outside the map, which is %d by %d", column, row, cells.columns, cells.rows)
  end
  layer:set(column, row, tile)
end

function Class:getSize()
  local layout = planOf(self).layout
  return layout.columns, layout.rows
end

function Class:getCellRange()
  local cells = planOf(self).cells
  return cells.firstColumn, cells.firstRow, cells.firstColumn + cells.columns - 1, cells.firstRow + cells.rows - 1
end

function Class:cellAt(...)
  local map, point = planOf(self), self.gameObject:toLocal(...)
  return map.layout:cellAt(map.gridOffset and point - map.gridOffset or point)
end

function Class:cellCenter(column, row)
  local map = planOf(self)
  local center = map.layout:center(checkCell("cellCenter", column, row))
  return self.gameObject:toWorld(map.gridOffset and center + map.gridOffset or center)
end

function Class:getBounds()
  local own, xs, ys = modules.class.boundsOf(planOf(self)), {}, {}
  for i, corner in ipairs { own.min, own.max, vec2(own.min.x, own.max.y), vec2(own.max.x, own.min.y) } do
    xs[i], ys[i] = self.gameObject:toWorld(corner):unpack()
  end
  local min = vec2(math.min(table.unpack(xs)), math.min(table.unpack(ys)))
  return { min = min, max = vec2(math.max(table.unpack(xs)), math.max(table.unpack(ys))) }
end

function Class:getBackground() return planOf(self).background end

function Class:getProperties(name)
  local map = planOf(self)
  if name == nil then return plan.merged(map.properties) end
  return plan.merged(
    (map.namedProperties or {})[name] or plan.fail("there is no layer or tileset named '%s'", tostring(name))
  )
end

function Class:getObjects(layerName)
  local found, isKnown = {}, layerName == nil
  for _, layer in ipairs(planOf(self).layers) do
    isKnown = isKnown or layer.name == layerName
  end
  if not isKnown then plan.fail("there is no layer named '%s'", tostring(layerName)) end
  for _, spot in ipairs(planOf(self).spots or {}) do
    if layerName == nil or spot.layer == layerName then found[#found + 1] = spot end
  end
  return found
end

function Class:getPlaced(object)
  local id = type(object) == "table" and object.id or object
  for _, placed in ipairs(current(self).placed) do
    if id ~= nil and placed.spot.id == id and placed.object.valid then return placed.object end
  end
  return nil
end

function Class:getLevels()
  local levels = {}
  for i, level in ipairs(planOf(self).levels or {}) do
    levels[i] = plan.merged(level)
  end
  return levels
end

return Class
