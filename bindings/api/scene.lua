---@meta

---A reusable plan for an object, a component, a system or a scene. It does nothing until it is loaded or spawned.
---@class Description

---The components and children in a description. Nested lists are flattened, and `false` is skipped.
---@alias Parts Description|false|Parts[]

---A way to refer to an object: a live object, a description that is part of the same spawn or scene, or a `Ref`.
---@alias ObjectReference GameObject|GameObject3D|Description

---@class Scene.Properties
---The number of ticks in a simulated second. Unit: Hz. Default: `60`. Range: 1 to 1e4.
---@field tickRate number
---Whether saving the scene's file patches the running scene or restarts it. Default: `"patch"`.
---@field reload "patch"|"restart"

---@class (partial) Scene.Options: Scene.Properties
---@field [integer] Parts

---Call `Scene { ... }` to describe a scene. The functions of `Scene` act on the scene that is running.
---@class Scene: Scene.Properties
---@field params table<string, any> Read-only. The values that were given with `--set`.
---@overload fun(options: Scene.Options): Description
Scene = {}

---Creates an object from a description, and returns it. You cannot call this while a file is loading.
---@param description Description
---@param parent (GameObject|GameObject3D)? Default: no parent.
---@return GameObject
function Scene.spawn(description, parent) end

---Returns the first object with that name or path, or nil.
---@param path string A name, or several names joined by "/".
---@return GameObject?
function Scene.find(path) end

---Returns the objects with that tag, in creation order.
---@param tag string
---@return GameObject[]
function Scene.findAll(tag) end

---Returns every component of that type, in creation order.
---@generic T
---@param type T
---@return T[]
function Scene.getComponents(type) end

---Returns the scene's system of that class, or nil.
---@generic T
---@param type T
---@return T
function Scene.getSystem(type) end

---Replaces the scene when the tick ends. Modules stay loaded. Given a function, it calls the function with the
---remaining arguments to get the scene, and calls it again on a reload or a restart. A save patches a scene that came
---from a function or a path, but not one that was passed as a description.
---@param scene string|Description The path of a scene file, or a description.
---@overload fun(build: function, ...: any)
function Scene.load(scene) end

---Restarts the scene when the tick ends.
function Scene.restart() end

---Ends the program when the tick ends.
---@param code integer? The exit status. Default: `0`. Range: 0 to 255.
function Scene.quit(code) end

---The simulation's clock.
---@class Time
---@field tick integer Read-only. The number of the current tick. The first is 1.
---@field now number Read-only. The simulated time at the start of this tick. It runs on from scene to scene. Unit: s.
---@field dt number Read-only. The simulated length of this tick, which follows `scale`. Unit: s.
---Set it to stop physics, timers, `fixedUpdate` and `now`. A new scene clears it. Default: `false`.
---@field paused boolean
---How fast simulated time passes: 0.25 is slow motion, and 0 stops it. A change applies from the next tick.
---Default: `1`. Range: 0 to 100, clamped.
---@field scale number
---@field unscaledNow number Read-only. As `now`, but it ignores `scale` and `paused`. Unit: s.
---@field unscaledDt number Read-only. The real length of a tick. Unit: s.
Time = {}

---@class GameObject.Properties
---The name that `find` looks for. Default: `"GameObject"`.
---@field name string
---Identifies the object among its siblings when a save patches the scene. Default: `nil`.
---@field key? string
---The tag that `Scene.findAll` looks for. Default: `nil`.
---@field tag? string
---The position relative to the parent. Unit: m. Default: `{ 0, 0 }`. Range: -1e9 to 1e9.
---@field position vec2
---The rotation relative to the parent. Positive is anticlockwise. Unit: rad. Default: `0`. Range: -1e9 to 1e9.
---@field rotation number
---The scale relative to the parent. A negative value mirrors the object, and the range applies to its magnitude.
---Default: `{ 1, 1 }`. Range: 1e-6 to 1e6.
---@field scale vec2|number
---While this is false, the object and its descendants get no updates and no physics. Default: `true`.
---@field active boolean

---@class (partial) GameObject.Options: GameObject.Properties
---@field [integer] Parts

---An object in the scene, with components and child objects. Call `GameObject { ... }` to describe one.
---@class GameObject: GameObject.Properties
---@field worldPosition vec2 The position in world space. Unit: m. Range: -1e9 to 1e9.
---@field worldRotation number The rotation in world space. Unit: rad. Range: -1e9 to 1e9.
---@field parent? GameObject The parent object. Setting it keeps the position, rotation and size in the world.
---@field children GameObject[] Read-only. The direct children.
---@field id integer Read-only. A number that identifies the object.
---@field valid boolean Read-only. False once the object is destroyed.
---@overload fun(options: GameObject.Options): Description
GameObject = {}

---Returns the first component of that type on this object, or nil.
---@generic T
---@param type T
---@return T
function GameObject:getComponent(type) end

---Returns all components of that type on this object.
---@generic T
---@param type T
---@return T[]
function GameObject:getComponents(type) end

---Returns the nearest component of that type on this object or an ancestor, or nil.
---@generic T
---@param type T
---@return T
function GameObject:getComponentInParent(type) end

---Returns all components of that type on this object and its descendants.
---@generic T
---@param type T
---@return T[]
function GameObject:getComponentsInChildren(type) end

---Creates a component on this object from a description, and returns it.
---@param description Description
---@return any component
function GameObject:addComponent(description) end

---Returns the object at that path from this one, or nil.
---@param path string Names joined by "/". ".." is the parent, and a leading "/" starts at the root.
---@return GameObject?
function GameObject:find(path) end

---Converts a point from this object's local space to world space.
---@param x number Unit: m.
---@param y number Unit: m.
---@return vec2
---@overload fun(self: GameObject, point: vec2): vec2
function GameObject:toWorld(x, y) end

---Converts a point from world space to this object's local space.
---@param x number Unit: m.
---@param y number Unit: m.
---@return vec2
---@overload fun(self: GameObject, point: vec2): vec2
function GameObject:toLocal(x, y) end

---Moves the object and its dynamic children to a point in world space, without interpolation on screen.
---@param x number Unit: m. Range: -1e9 to 1e9.
---@param y number Unit: m. Range: -1e9 to 1e9.
---@overload fun(self: GameObject, point: vec2)
function GameObject:teleport(x, y) end

---Calls the method on each of this object's scripts that has it.
---@param method string
---@param ... any
function GameObject:send(method, ...) end

---Returns the object to its current description. The object, its children and their built-in components remain the same
---Lua values. Its scripts are created again, and anything that was added during play is destroyed.
---@return GameObject
function GameObject:reset() end

---Flips the object left to right about its own position, with its children and the free bodies that are jointed to it.
---Their velocities, limits, motors and belts are flipped too.
function GameObject:mirror() end

---Cuts the object wherever the line from `from` to `to` passes right through its colliders, and replaces it with the
---pieces. They keep its look, material, motion and joints, and have no scripts.
---@param from vec2 In world space. Unit: m. Range: -1e9 to 1e9.
---@param to vec2 In world space. Unit: m. Range: -1e9 to 1e9.
---@return GameObject[] pieces Empty if nothing came apart, in which case the object stays.
function GameObject:slice(from, to) end

---Breaks the object as `slice` does, along cracks that run out from a point.
---@param point vec2 In world space. Unit: m. Range: -1e9 to 1e9.
---@param count integer There are fewer pieces if they would be slivers. Range: 1 to 256.
---@return GameObject[] pieces Empty if nothing came apart, in which case the object stays.
function GameObject:shatter(point, count) end

---Destroys the object and its children immediately. Calling it twice is harmless.
function GameObject:destroy() end

---Refers to an object by its path from the object that is being described. Use it as a property's value. It is resolved
---before `awake` runs.
---@param path string
---@return Description
function Ref(path) end

---Wraps a function that describes an object. When you edit the function and save, the objects that it has made are
---patched.
---@generic F: function
---@param make F A function that returns a GameObject description.
---@return F
function Prefab(make) end
