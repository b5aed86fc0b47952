---@meta

---The place where a ray or a moving shape hit a collider.
---@class CastHit3D
---@field other GameObject3D The collider's object.
---@field collider Collider3D The collider that was hit.
---@field body Rigidbody3D? The collider's body, if it has one.
---@field point vec3 The point on the collider, in world space. Unit: m.
---@field normal vec3 A unit vector that points out of the collider.
---@field distance number How far the ray or shape travelled. Unit: m.

---Returns the nearest hit along a ray, or nil.
---@param origin vec3 Unit: m. Range: -1e9 to 1e9.
---@param direction vec3 Any vector except zero. Its length does not matter.
---@param distance number Unit: m. Range: 0 or more.
---@param filter? QueryFilter
---@return CastHit3D?
function Physics3D.raycast(origin, direction, distance, filter) end

---Returns the first hit on each collider along a ray, nearest first.
---@param origin vec3 Unit: m. Range: -1e9 to 1e9.
---@param direction vec3 Any vector except zero. Its length does not matter.
---@param distance number Unit: m. Range: 0 or more.
---@param filter? QueryFilter
---@return CastHit3D[]
function Physics3D.raycastAll(origin, direction, distance, filter) end

---Returns the first thing that a moving sphere would hit, or nil.
---@param origin vec3 Unit: m. Range: -1e9 to 1e9.
---@param radius number Unit: m. Range: 0 to 1e9.
---@param direction vec3 Any vector except zero. Its length does not matter.
---@param distance number Unit: m. Range: 0 or more.
---@param filter? QueryFilter
---@return CastHit3D?
function Physics3D.sphereCast(origin, radius, direction, distance, filter) end

---Returns the first thing that a moving box would hit, or nil.
---@param origin vec3 Unit: m. Range: -1e9 to 1e9.
---@param size vec3 Unit: m. Range: 0 to 2e9.
---@param rotation quat? Default: `quat.identity`.
---@param direction vec3 Any vector except zero. Its length does not matter.
---@param distance number Unit: m. Range: 0 or more.
---@param filter? QueryFilter
---@return CastHit3D?
function Physics3D.boxCast(origin, size, rotation, direction, distance, filter) end

---Returns the first thing that a moving capsule would hit, or nil.
---@param origin vec3 Unit: m. Range: -1e9 to 1e9.
---@param radius number Unit: m. Range: 0 to 1e9.
---@param height number Along its own y, with its ends. Unit: m. Range: 0 to 2e9.
---@param rotation quat? Default: `quat.identity`.
---@param direction vec3 Any vector except zero. Its length does not matter.
---@param distance number Unit: m. Range: 0 or more.
---@param filter? QueryFilter
---@return CastHit3D?
function Physics3D.capsuleCast(origin, radius, height, rotation, direction, distance, filter) end

---Returns the colliders that contain a point, oldest first.
---@param point vec3 Unit: m. Range: -1e9 to 1e9.
---@param filter? QueryFilter
---@return Collider3D[]
function Physics3D.overlapPoint(point, filter) end

---Returns the colliders that a sphere overlaps or touches, oldest first.
---@param center vec3 Unit: m. Range: -1e9 to 1e9.
---@param radius number Unit: m. Range: 0 to 1e9.
---@param filter? QueryFilter
---@return Collider3D[]
function Physics3D.overlapSphere(center, radius, filter) end

---Returns the colliders that a box overlaps or touches, oldest first.
---@param center vec3 Unit: m. Range: -1e9 to 1e9.
---@param size vec3 Unit: m. Range: 0 to 2e9.
---@param rotation quat? Default: `quat.identity`.
---@param filter? QueryFilter
---@return Collider3D[]
function Physics3D.overlapBox(center, size, rotation, filter) end

---Returns the colliders that a capsule overlaps or touches, oldest first.
---@param center vec3 Unit: m. Range: -1e9 to 1e9.
---@param radius number Unit: m. Range: 0 to 1e9.
---@param height number Along its own y, with its ends. Unit: m. Range: 0 to 2e9.
---@param rotation quat? Default: `quat.identity`.
---@param filter? QueryFilter
---@return Collider3D[]
function Physics3D.overlapCapsule(center, radius, height, rotation, filter) end

---Returns the shortest move, in metres, that separates `a` from `b`. Returns nil if they are apart or only touch.
---@param a Collider3D
---@param b Collider3D
---@return vec3?
function Physics3D.overlap(a, b) end

---Turns off collisions and trigger events between two colliders, until either is destroyed.
---@param a Collider3D
---@param b Collider3D
---@param on? boolean Pass false to turn them on again. Default: `true`.
function Physics3D.ignoreCollision(a, b, on) end

---Gives each dynamic body within `radius` an impulse away from the centre, applied at the body's nearest point. The
---impulse fades linearly to zero at the radius. It also pushes ropes, cloth and particles.
---@param center vec3 Unit: m. Range: -1e9 to 1e9.
---@param radius number Unit: m. Range: 0 to 1e9.
---@param impulse number The impulse at the centre. A negative one pulls. Unit: N·s. Range: -1e20 to 1e20.
---@param filter? QueryFilter
function Physics3D.explode(center, radius, impulse, filter) end

---How the object starts in a prediction.
---@class PredictOptions3D
---The velocity to start with. Unit: m/s. Default: the body's own. Range: -1e7 to 1e7.
---@field velocity? vec3
---The angular velocity to start with. Unit: rad/s. Default: the body's own. Range: -1e7 to 1e7.
---@field angularVelocity? vec3

---Returns the object's position in the world after each coming tick, as the real solver finds it with no scripts
---running. It changes nothing. It looks at most 36,000 ticks ahead.
---@param object GameObject3D It must have a running `Rigidbody3D`.
---@param seconds number Unit: s. Range: 0 or more.
---@param options? PredictOptions3D
---@return vec3[]
function Physics3D.predict(object, seconds, options) end
