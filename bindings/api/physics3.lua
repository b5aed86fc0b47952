---@meta

---@class Physics3D.Properties
---The acceleration due to gravity. Unit: m/s². Default: `{ 0, -9.81, 0 }`. Range: -1e6 to 1e6.
---@field gravity vec3
---The number of substeps that the solver takes in each tick. Default: `4`. Range: 1 to 64.
---@field substeps integer
---The number of substeps for ropes, cloth and particles. Default: `8`. Range: 1 to 64.
---@field verletSubsteps integer
---Whether bodies that are at rest stop being simulated. Default: `true`.
---@field sleep boolean
---Walls around the world. Opposite walls must be from 1e-4 to 1e6 m apart. Unit: m. Default: `nil`. Range: -1e9 to 1e9.
---@field bounds? Bounds3D

---@class (partial) Physics3D.Options: Physics3D.Properties

---The physics settings and queries of the running scene.
---@class Physics3D: Physics3D.Properties
Physics3D = {}

---Describes a scene's physics settings. List one in the scene to change the defaults. While the game runs, the same
---settings are properties of `Physics3D`.
---@param options Physics3D.Options
---@return Description
function Physics3DSystem(options) end

---A list of axes, such as `{ "x", "z" }`, or true for all three and false for none.
---@alias Axes boolean|Axis[]

---One of the three axes of the world.
---@alias Axis "x"|"y"|"z"

---@class Rigidbody3D.Properties: Component.Properties
---A dynamic body is moved by forces and contacts, a kinematic body only by scripts, and a static body not at all.
---Default: `"dynamic"`.
---@field type "dynamic"|"kinematic"|"static"
---The mass. Set it to nil to compute it from the colliders again.
---Unit: kg. Default: from the colliders' volumes and densities, or 1 with no collider. Range: 1e-9 to 1e15.
---@field mass number
---The linear velocity. Unit: m/s. Default: `{ 0, 0, 0 }`. Range: -1e7 to 1e7.
---@field velocity vec3
---The angular velocity, as a vector along its axis in world space.
---Unit: rad/s. Default: `{ 0, 0, 0 }`. Range: -1e7 to 1e7.
---@field angularVelocity vec3
---Multiplies the scene's gravity for this body. Default: `1`. Range: -1000 to 1000.
---@field gravityScale number
---The rate at which the velocity decays exponentially. Unit: 1/s. Default: `0`. Range: 0 to 1e6.
---@field linearDamping number
---The rate at which the angular velocity decays exponentially. Unit: 1/s. Default: `0`. Range: 0 to 1e6.
---@field angularDamping number
---The axes of the world about which forces and collisions cannot turn the body. Default: `false`.
---@field freezeRotation Axes
---The axes of the world along which forces and collisions cannot move the body. Default: `false`.
---@field freezePosition Axes
---Whether the body stops being simulated while it is at rest. Default: `true`.
---@field canSleep boolean
---Whether the body is asleep now. Default: `false`.
---@field sleeping boolean
---The centre of mass, in the object's local space and at most 1e6 m from its origin.
---Unit: m. Default: from the colliders, or the origin for a kinematic body. Range: -1e6 to 1e6.
---@field localCenterOfMass vec3
---Continuous collision detection keeps a fast body from passing through things. Default: `"continuous"`.
---@field collisionDetection "continuous"|"discrete"

---@class (partial) Rigidbody3D.Options: Rigidbody3D.Properties

---Makes physics move its object. The body owns the colliders on the object and on its descendants, except those that
---have a nearer body.
---@class Rigidbody3D: Rigidbody3D.Properties, Component
---@field gameObject GameObject3D Read-only. The object that the component is on.
---@field inertia vec3 Read-only. The moments of inertia about the principal axes. Unit: kg·m².
---@field inertiaRotation quat Read-only. The rotation of the principal axes, relative to the object.
---@field centerOfMass vec3 Read-only. The centre of mass, in world space. Unit: m.
---@overload fun(options: Rigidbody3D.Options): Description
Rigidbody3D = {}

---Applies a force at the centre of mass.
---@param x number Unit: N, or as `mode` says. Range: -1e20 to 1e20.
---@param y number Unit: N, or as `mode` says. Range: -1e20 to 1e20.
---@param z number Unit: N, or as `mode` says. Range: -1e20 to 1e20.
---@param mode ForceMode? Default: `"force"`.
---@overload fun(self: Rigidbody3D, force: vec3, mode: ForceMode?)
function Rigidbody3D:addForce(x, y, z, mode) end

---Applies a force at a point in world space, which can also make the body rotate.
---@param force vec3 Unit: N, or as `mode` says. Range: -1e20 to 1e20.
---@param worldPoint vec3 Unit: m. Range: -1e9 to 1e9.
---@param mode ForceMode? Default: `"force"`.
function Rigidbody3D:addForceAt(force, worldPoint, mode) end

---Applies a torque, given as a vector along its axis in world space.
---@param x number Unit: N·m, or as `mode` says. Range: -1e20 to 1e20.
---@param y number Unit: N·m, or as `mode` says. Range: -1e20 to 1e20.
---@param z number Unit: N·m, or as `mode` says. Range: -1e20 to 1e20.
---@param mode ForceMode? Default: `"force"`.
---@overload fun(self: Rigidbody3D, torque: vec3, mode: ForceMode?)
function Rigidbody3D:addTorque(x, y, z, mode) end

---Returns the position in world space, in metres, without allocating a vector.
---@return number x
---@return number y
---@return number z
function Rigidbody3D:getPosition() end

---Returns `velocity`, in m/s, without allocating a vector.
---@return number x
---@return number y
---@return number z
function Rigidbody3D:getVelocity() end

---Sets `velocity` without allocating a vector.
---@param x number Unit: m/s. Range: -1e7 to 1e7.
---@param y number Unit: m/s. Range: -1e7 to 1e7.
---@param z number Unit: m/s. Range: -1e7 to 1e7.
---@overload fun(self: Rigidbody3D, velocity: vec3)
function Rigidbody3D:setVelocity(x, y, z) end

---Moves the body to a position in world space during the next step, carrying and pushing whatever it touches. It is an
---error if that would take more than 1e7 m/s.
---@param position vec3 Unit: m. Range: -1e9 to 1e9.
---@param rotation quat? Reached the short way round. Default: the body keeps its spin.
function Rigidbody3D:moveTo(position, rotation) end

---Lets the body fall through the one-way colliders that it stands on.
function Rigidbody3D:dropThrough() end

---Returns the body's current collisions, with one hit for each pair of colliders.
---@return Hit3D[]
function Rigidbody3D:getContacts() end

---@class Collider3D.Properties: Component.Properties
---The position of the shape, relative to the object's origin. The whole shape must stay within 1e6 m of its body.
---Unit: m. Default: `{ 0, 0, 0 }`. Range: -1e6 to 1e6.
---@field offset vec3
---The mass of each cubic metre. Unit: kg/m³. Default: `1`. Range: 0 to 1e15.
---@field density number
---The coefficient of friction. A contact uses the geometric mean of its two colliders' values.
---Default: `0.6`. Range: 0 to 1e6.
---@field friction number
---The bounciness. A contact uses the larger of its two colliders' values. Default: `0`. Range: 0 to 1.
---@field restitution number
---Slows a round collider that rolls, with a torque of this times its load and its radius. A contact uses the larger of
---its two colliders' values. Default: `0`. Range: 0 to 1e6.
---@field rollingResistance number
---The name of the collision layer, for `ignore` lists and query filters. A scene can have up to 64 layers.
---Default: `"default"`.
---@field layer string
---The layers that this collider passes through. It is enough for one of two colliders to ignore the other.
---Default: `{}`.
---@field ignore string[]
---Whether it is a trigger, which only reports overlaps. A trigger has no mass and pushes nothing. Default: `false`.
---@field isTrigger boolean
---Whether it is solid only from its own upper side. Default: `false`.
---@field oneWay boolean
---Makes the surface a conveyor belt. It runs round the object's z axis, and the top carries things along x.
---Unit: m/s. Default: `0`. Range: -1e7 to 1e7.
---@field surfaceSpeed number

---A collider gives its object a shape for collisions. In `getComponent`, this type matches every kind of collider.
---@class Collider3D: Collider3D.Properties, Component
---@field gameObject GameObject3D Read-only. The object that the component is on.
---@field body? Rigidbody3D Read-only. The nearest body on its object or an ancestor. With nil, the collider is static.
---@field bounds Bounds3D Read-only. The axis-aligned bounding box, in world space. Unit: m.
Collider3D = {}

---@class BoxCollider3D.Properties: Collider3D.Properties
---@field size vec3 The full width, height and depth. Unit: m. Default: `{ 1, 1, 1 }`. Range: 1e-4 to 1e6.

---@class (partial) BoxCollider3D.Options: BoxCollider3D.Properties

---A box.
---@class BoxCollider3D: BoxCollider3D.Properties, Collider3D
---@overload fun(options: BoxCollider3D.Options): Description
BoxCollider3D = {}

---@class SphereCollider3D.Properties: Collider3D.Properties
---@field radius number The radius. Unit: m. Default: `0.5`. Range: 1e-4 to 5e5.

---@class (partial) SphereCollider3D.Options: SphereCollider3D.Properties

---A ball.
---@class SphereCollider3D: SphereCollider3D.Properties, Collider3D
---@overload fun(options: SphereCollider3D.Options): Description
SphereCollider3D = {}

---@class CapsuleCollider3D.Properties: Collider3D.Properties
---The radius of the round ends, which is half the width. Unit: m. Default: `0.5`. Range: 1e-4 to 5e5.
---@field radius number
---The full height, including the ends. If it is less than twice the radius, the shape is a ball.
---Unit: m. Default: `2`. Range: 1e-4 to 1e6.
---@field height number

---@class (partial) CapsuleCollider3D.Options: CapsuleCollider3D.Properties

---A cylinder along y, with round ends.
---@class CapsuleCollider3D: CapsuleCollider3D.Properties, Collider3D
---@overload fun(options: CapsuleCollider3D.Options): Description
CapsuleCollider3D = {}

---@class CylinderCollider3D.Properties: Collider3D.Properties
---@field radius number The radius of the flat ends. Unit: m. Default: `0.5`. Range: 1e-4 to 5e5.
---@field height number The full height. Unit: m. Default: `1`. Range: 1e-4 to 1e6.

---@class (partial) CylinderCollider3D.Options: CylinderCollider3D.Properties

---A cylinder along y. It is truly round, so it rolls smoothly.
---@class CylinderCollider3D: CylinderCollider3D.Properties, Collider3D
---@overload fun(options: CylinderCollider3D.Options): Description
CylinderCollider3D = {}

---@class ConvexCollider3D.Properties: Collider3D.Properties
---At least four points, in any order, that do not all lie in one plane.
---Unit: m. Default: none, so you must give it or `mesh`. Range: -1e6 to 1e6.
---@field points? vec3[]
---The path of a glTF or OBJ file, whose vertices are used in place of `points`. Default: `nil`.
---@field mesh? string

---@class (partial) ConvexCollider3D.Options: ConvexCollider3D.Properties

---The convex hull of some points, which is the smallest convex shape that holds them all.
---@class ConvexCollider3D: ConvexCollider3D.Properties, Collider3D
---@overload fun(options: ConvexCollider3D.Options): Description
ConvexCollider3D = {}

---@class MeshCollider3D.Properties: Collider3D.Properties
---The corners of the triangles. Unit: m. Default: none, so you must give it or `mesh`. Range: -1e6 to 1e6.
---@field vertices? vec3[]
---Three indices into `vertices` for each triangle. One with no area is left out.
---Default: none, so you must give it or `mesh`. Range: 1 to the number of vertices.
---@field triangles? [integer, integer, integer][]
---The path of a glTF or OBJ file, which is used in place of `vertices` and `triangles`. Default: `nil`.
---@field mesh? string

---@class (partial) MeshCollider3D.Options: MeshCollider3D.Properties

---Triangles that are solid from both sides, for scenery. It has no inside, and cannot be on a dynamic body.
---@class MeshCollider3D: MeshCollider3D.Properties, Collider3D
---@overload fun(options: MeshCollider3D.Options): Description
MeshCollider3D = {}

---@class HeightFieldCollider3D.Properties: Collider3D.Properties
---Rows of heights, from 2 by 2 to 1025 by 1025. A row runs along x, and the rows follow each other along z.
---Default: none, so you must give it or `image`. Range: -1e6 to 1e6.
---@field heights? number[][]
---The path of an image to use in place of `heights`, in which black is 0 and white is 1. Default: `nil`.
---@field image? string
---The full width, the height for which a 1 stands, and the full depth.
---Unit: m. Default: `{ 10, 1, 10 }`. Range: 1e-4 to 1e6.
---@field size vec3

---@class (partial) HeightFieldCollider3D.Options: HeightFieldCollider3D.Properties

---Ground that is given by a grid of heights, centred on its object. It cannot be on a dynamic body.
---@class HeightFieldCollider3D: HeightFieldCollider3D.Properties, Collider3D
---@overload fun(options: HeightFieldCollider3D.Options): Description
HeightFieldCollider3D = {}

---A contact between two colliders, as seen from one of them. You may keep it after the callback. In a trigger's hit,
---only `other`, `collider`, `body` and `ownCollider` are set.
---@class Hit3D
---@field other GameObject3D The other collider's object.
---@field collider Collider3D The other collider.
---@field body? Rigidbody3D The other collider's body, if it has one.
---@field ownCollider Collider3D The collider on this side of the contact.
---@field point vec3 The contact point, in world space. Unit: m.
---@field normal vec3 A unit vector that points from the other collider towards this one.
---@field impulse number The total impulse during the step. Unit: N·s.
---@field speed number The speed at which the two approached each other before the impact. Unit: m/s.
---@field relativeVelocity vec3 The other side's velocity minus this side's, before the impact. Unit: m/s.
