---@meta

---@class Camera.Properties
---The centre of the view. Unit: m. Default: `{ 0, 0 }`. Range: -1e9 to 1e9.
---@field position vec2
---How much of the world is visible, from the bottom of the view to the top.
---Unit: m. Default: `10`. Range: 1e-4 to 1e9, clamped.
---@field height number
---The colour behind everything. Default: `{ 0.09, 0.1, 0.14, 1 }`.
---@field background Color
---An object to keep in the centre of the view. Default: `nil`.
---@field follow? ObjectReference
---The centre of the view, relative to the followed object. Unit: m. Default: `{ 0, 0 }`. Range: -1e9 to 1e9.
---@field offset vec2
---The time in which the view covers 63% of its distance to the followed object.
---Unit: s. Default: `0`. Range: 0 to 1e6, clamped.
---@field smoothing number
---A rectangle that the view stays inside. Unit: m. Default: `nil`. Range: -1e9 to 1e9.
---@field bounds? Bounds
---Turns the camera anticlockwise, so the world seems to turn clockwise. Unit: rad. Default: `0`. Range: -1e9 to 1e9.
---@field rotation number
---The light where no `Light2D` shines. With nil, it is dim if the scene has a light, and otherwise white. Default:
---`nil`.
---@field ambient? Color
---Whatever has this `order` or a higher one is not lit or shaded. Default: `1000`. Range: -1e9 to 1e9.
---@field unlitOrder integer
---Up to 16 shaders, each of which is applied in turn to the picture of the world. Default: `{}`.
---@field effects Shader[]

---@class (partial) Camera.Options: Camera.Properties

---The view of the world. List one in the scene, and set properties such as `Camera.height` while the game runs. Without
---one, the view fits the whole scene.
---@class Camera: Camera.Properties
---@overload fun(options: Camera.Options): Description
Camera = {}

---Shakes the picture, and nothing that a script can read. It fades out in real time, even while the game is paused.
---@param strength number How far the view moves at first. Unit: m.
---@param seconds number Unit: s.
function Camera.shake(strength, seconds) end

---Converts a point in the world to the `drawUI` screen.
---@param x number Unit: m.
---@param y number Unit: m.
---@return vec2
---@overload fun(point: vec2): vec2
function Camera.toScreen(x, y) end

---Converts a point on the `drawUI` screen to the world.
---@param x number Unit: screen units.
---@param y number Unit: screen units.
---@return vec2
---@overload fun(point: vec2): vec2
function Camera.toWorld(x, y) end

---@class View.Properties: Component.Properties
---Its part of the screen, as `{ x, y, width, height }`. Each is a fraction of the screen, from the top left. What
---lies outside the screen is left out. Default: `{ 0, 0, 1, 1 }`. Range: -2 to 2.
---@field viewport number[]
---The centre of the view. Unit: m. Default: it follows its own object. Range: -1e9 to 1e9.
---@field position vec2
---How much of the world is visible, from the bottom of the view to the top.
---Unit: m. Default: `10`. Range: 1e-4 to 1e9, clamped.
---@field height number
---The colour behind everything. Default: `{ 0.09, 0.1, 0.14, 1 }`.
---@field background Color
---An object to keep in the centre of the view. Default: `nil`.
---@field follow? ObjectReference
---The centre of the view, relative to the followed object. Unit: m. Default: `{ 0, 0 }`. Range: -1e9 to 1e9.
---@field offset vec2
---The time in which the view covers 63% of its distance to the followed object.
---Unit: s. Default: `0`. Range: 0 to 1e6, clamped.
---@field smoothing number
---A rectangle that the view stays inside. Unit: m. Default: `nil`. Range: -1e9 to 1e9.
---@field bounds? Bounds
---Turns the camera anticlockwise, so the world seems to turn clockwise. Unit: rad. Default: `0`. Range: -1e9 to 1e9.
---@field rotation number
---The light where no `Light2D` shines. With nil, it is dim if the scene has a light, and otherwise white. Default:
---`nil`.
---@field ambient? Color
---Whatever has this `order` or a higher one is not lit or shaded. Default: `1000`. Range: -1e9 to 1e9.
---@field unlitOrder integer
---Up to 16 shaders, each of which is applied in turn to the picture of the world. Default: `{}`.
---@field effects Shader[]

---@class (partial) View.Options: View.Properties

---A camera with a part of the screen, for a split screen or a map. List it in the scene or put it on an object. Views
---are drawn over the `Camera`'s picture, in the order in which they were made. A scene can have 16.
---@class View: View.Properties, Component
---@overload fun(options: View.Options): Description
View = {}

---Shakes the picture, and nothing that a script can read. It fades out in real time, even while the game is paused.
---@param strength number How far the view moves at first. Unit: m.
---@param seconds number Unit: s.
function View:shake(strength, seconds) end

---Converts a point in the world to the `drawUI` screen.
---@param x number Unit: m.
---@param y number Unit: m.
---@return vec2
---@overload fun(self: View, point: vec2): vec2
function View:toScreen(x, y) end

---Converts a point on the `drawUI` screen to the world.
---@param x number Unit: screen units.
---@param y number Unit: screen units.
---@return vec2
---@overload fun(self: View, point: vec2): vec2
function View:toWorld(x, y) end

---@class Window.Properties
---The text in the title bar. With nil, it is the project's name. Default: `nil`.
---@field title? string
---The width and height at which the window opens, as whole numbers. The player can still resize it. With nil, it is the
---largest that fits in 1280 by 720. Unit: points. Default: `nil`. Range: 16 to 8192.
---@field size? vec2
---Whether the window fills the display. Default: `false`.
---@field fullscreen boolean
---The screen's width divided by its height. Black bars fill the rest of the window. Default: `nil`. Range: 0.1 to 10.
---@field aspect? number
---Draws the game at this size, and enlarges it by a whole number. It overrides `aspect`.
---Unit: pixels. Default: `nil`. Range: 16 to 8192.
---@field resolution? vec2
---The path of an image for the window's icon. Default: `nil`.
---@field icon? string
---The mouse cursor: `"arrow"`, `"hand"`, `"crosshair"`, `"text"`, `"none"` or the path of an image. `false` also hides
---it.
---Default: `"arrow"`.
---@field cursor string|boolean
---The pixel of the cursor's image that points, from its top left. Unit: pixels. Default: `{ 0, 0 }`. Range: 0 to 8192.
---@field hotspot vec2
---Hides the mouse and holds it in the centre of the window, so that `Input.mouseDelta` has no limit. It is let go
---while the tools need it. Default: `false`.
---@field captureMouse boolean

---@class (partial) Window.Options: Window.Properties

---The game's window. List one in the scene, and set properties such as `Window.fullscreen` while the game runs. They
---last from scene to scene, so a scene changes only those that it lists.
---@class Window: Window.Properties
---@overload fun(options: Window.Options): Description
Window = {}
