---@meta

---An object of a map, or a cell that has a prefab. Its place is in the local space of the map's object.
---@class TilemapSpot
---@field position vec2 The centre of the cell or of the object. Unit: m.
---@field size vec2 The size of the cell or of the object. Unit: m.
---@field rotation number The rotation of the object, or 0 for a cell. Unit: rad.
---@field name string The character, the object's name in Tiled, or the entity's identifier in LDtk.
---@field class? string The object's class in Tiled, or the entity's identifier in LDtk.
---@field id? integer|string The object's id in Tiled, or the entity's iid in LDtk.
---@field layer? string The name of the object's layer.
---@field shape? "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"tile"|"text" What kind of object it is.
---The points of a polygon or polyline, or of any shape on an isometric map, relative to `position` and before
---`rotation`.
---Unit: m.
---@field points? vec2[]
---@field visible? boolean Whether the object and its layer are shown in the editor.
---@field text? string What a text object says.
---@field sprite? SpriteRenderer.Options If the object has a tile, the keys of a `SpriteRenderer` that shows it.
---@field properties table<string, any> The object's custom properties in Tiled, or the entity's fields in LDtk.

---A level of an LDtk project.
---@class TilemapLevel
---@field name string Its identifier.
---@field position vec2 Its bottom left corner in LDtk's world. Unit: m.
---@field size vec2 Its width and height. Unit: m.

---Something for a map to place: the description of an object, or a function that returns one.
---@alias TilemapPrefab Description|fun(position: vec2, spot: TilemapSpot): Description

---An entry of a legend, which says what a character in `rows` means.
---@class TilemapEntry
---Whether the tile has a collider. Default: true unless the entry has a prefab.
---@field solid? boolean
---Whether the tile is solid only from above. Without a `slope`, it fills the top quarter of its cell. Default: `false`.
---@field oneWay? boolean
---The heights of the tile's left and right sides. Unit: cells. Default: no slope. Range: 0 to 1.
---@field slope? number[]
---Whether the tile's collider only reports overlaps. Default: `false`.
---@field isTrigger? boolean
---The friction of the tile's collider. Default: the map's. Range: 0 to 1e6.
---@field friction? number
---The restitution of the tile's collider. Default: the map's. Range: 0 to 1.
---@field restitution? number
---The speed at which the top of the tile carries things to the right. Unit: m/s. Default: `0`. Range: -1e7 to 1e7.
---@field surfaceSpeed? number
---The rolling resistance of the tile's collider. Default: `0`. Range: 0 to 1e6.
---@field rollingResistance? number
---The collision layer of the tile's collider. Default: the map's.
---@field layer? string
---Tints the tile's picture, or fills its shape if it has no picture. Default: `nil`.
---@field color? Color
---The tile's picture, as a frame of the map's `image`. Default: `nil`. Range: 1 to the number of frames.
---@field frame? integer
---The tile's picture, as the path of a separate image. Default: `nil`.
---@field image? string
---An object to place in each cell that has this character. Default: `nil`.
---@field prefab? TilemapPrefab

---@class Tilemap.Properties: Component.Properties
---The level, as one string for each row, starting at the top. Give either this or `map`. Default: `false`.
---@field rows string[]|false
---What each character in `rows` means. Without a legend, `#` is a solid tile. Default: `false`.
---@field legend table<string, TilemapEntry|TilemapPrefab>|false
---The sprite sheet that the legend's frames refer to. Default: `false`.
---@field image string|false
---The number of columns and rows in that sheet, as whole numbers. Default: `{ 1, 1 }`. Range: 1 or more.
---@field grid vec2
---The path of a `.tmx`, `.tmj` or `.ldtk` file, or of a map that Tiled exported to Lua, or the table that such an
---export returns. Default: `false`.
---@field map string|table|false
---Which level of an LDtk project to use, by its name or its number. Without it, the first is used. Default: `false`.
---@field level string|integer|false
---The prefabs for the map's objects, looked up by class and then by name. A class that is `false` is left out.
---Default: `false`.
---@field prefabs table<string, TilemapPrefab|false>|false
---If given, only these layers, groups or named IntGrid values collide. Default: `false`.
---@field solidLayers string[]|false
---The width of a cell. Unit: m. Default: `1`. Range: 0.001 to 1000.
---@field tileSize number
---The drawing order. Lower values are further back. Default: `0`. Range: -1e9 to 1e9.
---@field order integer
---Whether to draw each pixel as a sharp square. Default: `true`.
---@field pixelated boolean
---The friction of tiles that do not set their own. Default: `0.6`. Range: 0 to 1e6.
---@field friction number
---The restitution of tiles that do not set their own. Default: `0`. Range: 0 to 1.
---@field restitution number
---The collision layer of tiles that do not set their own. Default: `"default"`.
---@field layer string

---@class (partial) Tilemap.Options: Tilemap.Properties

---A level made of up to 16,777,216 tiles. Its bottom left corner is at its object's origin, and column 1, row 1 is the
---top left cell.
---@class Tilemap: Tilemap.Properties, Component
---@overload fun(options: Tilemap.Options): Description
Tilemap = {}

---Returns the tile in a cell, or nil if the cell is empty or outside the map.
---@param column integer
---@param row integer
---@param layer? string The name of a layer. Default: the map's main layer.
---@return string|integer|nil tile A character, Tiled's tile number with its flip flags, or an IntGrid value.
function Tilemap:getTile(column, row, layer) end

---Returns what the tileset says of the tile in a cell, or nil if the cell is empty or outside the map.
---@param column integer
---@param row integer
---@param layer? string The name of a layer. Default: the map's main layer.
---@return table<string, any>? properties
---@return string? class The tile's class in Tiled, or the name of the IntGrid value.
function Tilemap:getTileProperties(column, row, layer) end

---Changes a tile, and updates the colliders and the picture immediately. It does not place prefabs.
---@param column integer It must be within `getCellRange`.
---@param row integer It must be within `getCellRange`.
---@param tile string|integer|nil The new tile. Nil empties the cell.
---@param layer? string The name of a layer. Default: the map's main layer.
function Tilemap:setTile(column, row, tile, layer) end

---Starts the level again: undoes every `setTile`, and places its objects afresh.
function Tilemap:restart() end

---Returns the width and height of the map, in cells.
---@return integer columns
---@return integer rows
function Tilemap:getSize() end

---Returns the first and last cells that can hold a tile. Only an infinite map has cells beyond those of `getSize`.
---@return integer firstColumn
---@return integer firstRow
---@return integer lastColumn
---@return integer lastRow
function Tilemap:getCellRange() end

---Returns the rectangle around all of the map's cells, in world space.
---@return Bounds
function Tilemap:getBounds() end

---Returns the map's background colour, which is not drawn unless you give it to the camera.
---@return string?
function Tilemap:getBackground() end

---Returns the custom properties of the map or LDtk level, or those of one of Tiled's layers or tilesets.
---@param name? string The name of a layer or tileset.
---@return table<string, any>
function Tilemap:getProperties(name) end

---Returns the map's objects, whether or not they have prefabs.
---@param layer? string The name of a layer. Default: all layers.
---@return TilemapSpot[]
function Tilemap:getObjects(layer) end

---Returns what a prefab made for one of the map's objects, unless that has been destroyed.
---@param object TilemapSpot|integer|string The map's object, or its id.
---@return GameObject?
function Tilemap:getPlaced(object) end

---Returns the levels of an LDtk project.
---@return TilemapLevel[]
function Tilemap:getLevels() end

---Returns the cell at a point in world space. The cell may be outside the map.
---@param x number|vec2 Unit: m.
---@param y? number Unit: m.
---@return integer column
---@return integer row
function Tilemap:cellAt(x, y) end

---Returns the centre of a cell.
---@param column integer
---@param row integer
---@return vec2 point In world space. Unit: m.
function Tilemap:cellCenter(column, row) end

---@class TileRenderer.Properties: Component.Properties
---The position of the layer, relative to the object's origin. Unit: m. Default: `{ 0, 0 }`. Range: -1e9 to 1e9.
---@field offset vec2
---Multiplies the tiles' colours. Default: `{ 1, 1, 1, 1 }`.
---@field color Color
---The drawing order. Lower values are further back. Default: `0`. Range: -1e9 to 1e9.
---@field order integer
---How it combines with what is behind it. Default: `"alpha"`.
---@field blend BlendMode
---A shader to draw it with. Default: `nil`.
---@field shader? Shader
---Whether to draw each pixel as a sharp square. Default: `true`.
---@field pixelated boolean

---@class (partial) TileRenderer.Options: TileRenderer.Properties

---Draws one layer of tiles. A `Tilemap` adds these and fills them in for you.
---@class TileRenderer: TileRenderer.Properties, Component
---@overload fun(options: TileRenderer.Options): Description
TileRenderer = {}

---@class SpriteCollider2D.Properties: Collider2D.Properties
---The path of the image, or the sheet from Aseprite, to trace. Default: the `SpriteRenderer`'s.
---@field image? string
---The size of the whole frame. Unit: m. Default: the `SpriteRenderer`'s. Range: 1e-4 to 1e6.
---@field size? vec2
---The number of columns and rows in the sprite sheet, as whole numbers.
---Default: the `SpriteRenderer`'s. Range: 1 to 8192.
---@field grid? vec2
---The frame to trace. It must lie within `grid`. Default: the `SpriteRenderer`'s. Range: 1 to 67108864.
---@field frame? integer
---The lowest alpha that counts as solid. Default: `0.5`. Range: 0 to 1.
---@field threshold number
---How far the outline may deviate from the image. At 0, it follows every pixel.
---Unit: pixels. Default: `1`. Range: 0 to 8192.
---@field tolerance number

---@class (partial) SpriteCollider2D.Options: SpriteCollider2D.Properties

---A collider whose outline is traced from the alpha channel of an image.
---@class SpriteCollider2D: SpriteCollider2D.Properties, Collider2D
---@field points vec2[] Read-only. The corners of each separate part, one part after another. Unit: m.
---@field islands integer Read-only. The number of separate parts that were traced.
---@overload fun(options: SpriteCollider2D.Options): Description
SpriteCollider2D = {}
