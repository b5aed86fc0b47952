-- The colliders of one layer. Adjacent tiles in a row with equal bodies merge into a run, and equal runs in
-- adjacent rows merge into one box. The result depends only on the tiles, so an edit replaces only the colliders that
-- it changes.
local engine = (...).engine ---@type TilemapEngine

---@class TileRun
---@field first integer
---@field last integer
---@field body TileBody

---Some rows of equal runs, or else the body of an object.
---@class TileBlock
---@field key string
---@field body TileBody
---@field run? TileRun
---@field top? integer
---@field bottom? integer

---@class TileColliders
---@field owner Tilemap
---@field layer TileLayerPlan
---@field runs TileRun[][] By row, from left to right.
---@field starts table<integer, TileRun>[] The same, by first column.
---By a cell's value. Values with equal bodies share one, which is negative if they never merge.
---@field classes table<integer, integer>
---@field classByKey table<string, integer>
---@field bodies TileBody[] By class, without its sign.
---@field placeKey string Equal for layers whose cells are in the same places.
---@field ids table<TileBody, integer>
---@field idByKey table<string, integer>
---@field idCount integer
---@field made table<string, Collider2D[]> By the key of their block.
local Colliders = {}
Colliders.__index = Colliders

---@param owner Tilemap
---@return TileColliders
function Colliders.new(owner)
  local colliders = { owner = owner, made = {}, idByKey = {}, idCount = 0 }
  return setmetatable(colliders, Colliders)
end

---@param key string
---@return integer id The same for as long as the layer lives. It keeps the keys of blocks short.
function Colliders:idOf(key)
  if not self.idByKey[key] then
    self.idCount = self.idCount + 1
    self.idByKey[key] = self.idCount
  end
  return self.idByKey[key]
end

---@param value integer
function Colliders:classify(value)
  local kind = value ~= 0 and self.layer.kindOf(value)
  local body = kind and kind.body
  if not body then return end
  if not self.classByKey[body.key] then
    table.insert(self.bodies, body)
    self.ids[body] = self:idOf(self.placeKey .. body.key)
    self.classByKey[body.key] = self:merges(body) and #self.bodies or -#self.bodies
  end
  self.classes[value] = self.classByKey[body.key]
end

---@param body TileBody
---@return boolean
function Colliders:merges(body)
  local outline = self.layer.layout.outline
  return body.top ~= nil and (not outline or body.polygons[1] == outline)
end

---@param row integer
function Colliders:findRuns(row)
  local runs, starts, found = {}, {}, engine.findRuns(self.layer.grid, row, self.classes)
  for i = 1, #found, 3 do
    local run = { first = found[i], last = found[i + 1], body = self.bodies[math.abs(found[i + 2])] }
    runs[#runs + 1], starts[run.first] = run, run
  end
  self.runs[row], self.starts[row] = runs, starts
end

---@param run TileRun
---@param row integer
---@return boolean
function Colliders:continuesInto(run, row)
  local body, other = run.body, self.starts[row] and self.starts[row][run.first]
  local stacks = body.bottom == 0 and body.top == 1 and not body.material.oneWay
  return stacks and other ~= nil and other.last == run.last and other.body == body and self:merges(body)
end

---@param run TileRun
---@param row integer
---@return TileBlock
function Colliders:blockOf(run, row)
  local top, bottom, rows = row, row, self.layer.layout.rows
  while self:continuesInto(run, top - 1) do
    top = top - 1
  end
  while self:continuesInto(run, bottom + 1) do
    bottom = bottom + 1
  end
  local key = string.pack("i4i4i4i4i4", run.first, run.last, rows - top, rows - bottom, self.ids[run.body])
  return { key = key, body = run.body, run = run, top = top, bottom = bottom }
end

---@param firstRow integer
---@param lastRow integer
---@return TileBlock[] blocks Those that reach into these rows.
function Colliders:blocksIn(firstRow, lastRow)
  local blocks = {}
  for row = firstRow, lastRow do
    for _, run in ipairs(self.runs[row] or {}) do
      if row == firstRow or not self:continuesInto(run, row - 1) then blocks[#blocks + 1] = self:blockOf(run, row) end
    end
  end
  return blocks
end

---@param shape table|function A collider type, which is called with its keys.
---@param body TileBody
---@param keys table
---@return Collider2D
function Colliders:add(shape, body, keys)
  for key, value in pairs(body.material) do
    keys[key] = value
  end
  keys.enabled = self.owner.enabled
  return self.owner.gameObject:addComponent(shape(keys))
end

---@param body TileBody
---@param scale vec2
---@param offset vec2
---@return Collider2D[]
function Colliders:addPaths(body, scale, offset)
  local colliders = {}
  for kind, paths in ipairs { body.polygons or {}, body.lines } do
    for _, path in ipairs(paths) do
      local points = {}
      for i, point in ipairs(path) do
        points[i] = point * scale
      end
      local shape = kind == 1 and PolygonCollider2D or EdgeCollider2D
      colliders[#colliders + 1] = self:add(shape, body, { points = points, offset = offset })
    end
  end
  return colliders
end

---@param block TileBlock
---@return Collider2D
function Colliders:addParallelogram(block)
  local layout, run = self.layer.layout, assert(block.run)
  local top = self.layer.offset + layout:corner(run.first, block.top) + layout.cell * vec2(0.5, 1)
  local along, down = layout.columnStep * (run.last - run.first + 1), layout.rowStep * (block.bottom - block.top + 1)
  return self:add(PolygonCollider2D, block.body, { points = { vec2(0, 0), down, down + along, along }, offset = top })
end

---@param block TileBlock
---@return Collider2D[]
function Colliders:make(block)
  local run, body, layout, offset = block.run, block.body, self.layer.layout, self.layer.offset
  if body.circle then
    return { self:add(CircleCollider2D, body, { radius = body.circle.radius, offset = offset + body.circle.offset }) }
  end
  if not run then return self:addPaths(body, vec2(1, 1), offset) end
  local corner, cell = offset + layout:corner(run.first, block.bottom), layout.cell
  if not self:merges(body) then return self:addPaths(body, cell, corner) end
  if layout.isIsometric then return { self:addParallelogram(block) } end
  local size = vec2(run.last - run.first + 1, block.bottom - block.top + body.top - body.bottom) * cell
  return { self:add(BoxCollider2D, body, { size = size, offset = corner + vec2(0, body.bottom) * cell + size / 2 }) }
end

---@param former TileBlock[]
---@param wanted TileBlock[]
function Colliders:replace(former, wanted)
  local kept = {}
  local firstNew ---@type Collider2D?
  for _, block in ipairs(wanted) do
    kept[block.key] = true
    if not self.made[block.key] then
      self.made[block.key] = self:make(block)
      firstNew = firstNew or self.made[block.key][1]
    end
  end
  for _, block in ipairs(former) do
    if not kept[block.key] then
      for _, collider in ipairs(self.made[block.key] or {}) do
        if firstNew and collider.valid then engine.transferContacts(collider, firstNew) end
        collider:destroy()
      end
      self.made[block.key] = nil
    end
  end
end

---@return TileBlock[]
function Colliders:allBlocks()
  if not self.layer then return {} end
  local cells = self.layer.cells
  local blocks = cells and self:blocksIn(cells.firstRow, cells.firstRow + cells.rows - 1) or {}
  for _, body in ipairs(self.layer.bodies) do
    blocks[#blocks + 1] = { key = ("%s %s"):format(self.placeKey, body.key), body = body }
  end
  return blocks
end

---@param layer TileLayerPlan
function Colliders:follow(layer)
  local former, layout, cells = self:allBlocks(), layer.layout, layer.cells
  self.layer, self.runs, self.starts = layer, {}, {}
  self.classes, self.classByKey, self.bodies, self.ids = {}, {}, {}, {}
  local first, second = layout:corner(1, layout.rows), layout:corner(2, layout.rows - 1)
  self.placeKey = ("%a "):rep(8):format(
    layout.cell.x,
    layout.cell.y,
    layer.offset.x,
    layer.offset.y,
    first.x,
    first.y,
    second.x,
    second.y
  )
  if cells and layer.kindOf then engine.forEachValue(layer.grid, function(value) self:classify(value) end) end
  if cells and self.bodies[1] then
    for row = cells.firstRow, cells.firstRow + cells.rows - 1 do
      self:findRuns(row)
    end
  end
  self:replace(former, self:allBlocks())
end

---@param row integer The row in which a cell has changed.
---@param value integer The cell's new value.
function Colliders:followCell(row, value)
  local former = self:blocksIn(row - 1, row + 1)
  self:classify(value)
  self:findRuns(row)
  self:replace(former, self:blocksIn(row - 1, row + 1))
end

---@param enabled boolean
function Colliders:setEnabled(enabled)
  for _, block in ipairs(self:allBlocks()) do
    for _, collider in ipairs(self.made[block.key] or {}) do
      if collider.valid then collider.enabled = enabled end
    end
  end
end

function Colliders:destroy() self:replace(self:allBlocks(), {}) end

return Colliders
