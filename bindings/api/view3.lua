---@meta

---@class Camera3D.Properties
---Where the camera is. While it is given none, the view fits the scene, and the mouse orbits and zooms it.
---Unit: m. Default: it is automatic. Range: -1e9 to 1e9.
---@field position vec3
---The point that it looks at. Unit: m. Default: the middle of the scene. Range: -1e9 to 1e9.
---@field target vec3
---An object to look at. While there is one, it sets `position` and `target` in each tick. Default: `nil`.
---@field follow? ObjectReference
---Where the camera is, relative to the followed object, along the world's axes. With zero, it looks along the object's
---`forward`. Unit: m. Default: `{ 0, 4, 8 }`. Range: -1e9 to 1e9.
---@field offset vec3
---The time in which the view covers 63% of its distance to the followed object.
---Unit: s. Default: `0`. Range: 0 to 1e6, clamped.
---@field smoothing number
---The angle from the bottom of the view to the top. Unit: rad. Default: `0.8`. Range: 0.01 to 3.
---@field fieldOfView number
---The direction that is up on the screen, unless the view is automatic. Default: `{ 0, 1, 0 }`. Range: -1e9 to 1e9.
---@field up vec3
---A colour in place of the sky. Default: `nil`.
---@field background? Color
---The light in the shade. With nil, it is bright under a sun, and dim in a scene with only lamps. Default: `nil`.
---@field ambient? Color
---Whether the ground grid is drawn. Default: `true`.
---@field grid boolean

---@class (partial) Camera3D.Options: Camera3D.Properties

---The view of the 3D world. List one in the scene, and set properties such as `Camera3D.position` while the game runs.
---@class Camera3D: Camera3D.Properties
---@field forward vec3 Read-only. The direction in which it looks, of length 1.
---@field right vec3 Read-only. The direction that is to the right on the screen, of length 1.
---@overload fun(options: Camera3D.Options): Description
Camera3D = {}

---Shakes the picture, and nothing that a script can read. It fades out in real time, even while the game is paused.
---@param strength number How far the view moves at first. Unit: m.
---@param seconds number Unit: s.
function Camera3D.shake(strength, seconds) end

---Returns the ray under a point of the `drawUI` screen, or under the mouse if none is given.
---@param x number Unit: screen units.
---@param y number Unit: screen units.
---@return vec3 origin The camera's position.
---@return vec3 direction Its length is 1.
---@overload fun(point: vec2): vec3, vec3
---@overload fun(): vec3, vec3
function Camera3D.ray(x, y) end

---Converts a point in the world to the `drawUI` screen.
---@param x number Unit: m.
---@param y number Unit: m.
---@param z number Unit: m.
---@return vec2? point It is nil for a point that is not in front of the camera.
---@return number depth How far in front of the camera the point is. Unit: m.
---@overload fun(point: vec3): vec2?, number
function Camera3D.toScreen(x, y, z) end

---A kind of `Light3D`.
---@alias LightType "point"|"spot"|"sun"

---@class Light3D.Properties: Component.Properties
---A point light shines all round, a spot in a cone, and a sun from far away on everything. Default: `"point"`.
---@field type LightType
---The colour of the light. Default: `{ 1, 1, 1, 1 }`.
---@field color Color
---Multiplies the colour. A sun of 1 is full daylight. Default: `1`. Range: 0 to 100, clamped.
---@field intensity number
---The distance at which a point or spot light has faded to nothing. Unit: m. Default: `10`. Range: 0 to 1e6, clamped.
---@field radius number
---The width of a spot's beam. Unit: rad. Default: `1`. Range: 0 to `2 * math.pi`, clamped.
---@field cone number
---Where the light is, relative to the object. Unit: m. Default: `{ 0, 0, 0 }`. Range: -1e9 to 1e9.
---@field offset vec3
---The way that it shines, along the object's axes. With nil, a spot shines along `forward`, and a sun slants down like
---the default one. Default: `nil`. Range: -1e9 to 1e9.
---@field direction? vec3
---Whether it casts shadows, which only a scene's first sun can. Default: `true`.
---@field shadows boolean

---@class (partial) Light3D.Options: Light3D.Properties

---Lights the 3D world, in place of the default sun. List it in the scene or put it on an object.
---@class Light3D: Light3D.Properties, Component
---@overload fun(options: Light3D.Options): Description
Light3D = {}

---@class MeshRenderer.Properties: Component.Properties
---The path of a glTF 2.0 (`.glb`, `.gltf`) or OBJ file. With nil, nothing is drawn. Default: `nil`.
---@field mesh? string
---Multiplies the model's own colours. Default: `{ 1, 1, 1, 1 }`.
---@field color Color
---The path of an image that replaces the model's own. Default: `nil`.
---@field image? string
---Where the model's origin is, relative to the object. Unit: m. Default: `{ 0, 0, 0 }`. Range: -1e6 to 1e6.
---@field offset vec3

---@class (partial) MeshRenderer.Options: MeshRenderer.Properties

---Draws a model on a `GameObject3D`.
---@class MeshRenderer: MeshRenderer.Properties, Component
---@overload fun(options: MeshRenderer.Options): Description
MeshRenderer = {}
