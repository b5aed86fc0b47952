---@meta

---@class Terrain2D.Properties: Collider2D.Properties
---The outline of the ground, in the object's space. It may be concave, and must not cross itself.
---Unit: m. Default: `{}`. Range: -1e6 to 1e6.
---@field points vec2[]
---The path of an image. Without `points`, its opaque pixels are the ground. With them, it is repeated over the ground.
---Default: `nil`.
---@field image? string
---The width and height of the image, which is centred on the object.
---Unit: m. Default: 1 m high, with the proportions of the image. Range: 1e-4 to 1e6.
---@field size vec2
---A pixel is solid if its alpha is above this. Default: `0.5`. Range: 0 to 1.
---@field threshold number
---How far the outline may stray from the pixels. Unit: pixels. Default: `1`. Range: 0 to 8192.
---@field tolerance number
---The colour of the ground, which multiplies the image if there is one. Default: brown, or white with an image.
---@field color? Color
---The colour of ground that `fill` has added where the image is clear. Default: brown.
---@field fillColor? Color
---Whether to draw each pixel as a sharp square. Default: `false`.
---@field pixelated boolean
---The drawing order. Lower values are further back. Default: `0`. Range: -1e9 to 1e9.
---@field order integer
---How it combines with what is behind it. Default: `"alpha"`.
---@field blend BlendMode
---A shader to draw it with. Without an image, its `uv` is the position in the object's space. Default: `nil`.
---@field shader? Shader

---@class (partial) Terrain2D.Options: Terrain2D.Properties

---Ground that can be dug away and built up. It is a collider, and draws itself. Changing what it is made from discards
---what was carved and filled.
---@class Terrain2D: Terrain2D.Properties, Collider2D
---@field area number Read-only. The area that is solid. Unit: m².
---@overload fun(options: Terrain2D.Options): Description
Terrain2D = {}

---Removes a circle or a polygon, given in world space, and wakes what rested there.
---@param center vec2 Unit: m. Range: -1e9 to 1e9.
---@param radius number Unit: m. Range: 0 to 1e6.
---@return number area How much was removed. Unit: m².
---@overload fun(self: Terrain2D, points: vec2[]): number
function Terrain2D:carve(center, radius) end

---Adds a circle or a polygon, given in world space. It must lie within 1e6 m of the object.
---@param center vec2 Unit: m.
---@param radius number Unit: m.
---@return number area How much was added. Unit: m².
---@overload fun(self: Terrain2D, points: vec2[]): number
function Terrain2D:fill(center, radius) end
