---@meta

---A colour: `"#rgb"`, `"#rgba"`, `"#rrggbb"`, `"#rrggbbaa"`, or `{ r, g, b, a }` with each channel from 0 to 1. Alpha
---is 1 if you leave it out, and a channel outside the range is clamped.
---@alias Color string|table<integer|"r"|"g"|"b"|"a", number>

---How a colour combines with what is behind it. `"add"` and `"screen"` brighten, and `"multiply"` darkens.
---@alias BlendMode "alpha"|"add"|"multiply"|"screen"

---Options for drawing a shape, a text or an image.
---@class Style
---The colour. For an image, it multiplies the image's colours. Default: `{ 1, 1, 1, 1 }`.
---@field color? Color
---The height of a text, or the width of a line or outline. 0 selects the default.
---Unit: m in `draw`, screen units in `drawUI`. Default: 24 screen units for a text, and 2 for a line.
---Range: 0 to 1e9, clamped.
---@field size? number
---A second colour. The colour changes to it from the top of the shape to its bottom. Default: `nil`.
---@field gradient? Color
---For a rectangle, the radius of its corners. Default: `0`. Range: 0 to 1e9, clamped.
---@field radius? number
---For a rectangle, a circle or a line, the width over which its edge fades. Use it for shadows and glows.
---Default: `0`. Range: 0 to 1e9, clamped.
---@field blur? number
---Turns the shape anticlockwise about its centre, or a text about its position.
---Unit: rad. Default: `0`. Range: -1e9 to 1e9.
---@field rotation? number
---How it combines with what is behind it. Default: `"alpha"`.
---@field blend? BlendMode
---A shader to draw it with. The values that its uniforms have at this moment are used. Default: `nil`.
---@field shader? Shader
---The drawing order. Lower values are further back. Default: in `draw`, that of the object's renderer, and otherwise 0.
---Range: -1e9 to 1e9.
---@field order? integer
---For a text, the width at which its lines are broken. Default: `nil`. Range: 0 to 1e9, clamped.
---@field wrap? number
---Which part of a text is placed at its x coordinate. Default: `"center"`.
---@field align? "center"|"left"|"right"
---Whether to draw the shape's outline instead of filling it. Default: `false`.
---@field outline? boolean
---For a text, the path of a TrueType or OpenType file, or a list of up to four. Each character comes from the first
---font that has it, or else from the built-in one. Default: the built-in font.
---@field font? string|string[]
---For an image, the number of columns and rows in the sprite sheet, as whole numbers.
---Default: `{ 1, 1 }`. Range: 1 to 8192.
---@field grid? vec2
---For an image, the frame to draw, counted row by row from the top left.
---Default: `1`. Range: 1 to the number of frames.
---@field frame? integer
---Whether to mirror an image from left to right. Default: `false`.
---@field flipX? boolean
---Whether to mirror an image from top to bottom. Default: `false`.
---@field flipY? boolean
---Whether to draw each pixel of an image as a sharp square. Default: `false`.
---@field pixelated? boolean

---The argument of `draw` and `drawUI`. Shapes are centred on their position. Positions and sizes are in metres in
---`draw`, and in screen units in `drawUI`. A negative size or radius counts as 0.
---@class Graphics
---@field width number Read-only. The width of the screen. Unit: screen units.
---@field height number Read-only. The height of the screen, which is always 720. Unit: screen units.
local Graphics = {}

---Draws a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param style Style?
---@overload fun(self: Graphics, center: vec2, width: number, height: number, style: Style?)
---@overload fun(self: Graphics, center: vec2, size: vec2, style: Style?)
function Graphics:rect(x, y, width, height, style) end

---Draws a circle.
---@param x number
---@param y number
---@param radius number
---@param style Style?
---@overload fun(self: Graphics, center: vec2, radius: number, style: Style?)
function Graphics:circle(x, y, radius, style) end

---Draws a sector of a circle or, with `outline`, only its curved side. Angles turn anticlockwise from the right.
---@param x number
---@param y number
---@param radius number
---@param from number Unit: rad.
---@param to number Unit: rad.
---@param style Style?
---@overload fun(self: Graphics, center: vec2, radius: number, from: number, to: number, style: Style?)
function Graphics:arc(x, y, radius, from, to, style) end

---Draws a straight line.
---@param from vec2
---@param to vec2
---@param style Style?
---@overload fun(self: Graphics, x1: number, y1: number, x2: number, y2: number, style: Style?)
function Graphics:line(from, to, style) end

---Draws a polygon.
---@param points vec2[] From 3 to 10,000 corners, in either winding order. The outline must not cross itself.
---@param style Style?
function Graphics:polygon(points, style) end

---Draws lines that join the points in order.
---@param points vec2[] Up to 10,000 points.
---@param style Style?
function Graphics:polyline(points, style) end

---Returns the size that `g:text` would give the text. It is the same on every machine. Each line is 1.25 times as high
---as the style's `size`.
---@param text string|number At most 65,536 bytes.
---@param style Style?
---@return number width
---@return number height
function Graphics:measure(text, style) end

---Draws a text, centred vertically on `y`.
---@param text string|number At most 65,536 bytes.
---@param x number
---@param y number
---@param style Style?
---@overload fun(self: Graphics, text: string|number, position: vec2, style: Style?)
function Graphics:text(text, x, y, style) end

---Draws an image, or one frame of a sprite sheet. The path is relative to the project, and may be that of
---the JSON file of a sheet from Aseprite.
---@param path string
---@param x number
---@param y number
---@param width number
---@param height number
---@param style Style?
---@overload fun(self: Graphics, path: string, center: vec2, width: number, height: number, style: Style?)
---@overload fun(self: Graphics, path: string, center: vec2, size: vec2, style: Style?)
function Graphics:image(path, x, y, width, height, style) end

---Saves the transform and the clip, up to 64 times. Each callback starts with neither.
function Graphics:push() end

---Restores what the last `push` saved.
function Graphics:pop() end

---Moves the origin of what is drawn next.
---@param x number
---@param y number
---@overload fun(self: Graphics, offset: vec2)
function Graphics:translate(x, y) end

---Turns what is drawn next anticlockwise about the origin.
---@param angle number Unit: rad.
function Graphics:rotate(angle) end

---Scales what is drawn next about the origin.
---@param x number
---@param y number? Default: the same as `x`.
---@overload fun(self: Graphics, scale: vec2)
function Graphics:scale(x, y) end

---Keeps what is drawn next inside a rectangle, which is centred on its position, and inside up to 15 earlier clips.
---@param x number
---@param y number
---@param width number
---@param height number
---@overload fun(self: Graphics, center: vec2, width: number, height: number)
---@overload fun(self: Graphics, center: vec2, size: vec2)
function Graphics:clip(x, y, width, height) end

---An axis-aligned rectangle. Neither coordinate of `min` may be greater than that of `max`.
---@class Bounds
---@field min vec2 The bottom left corner. Unit: m. Range: -1e9 to 1e9.
---@field max vec2 The top right corner. Unit: m. Range: -1e9 to 1e9.

---@class ShapeRenderer.Properties: Component.Properties
---@field color Color The fill colour. Default: `{ 1, 1, 1, 1 }`.
---@field order integer The drawing order. Lower values are further back. Default: `0`. Range: -1e9 to 1e9.
---@field blend BlendMode How it combines with what is behind it. Default: `"alpha"`.
---@field shader? Shader A shader to draw it with. Default: `nil`.

---@class (partial) ShapeRenderer.Options: ShapeRenderer.Properties

---Draws its object's colliders, filled with a colour. On a `GameObject3D`, only `color` has an effect.
---@class ShapeRenderer: ShapeRenderer.Properties, Component
---@overload fun(options: ShapeRenderer.Options): Description
ShapeRenderer = {}
