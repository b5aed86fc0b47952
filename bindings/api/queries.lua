---@meta

---Limits which colliders a query can find.
---@class QueryFilter
---@field layers? string[] Finds only colliders on these layers. Default: all layers.
---@field exclude? GameObject|GameObject3D Leaves out this object and its descendants. Default: `nil`.
---@field triggers? boolean Whether to find triggers too. Default: `false`.
---@field inside? boolean Whether a cast hits a collider that it starts inside, at a distance of 0. Default: `false`.

---The place where a ray or a moving shape hit a collider.
---@class CastHit
---@field other GameObject The collider's object.
---@field collider Collider2D The collider that was hit.
---@field body Rigidbody2D? The collider's body, if it has one.
---@field point vec2 The point on the collider, in world space. Unit: m.
---@field normal vec2 A unit vector that points out of the collider.
---@field distance number How far the ray or shape travelled. Unit: m.

---Returns the nearest hit along a ray, or nil.
---@param origin vec2 Unit: m. Range: -1e9 to 1e9.
---@param direction vec2 Any vector except zero. Its length does not matter.
---@param distance number Unit: m. Range: 0 or more.
---@param filter? QueryFilter
---@return CastHit?
function Physics2D.raycast(origin, direction, distance, filter) end

---Returns the first hit on each collider along a ray, nearest first.
---@param origin vec2 Unit: m. Range: -1e9 to 1e9.
---@param direction vec2 Any vector except zero. Its length does not matter.
---@param distance number Unit: m. Range: 0 or more.
---@param filter? QueryFilter
---@return CastHit[]
function Physics2D.raycastAll(origin, direction, distance, filter) end

---Returns the first thing that a moving circle would hit, or nil.
---@param origin vec2 Unit: m. Range: -1e9 to 1e9.
---@param radius number Unit: m. Range: 0 to 1e9.
---@param direction vec2 Any vector except zero. Its length does not matter.
---@param distance number Unit: m. Range: 0 or more.
---@param filter? QueryFilter
---@return CastHit?
function Physics2D.circleCast(origin, radius, direction, distance, filter) end

---Returns the first thing that a moving box would hit, or nil.
---@param origin vec2 Unit: m. Range: -1e9 to 1e9.
---@param size vec2 Unit: m. Range: 0 to 2e9.
---@param rotation number Unit: rad.
---@param direction vec2 Any vector except zero. Its length does not matter.
---@param distance number Unit: m. Range: 0 or more.
---@param filter? QueryFilter
---@return CastHit?
function Physics2D.boxCast(origin, size, rotation, direction, distance, filter) end

---Returns the colliders that contain a point, oldest first.
---@param point vec2 Unit: m. Range: -1e9 to 1e9.
---@param filter? QueryFilter
---@return Collider2D[]
function Physics2D.overlapPoint(point, filter) end

---Returns the colliders that a circle overlaps or touches, oldest first.
---@param center vec2 Unit: m. Range: -1e9 to 1e9.
---@param radius number Unit: m. Range: 0 to 1e9.
---@param filter? QueryFilter
---@return Collider2D[]
function Physics2D.overlapCircle(center, radius, filter) end

---Returns the colliders that a box overlaps or touches, oldest first.
---@param center vec2 Unit: m. Range: -1e9 to 1e9.
---@param size vec2 Unit: m. Range: 0 to 2e9.
---@param rotation number Unit: rad.
---@param filter? QueryFilter
---@return Collider2D[]
function Physics2D.overlapBox(center, size, rotation, filter) end

---Returns the shortest move, in metres, that separates `a` from `b`. Returns nil if they are apart or only touch.
---@param a Collider2D
---@param b Collider2D
---@return vec2?
function Physics2D.overlap(a, b) end

---Turns off collisions and trigger events between two colliders, until either is destroyed.
---@param a Collider2D
---@param b Collider2D
---@param on? boolean Pass false to turn them on again. Default: `true`.
function Physics2D.ignoreCollision(a, b, on) end

---Gives each dynamic body within `radius` an impulse away from the centre, applied at the body's nearest point. The
---impulse fades linearly to zero at the radius. It also pushes ropes, cloth, particles and liquid.
---@param center vec2 Unit: m. Range: -1e9 to 1e9.
---@param radius number Unit: m. Range: 0 to 1e9.
---@param impulse number The impulse at the centre. A negative one pulls. Unit: N·s. Range: -1e20 to 1e20.
---@param filter? QueryFilter
function Physics2D.explode(center, radius, impulse, filter) end

---How the object starts in a prediction.
---@class PredictOptions
---The velocity to start with. Unit: m/s. Default: the body's own. Range: -1e7 to 1e7.
---@field velocity? vec2
---The angular velocity to start with. Unit: rad/s. Default: the body's own. Range: -1e7 to 1e7.
---@field angularVelocity? number

---Returns the object's position in the world after each coming tick, as the real solver finds it with no scripts
---running. It changes nothing. It looks at most 36,000 ticks ahead.
---@param object GameObject It must have a running `Rigidbody2D`.
---@param seconds number Unit: s. Range: 0 or more.
---@param options? PredictOptions
---@return vec2[]
function Physics2D.predict(object, seconds, options) end
