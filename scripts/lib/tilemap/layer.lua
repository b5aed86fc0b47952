-- One live layer of a map: its colliders, its renderer, and the edits that scripts have made to its tiles.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local Colliders, Drawing = modules.colliders, modules.drawing

---@class TileEdit
---@field column integer
---@field height integer Rows above the bottom one, so that it stays in place when rows are added on top.
---@field described integer What the map's description has there.
---@field value integer
---@field tile any As the script gave it.

---@class TileLayer
---@field owner Tilemap
---@field tiles TileLayerPlan
---@field colliders TileColliders
---@field drawing? TileDrawing
---@field rank? integer Its place among the layers when the map was last built.
---@field edits table<integer, TileEdit>
local Layer = {}
Layer.__index = Layer

---@param owner Tilemap
---@return TileLayer
function Layer.new(owner)
  local layer = { owner = owner, colliders = Colliders.new(owner), edits = {} }
  return setmetatable(layer, Layer)
end

---@return boolean
function Layer:hasRenderer() return self.drawing ~= nil and self.drawing.renderer.valid end

function Layer:dropRenderer()
  if self.drawing then self.drawing.renderer:destroy() end
  self.drawing = nil
end

---An edit outlives a reload unless the file has changed that cell too, or no longer has such a tile.
function Layer:restoreEdits()
  local tiles = self.tiles
  for key, edit in pairs(self.edits) do
    local row = tiles.layout.rows - edit.height
    local isUnchanged = tiles.valueOf and engine.getCell(tiles.grid, edit.column, row) == edit.described
    if isUnchanged and (not edit.tile or pcall(tiles.valueOf, edit.tile)) then
      engine.setCell(tiles.grid, edit.column, row, edit.value)
    else
      self.edits[key] = nil
    end
  end
end

---@param tiles TileLayerPlan
---@return boolean madeRenderer
function Layer:follow(tiles)
  self.tiles = tiles
  self:restoreEdits()
  self.colliders:follow(tiles)
  if not (tiles.drawn and (tiles.grid or tiles.items[1])) then
    self:dropRenderer()
    return false
  end
  local needsRenderer = not self:hasRenderer()
  if needsRenderer then self.drawing = Drawing.new(self.owner) end
  self.drawing:follow(tiles, self.owner.pixelated)
  return needsRenderer
end

---@param column integer
---@param row integer The cell must be inside the map.
---@param tile any
function Layer:set(column, row, tile)
  local tiles = self.tiles
  local value, former = tile and tiles.valueOf(tile) or 0, engine.getCell(tiles.grid, column, row)
  if value == former then return end
  local height = tiles.layout.rows - row
  local key = height << 32 | column & 0xFFFFFFFF
  self.edits[key] = self.edits[key] or { column = column, height = height, described = former }
  self.edits[key].value, self.edits[key].tile = value, tile
  engine.setCell(tiles.grid, column, row, value)
  self.colliders:followCell(row, value)
  if self:hasRenderer() then self.drawing:paint(column, row, value) end
end

---@param enabled boolean
function Layer:setEnabled(enabled)
  self.colliders:setEnabled(enabled)
  if self:hasRenderer() then self.drawing.renderer.enabled = enabled end
end

function Layer:destroy()
  self.colliders:destroy()
  self:dropRenderer()
end

return Layer
