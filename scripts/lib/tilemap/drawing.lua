-- The TileRenderer of one layer.
local engine = (...).engine ---@type TilemapEngine

---@class TileDrawing
---@field renderer TileRenderer
---@field tiles TileLayerPlan
---@field numbers table<TileAppearance, integer> The renderer's number for each.
local Drawing = {}
Drawing.__index = Drawing

---@param owner Tilemap
---@return TileDrawing
function Drawing.new(owner)
  return setmetatable({ renderer = owner.gameObject:addComponent(TileRenderer { enabled = owner.enabled }) }, Drawing)
end

---@param appearance TileAppearance?
---@return integer number 0 for none.
function Drawing:numberOf(appearance)
  if not appearance then return 0 end
  if not self.numbers[appearance] then
    local frames = appearance.frames or { appearance }
    frames[1].frameCount = #frames
    self.numbers[appearance] = engine.addAppearance(self.renderer, frames[1])
    for i = 2, #frames do
      engine.addAppearance(self.renderer, frames[i])
    end
  end
  return self.numbers[appearance]
end

---@param value integer
---@return integer
function Drawing:numberOfValue(value)
  local kind = value ~= 0 and self.tiles.kindOf(value)
  return self:numberOf(kind and kind.appearance or nil)
end

---@param tiles TileLayerPlan
---@return table layout As the renderer takes it, counting from the grid's first cell.
local function layoutFor(tiles)
  local layout, cells = tiles.layout, tiles.cells or { firstColumn = 1, firstRow = 1, columns = 0, rows = 0 }
  local skipped = (layout.stagger == "x" and cells.firstColumn or cells.firstRow) - 1
  return setmetatable({
    columns = cells.columns,
    rows = cells.rows,
    origin = layout.origin + layout.columnStep * (cells.firstColumn - 1) + layout.rowStep * (cells.firstRow - 1),
    staggerParity = ((layout.staggerParity or 0) + skipped) % 2,
    depth = tiles.depth,
    repeatsX = tiles.repeatsX,
    repeatsY = tiles.repeatsY,
    parallaxLag = tiles.parallaxLag,
    parallaxOrigin = tiles.parallaxOrigin,
  }, { __index = layout })
end

---@param tiles TileLayerPlan
---@param pixelated boolean
function Drawing:follow(tiles, pixelated)
  local renderer = self.renderer
  if tiles.blend ~= (self.tiles and self.tiles.blend) then renderer.blend = tiles.blend or "alpha" end
  renderer.offset, renderer.color, renderer.order = tiles.offset, tiles.color or "#ffffff", tiles.order
  renderer.pixelated, self.tiles, self.numbers = pixelated, tiles, {}
  engine.clear(renderer, layoutFor(tiles))
  if tiles.grid then
    local byValue = {}
    engine.forEachValue(tiles.grid, function(value) byValue[value] = self:numberOfValue(value) end)
    engine.paintGrid(renderer, byValue, tiles.grid)
  end
  for _, item in ipairs(tiles.items) do
    engine.addItem(renderer, item, self:numberOf(item.appearance))
  end
end

---@param column integer
---@param row integer
---@param value integer
function Drawing:paint(column, row, value)
  local cells = assert(self.tiles.cells)
  engine.paint(
    self.renderer,
    (row - cells.firstRow) * cells.columns + column - cells.firstColumn,
    self:numberOfValue(value)
  )
end

return Drawing
