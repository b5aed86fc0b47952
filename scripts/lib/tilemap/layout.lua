-- Where the cells of a map lie, for each of Tiled's orientations. Column 1, row 1 is the top left cell, and the bottom
-- left corner of the box around the whole map is at the origin.

---@class TileLayout
---@field columns integer
---@field rows integer
---@field size vec2 Of the whole map, in metres, like the other vectors.
---@field cell vec2 The size of the box around a cell.
---@field origin vec2 The bottom left corner of the first cell's box, before any stagger.
---@field columnStep vec2
---@field rowStep vec2
---@field outline? vec2[] A cell's shape as fractions of its box, anticlockwise. Nil if it fills the box.
---@field isIsometric? boolean
---@field stagger? "x"|"y" Whether every other column or every other row is shifted.
---@field staggerParity? integer Of the shifted columns or rows, counted from 0.
---@field staggerShift? vec2
---@field leftward? boolean Each row is drawn from the right.
---@field upward? boolean The rows are drawn from the bottom.
local Layout = {}
Layout.__index = Layout

local DIAMOND = { vec2(0.5, 0), vec2(1, 0.5), vec2(0.5, 1), vec2(0, 0.5) }

---@param columns integer
---@param rows integer
---@param cell vec2
---@return TileLayout
function Layout.orthogonal(columns, rows, cell)
  local layout = { columns = columns, rows = rows, cell = cell, size = vec2(columns * cell.x, rows * cell.y) }
  layout.origin, layout.columnStep, layout.rowStep = vec2(0, (rows - 1) * cell.y), vec2(cell.x, 0), vec2(0, -cell.y)
  return setmetatable(layout, Layout)
end

---@param columns integer
---@param rows integer
---@param cell vec2
---@return TileLayout
function Layout.isometric(columns, rows, cell)
  local layout = Layout.orthogonal(columns, rows, cell)
  layout.isIsometric, layout.outline, layout.size = true, DIAMOND, cell * (columns + rows) / 2
  layout.origin = vec2((rows - 1) * cell.x / 2, layout.size.y - cell.y)
  layout.columnStep, layout.rowStep = vec2(cell.x, -cell.y) / 2, -cell / 2
  return layout
end

---Hexagons, or diamonds if their side is 0.
---@param columns integer
---@param rows integer
---@param cell vec2
---@param axis "x"|"y"
---@param parity integer
---@param tip number How far each tip reaches into the neighbouring column or row.
---@return TileLayout
function Layout.staggered(columns, rows, cell, axis, parity, tip)
  local layout = Layout.orthogonal(columns, rows, cell)
  layout.stagger, layout.staggerParity = axis, parity
  local share = tip / cell[axis]
  if axis == "x" then
    layout.columnStep, layout.staggerShift = vec2(cell.x - tip, 0), vec2(0, -cell.y / 2)
    layout.size = vec2(columns * (cell.x - tip) + tip, (rows + (columns > 1 and 0.5 or 0)) * cell.y)
    layout.outline =
      { vec2(share, 0), vec2(1 - share, 0), vec2(1, 0.5), vec2(1 - share, 1), vec2(share, 1), vec2(0, 0.5) }
  else
    layout.rowStep, layout.staggerShift = vec2(0, tip - cell.y), vec2(cell.x / 2, 0)
    layout.size = vec2((columns + (rows > 1 and 0.5 or 0)) * cell.x, rows * (cell.y - tip) + tip)
    layout.outline =
      { vec2(0.5, 0), vec2(1, share), vec2(1, 1 - share), vec2(0.5, 1), vec2(0, 1 - share), vec2(0, share) }
  end
  if share >= 0.5 then layout.outline = DIAMOND end
  layout.origin = vec2(0, layout.size.y - cell.y)
  return layout
end

---@param column integer
---@param row integer
---@return vec2 corner The bottom left one of the cell's box.
function Layout:corner(column, row)
  if not self.outline then return vec2((column - 1) * self.cell.x, (self.rows - row) * self.cell.y) end
  local corner = self.origin + self.columnStep * (column - 1) + self.rowStep * (row - 1)
  local isShifted = self.stagger and ((self.stagger == "x" and column or row) - 1) % 2 == self.staggerParity
  return isShifted and corner + self.staggerShift or corner
end

---@param column integer
---@param row integer
---@return vec2
function Layout:center(column, row)
  if self.outline then return self:corner(column, row) + self.cell / 2 end
  return vec2((column - 0.5) * self.cell.x, (self.rows - row + 0.5) * self.cell.y)
end

---@param outline vec2[]
---@param point vec2
---@return number depth Positive only if the point is inside.
local function depthIn(outline, point)
  local least = math.huge
  for i, corner in ipairs(outline) do
    least = math.min(least, (outline[i % #outline + 1] - corner):cross(point - corner))
  end
  return least
end

---@param point vec2
---@return integer column
---@return integer row
function Layout:cellAt(point)
  if not self.outline then
    return math.floor(point.x / self.cell.x) + 1, self.rows - math.floor(point.y / self.cell.y)
  end
  local offset, area = point - self.origin - self.cell / 2, self.columnStep:cross(self.rowStep)
  local nearColumn = math.floor(offset:cross(self.rowStep) / area + 1.5)
  local nearRow = math.floor(self.columnStep:cross(offset) / area + 1.5)
  local best, bestColumn, bestRow = -math.huge, nearColumn, nearRow
  for row = nearRow - 1, nearRow + 1 do
    for column = nearColumn - 1, nearColumn + 1 do
      local depth = depthIn(self.outline, (point - self:corner(column, row)) / self.cell)
      if depth > best then
        best, bestColumn, bestRow = depth, column, row
      end
    end
  end
  return bestColumn, bestRow
end

---@param cells TileRange
---@return Bounds
function Layout:boundsOf(cells)
  local left, bottom, right, top = math.huge, math.huge, -math.huge, -math.huge
  local firstColumn, firstRow = cells.firstColumn, cells.firstRow
  local lastColumn, lastRow = firstColumn + cells.columns - 1, firstRow + cells.rows - 1
  -- The second column and row are there for the stagger.
  for _, column in ipairs { firstColumn, math.min(firstColumn + 1, lastColumn), lastColumn } do
    for _, row in ipairs { firstRow, math.min(firstRow + 1, lastRow), lastRow } do
      local corner = self:corner(column, row)
      left, bottom = math.min(left, corner.x), math.min(bottom, corner.y)
      right, top = math.max(right, corner.x + self.cell.x), math.max(top, corner.y + self.cell.y)
    end
  end
  return { min = vec2(left, bottom), max = vec2(right, top) }
end

return Layout
