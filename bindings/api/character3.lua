---@meta

---@class CharacterController3D.Properties: Component.Properties
---The velocity relative to the ground. Gravity adds to it, and running into something reduces it.
---Unit: m/s. Default: `{ 0, 0, 0 }`. Range: -1000 to 1000.
---@field velocity vec3
---The steepest ground that the character can stand on and walk up. It slides down anything steeper.
---Unit: rad. Default: `math.rad(45)`. Range: 0 to 1.5.
---@field slopeLimit number
---The highest step that the character can walk up. Unit: m. Default: `0.3`. Range: 0 to 1000.
---@field stepHeight number
---The deepest drop that the character can walk down without leaving the ground.
---Unit: m. Default: `0.3`. Range: 0 to 1000.
---@field snapDistance number
---Multiplies the scene's gravity for this character. Default: `1`. Range: -1000 to 1000.
---@field gravityScale number
---The greatest force with which the character pushes dynamic bodies. Unit: N. Default: `50`. Range: 0 to 1e20.
---@field pushForce number
---The mass with which the character presses on a dynamic body that it stands on.
---Unit: kg. Default: `1`. Range: 0 to 1e6.
---@field mass number
---Whether scenery, the ground and other characters give `onCollisionEnter`, `onCollisionStay` and
---`onCollisionExit` too, on both sides. Without it, only dynamic bodies do. Default: `false`.
---@field collisionEvents boolean

---@class (partial) CharacterController3D.Options: CharacterController3D.Properties

---Walks its object through the world. Its shape is that of the object's first enabled collider that is not a
---trigger, and a capsule suits it best.
---@class CharacterController3D: CharacterController3D.Properties, Component
---@field gameObject GameObject3D Read-only. The object that the component is on.
---@field grounded boolean Read-only. Whether the character is standing on something.
---@field groundNormal? vec3 Read-only. The unit normal of the ground, or nil in the air.
---@field ground? GameObject3D Read-only. The object that it stands on. It is nil in the air and on the world's bounds.
---@overload fun(options: CharacterController3D.Options): Description
CharacterController3D = {}

---Sets `velocity.x` and `velocity.z`. Given a vector, it ignores the `y`.
---@param x number Unit: m/s. Range: -1000 to 1000.
---@param z number Unit: m/s. Range: -1000 to 1000.
---@overload fun(self: CharacterController3D, velocity: vec3)
function CharacterController3D:walk(x, z) end

---Sets `velocity.y`, whether or not the character is on the ground.
---@param speed number Unit: m/s. Range: -1000 to 1000.
function CharacterController3D:jump(speed) end

---Moves the character immediately by up to 1000 m, sliding along obstacles. It does not change `velocity`.
---@param x number Unit: m. Range: -1000 to 1000.
---@param y number Unit: m. Range: -1000 to 1000.
---@param z number Unit: m. Range: -1000 to 1000.
---@overload fun(self: CharacterController3D, offset: vec3)
function CharacterController3D:move(x, y, z) end

---Lets the character fall through the one-way colliders that it stands on, and returns whether it did.
---@return boolean dropped
function CharacterController3D:dropThrough() end

---Returns up to eight hits, for what the character has stood on or run into since the last step began.
---@return Hit3D[]
function CharacterController3D:getContacts() end
