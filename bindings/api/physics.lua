---@meta

---@class Physics2D.Properties
---The acceleration due to gravity. Unit: m/s². Default: `{ 0, -9.81 }`. Range: -1e6 to 1e6.
---@field gravity vec2
---The number of substeps that the solver takes in each tick. Default: `4`. Range: 1 to 64.
---@field substeps integer
---The number of substeps for ropes, cloth, soft bodies and particles. Default: `8`. Range: 1 to 64.
---@field verletSubsteps integer
---Whether bodies that are at rest stop being simulated. Default: `true`.
---@field sleep boolean
---Walls around the world. Opposite walls must be from 1e-4 to 1e6 m apart. Unit: m. Default: `nil`. Range: -1e9 to 1e9.
---@field bounds? Bounds

---@class (partial) Physics2D.Options: Physics2D.Properties

---The physics settings and queries of the running scene.
---@class Physics2D: Physics2D.Properties
Physics2D = {}

---Describes a scene's physics settings. List one in the scene to change the defaults. While the game runs, the same
---settings are properties of `Physics2D`.
---@param options Physics2D.Options
---@return Description
function Physics2DSystem(options) end

---How a force or a torque is applied.
---@alias ForceMode
---| "force" # A force in N, or a torque in N·m, that acts during the next step.
---| "acceleration" # An acceleration in m/s² or rad/s² that acts during the next step, whatever the mass.
---| "impulse" # An impulse in N·s or N·m·s that changes the velocity immediately.
---| "velocityChange" # An immediate change of velocity in m/s or rad/s, whatever the mass.

---@class Rigidbody2D.Properties: Component.Properties
---A dynamic body is moved by forces and contacts, a kinematic body only by scripts, and a static body not at all.
---Default: `"dynamic"`.
---@field type "dynamic"|"kinematic"|"static"
---The mass. Set it to nil to compute it from the colliders again.
---Unit: kg. Default: from the colliders' areas and densities, or 1 with no collider. Range: 1e-9 to 1e15.
---@field mass number
---The linear velocity. Unit: m/s. Default: `{ 0, 0 }`. Range: -1e7 to 1e7.
---@field velocity vec2
---The angular velocity. Positive is anticlockwise. Unit: rad/s. Default: `0`. Range: -1e7 to 1e7.
---@field angularVelocity number
---Multiplies the scene's gravity for this body. Default: `1`. Range: -1000 to 1000.
---@field gravityScale number
---The rate at which the velocity decays exponentially. Unit: 1/s. Default: `0`. Range: 0 to 1e6.
---@field linearDamping number
---The rate at which the angular velocity decays exponentially. Unit: 1/s. Default: `0`. Range: 0 to 1e6.
---@field angularDamping number
---Whether to prevent forces and collisions from rotating the body. Default: `false`.
---@field freezeRotation boolean
---Whether the body stops being simulated while it is at rest. Default: `true`.
---@field canSleep boolean
---Whether the body is asleep now. Default: `false`.
---@field sleeping boolean
---The centre of mass, in the object's local space and at most 1e6 m from its origin.
---Unit: m. Default: from the colliders, or the origin for a kinematic body. Range: -1e6 to 1e6.
---@field localCenterOfMass vec2
---Continuous collision detection keeps a fast body from passing through things. Default: `"continuous"`.
---@field collisionDetection "continuous"|"discrete"

---@class (partial) Rigidbody2D.Options: Rigidbody2D.Properties

---Makes physics move its object. The body owns the colliders on the object and on its descendants, except those that
---have a nearer body.
---@class Rigidbody2D: Rigidbody2D.Properties, Component
---@field inertia number Read-only. The moment of inertia around the centre of mass. Unit: kg·m².
---@field centerOfMass vec2 Read-only. The centre of mass, in world space. Unit: m.
---@overload fun(options: Rigidbody2D.Options): Description
Rigidbody2D = {}

---Applies a force at the centre of mass.
---@param x number Unit: N, or as `mode` says. Range: -1e20 to 1e20.
---@param y number Unit: N, or as `mode` says. Range: -1e20 to 1e20.
---@param mode ForceMode? Default: `"force"`.
---@overload fun(self: Rigidbody2D, force: vec2, mode: ForceMode?)
function Rigidbody2D:addForce(x, y, mode) end

---Applies a force at a point in world space, which can also make the body rotate.
---@param force vec2 Unit: N, or as `mode` says. Range: -1e20 to 1e20.
---@param worldPoint vec2 Unit: m. Range: -1e9 to 1e9.
---@param mode ForceMode? Default: `"force"`.
function Rigidbody2D:addForceAt(force, worldPoint, mode) end

---Applies a torque. Positive is anticlockwise.
---@param torque number Unit: N·m, or as `mode` says. Range: -1e20 to 1e20.
---@param mode ForceMode? Default: `"force"`.
function Rigidbody2D:addTorque(torque, mode) end

---Returns the position in world space, in metres, without allocating a vector.
---@return number x
---@return number y
function Rigidbody2D:getPosition() end

---Returns `velocity`, in m/s, without allocating a vector.
---@return number x
---@return number y
function Rigidbody2D:getVelocity() end

---Sets `velocity` without allocating a vector.
---@param x number Unit: m/s. Range: -1e7 to 1e7.
---@param y number Unit: m/s. Range: -1e7 to 1e7.
---@overload fun(self: Rigidbody2D, velocity: vec2)
function Rigidbody2D:setVelocity(x, y) end

---Moves the body to a position in world space during the next step, carrying and pushing whatever it touches. It is an
---error if that would take more than 1e7 m/s.
---@param position vec2 Unit: m. Range: -1e9 to 1e9.
---@param rotation number? Reached the short way round. Unit: rad. Default: the body keeps its spin. Range: -1e9 to 1e9.
function Rigidbody2D:moveTo(position, rotation) end

---Lets the body fall through the one-way colliders that it stands on.
function Rigidbody2D:dropThrough() end

---Returns the body's current collisions, with one hit for each pair of colliders.
---@return Hit[]
function Rigidbody2D:getContacts() end

---@class Collider2D.Properties: Component.Properties
---The position of the shape, relative to the object's origin. The whole shape must stay within 1e6 m of its body.
---Unit: m. Default: `{ 0, 0 }`. Range: -1e6 to 1e6.
---@field offset vec2
---The mass of each square metre. Unit: kg/m². Default: `1`. Range: 0 to 1e15.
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
---Makes the surface a conveyor belt. Positive is clockwise, so the top carries things to the right.
---Unit: m/s. Default: `0`. Range: -1e7 to 1e7.
---@field surfaceSpeed number

---A collider gives its object a shape for collisions. In `getComponent`, this type matches every kind of collider.
---@class Collider2D: Collider2D.Properties, Component
---@field body? Rigidbody2D Read-only. The nearest body on its object or an ancestor. With nil, the collider is static.
---@field bounds Bounds Read-only. The axis-aligned bounding box, in world space. Unit: m.
Collider2D = {}

---@class BoxCollider2D.Properties: Collider2D.Properties
---@field size vec2 The full width and height. Unit: m. Default: `{ 1, 1 }`. Range: 1e-4 to 1e6.

---@class (partial) BoxCollider2D.Options: BoxCollider2D.Properties

---A rectangular collider.
---@class BoxCollider2D: BoxCollider2D.Properties, Collider2D
---@overload fun(options: BoxCollider2D.Options): Description
BoxCollider2D = {}

---@class CircleCollider2D.Properties: Collider2D.Properties
---@field radius number The radius. Unit: m. Default: `0.5`. Range: 1e-4 to 5e5.

---@class (partial) CircleCollider2D.Options: CircleCollider2D.Properties

---A circular collider.
---@class CircleCollider2D: CircleCollider2D.Properties, Collider2D
---@overload fun(options: CircleCollider2D.Options): Description
CircleCollider2D = {}

---@class PolygonCollider2D.Properties: Collider2D.Properties
---From 3 to 10,000 corners, in either winding order. The outline must have an area, and must not cross itself.
---Unit: m. Default: none, so you must give it. Range: -1e6 to 1e6.
---@field points vec2[]

---@class (partial) PolygonCollider2D.Options: PolygonCollider2D.Properties

---A solid polygon, which may be convex or concave.
---@class PolygonCollider2D: PolygonCollider2D.Properties, Collider2D
---@overload fun(options: PolygonCollider2D.Options): Description
PolygonCollider2D = {}

---@class CapsuleCollider2D.Properties: Collider2D.Properties
---The radius of the round ends, which is half the width. Unit: m. Default: `0.5`. Range: 1e-4 to 5e5.
---@field radius number
---The full height, including the ends. If it is less than twice the radius, the shape is a circle.
---Unit: m. Default: `2`. Range: 1e-4 to 1e6.
---@field height number

---@class (partial) CapsuleCollider2D.Options: CapsuleCollider2D.Properties

---An upright rectangle with round ends.
---@class CapsuleCollider2D: CapsuleCollider2D.Properties, Collider2D
---@overload fun(options: CapsuleCollider2D.Options): Description
CapsuleCollider2D = {}

---@class EdgeCollider2D.Properties: Collider2D.Properties
---From 2 to 10,000 points along the line. Unit: m. Default: none, so you must give it. Range: -1e6 to 1e6.
---@field points vec2[]
---Whether the last point is joined to the first. Default: `false`.
---@field loop boolean

---@class (partial) EdgeCollider2D.Options: EdgeCollider2D.Properties

---A line through a list of points. It has no thickness and no inside, and is solid from both sides.
---@class EdgeCollider2D: EdgeCollider2D.Properties, Collider2D
---@overload fun(options: EdgeCollider2D.Options): Description
EdgeCollider2D = {}

---What `onPreCollision` may return. The values hold until the two colliders part.
---@class ContactRule
---The coefficient of friction. Default: that of the two colliders. Range: 0 to 1e6.
---@field friction? number
---The bounciness. Default: that of the two colliders. Range: 0 to 1.
---@field restitution? number
---The speed of this collider's surface, as of a conveyor belt. Unit: m/s. Default: its own. Range: -1e7 to 1e7.
---@field surfaceSpeed? number

---A contact between two colliders, as seen from one of them. You may keep it after the callback. In a trigger's hit,
---only `other`, `collider`, `body` and `ownCollider` are set.
---@class Hit
---@field other GameObject The other collider's object.
---@field collider Collider2D The other collider.
---@field body? Rigidbody2D The other collider's body, if it has one.
---@field ownCollider Collider2D The collider on this side of the contact.
---@field point vec2 The contact point, in world space. Unit: m.
---@field normal vec2 A unit vector that points from the other collider towards this one.
---@field impulse number The total impulse during the step. Unit: N·s.
---@field speed number The speed at which the two approached each other before the impact. Unit: m/s.
---@field relativeVelocity vec2 The other side's velocity minus this side's, before the impact. Unit: m/s.
