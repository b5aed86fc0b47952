---@meta

---An axis-aligned box. No coordinate of `min` may be greater than that of `max`.
---@class Bounds3D
---@field min vec3 The corner with the lowest coordinates. Unit: m. Range: -1e9 to 1e9.
---@field max vec3 The opposite corner. Unit: m. Range: -1e9 to 1e9.

---@class GameObject3D.Properties
---The name that `find` looks for. Default: `"GameObject"`.
---@field name string
---Identifies the object among its siblings when a save patches the scene. Default: `nil`.
---@field key? string
---The tag that `Scene.findAll` looks for. Default: `nil`.
---@field tag? string
---The position relative to the parent. Unit: m. Default: `{ 0, 0, 0 }`. Range: -1e9 to 1e9.
---@field position vec3
---The rotation relative to the parent. Default: `quat.identity`.
---@field rotation quat
---The scale relative to the parent. A negative value mirrors the object, and the range applies to its magnitude.
---Default: `{ 1, 1, 1 }`. Range: 1e-6 to 1e6.
---@field scale vec3|number
---While this is false, the object and its descendants get no updates and no physics. Default: `true`.
---@field active boolean

---@class (partial) GameObject3D.Options: GameObject3D.Properties
---@field [integer] Parts

---An object with three dimensions. Its parent and its children have three too.
---@class GameObject3D: GameObject3D.Properties
---@field worldPosition vec3 The position in world space. Unit: m. Range: -1e9 to 1e9.
---@field worldRotation quat The rotation in world space.
---@field forward vec3 Read-only. Its own -z axis, as a unit vector in world space.
---@field right vec3 Read-only. Its own x axis, as a unit vector in world space.
---@field up vec3 Read-only. Its own y axis, as a unit vector in world space.
---@field parent? GameObject3D The parent object. Setting it keeps the position, rotation and size in the world.
---@field children GameObject3D[] Read-only. The direct children.
---@field id integer Read-only. A number that identifies the object.
---@field valid boolean Read-only. False once the object is destroyed.
---@overload fun(options: GameObject3D.Options): Description
GameObject3D = {}

---Returns the first component of that type on this object, or nil.
---@generic T
---@param type T
---@return T
function GameObject3D:getComponent(type) end

---Returns all components of that type on this object.
---@generic T
---@param type T
---@return T[]
function GameObject3D:getComponents(type) end

---Returns the nearest component of that type on this object or an ancestor, or nil.
---@generic T
---@param type T
---@return T
function GameObject3D:getComponentInParent(type) end

---Returns all components of that type on this object and its descendants.
---@generic T
---@param type T
---@return T[]
function GameObject3D:getComponentsInChildren(type) end

---Creates a component on this object from a description, and returns it.
---@param description Description
---@return any component
function GameObject3D:addComponent(description) end

---Returns the object at that path from this one, or nil.
---@param path string Names joined by "/". ".." is the parent, and a leading "/" starts at the root.
---@return GameObject3D?
function GameObject3D:find(path) end

---Converts a point from this object's local space to world space.
---@param x number Unit: m.
---@param y number Unit: m.
---@param z number Unit: m.
---@return vec3
---@overload fun(self: GameObject3D, point: vec3): vec3
function GameObject3D:toWorld(x, y, z) end

---Converts a point from world space to this object's local space.
---@param x number Unit: m.
---@param y number Unit: m.
---@param z number Unit: m.
---@return vec3
---@overload fun(self: GameObject3D, point: vec3): vec3
function GameObject3D:toLocal(x, y, z) end

---Moves the object and its dynamic children to a point in world space, without interpolation on screen.
---@param x number Unit: m. Range: -1e9 to 1e9.
---@param y number Unit: m. Range: -1e9 to 1e9.
---@param z number Unit: m. Range: -1e9 to 1e9.
---@param rotation? quat In world space. Default: it is not turned.
---@overload fun(self: GameObject3D, point: vec3, rotation?: quat)
function GameObject3D:teleport(x, y, z, rotation) end

---Calls the method on each of this object's scripts that has it.
---@param method string
---@param ... any
function GameObject3D:send(method, ...) end

---Returns the object to its current description. The object, its children and their built-in components remain the same
---Lua values. Its scripts are created again, and anything that was added during play is destroyed.
---@return GameObject3D
function GameObject3D:reset() end

---Destroys the object and its children immediately. Calling it twice is harmless.
function GameObject3D:destroy() end
