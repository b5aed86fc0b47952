---@meta

---@class vec3.Fields
---@field x number Increases to the right.
---@field y number Increases upwards.
---@field z number Increases towards a viewer who looks along -z.

---An immutable vector of three finite numbers. Wherever the API takes one, you can also write `{ 1, 2, 3 }` or
---`{ x = 1, y = 2, z = 3 }`.
---@class (partial) vec3: vec3.Fields
---@operator add(vec3): vec3
---@operator sub(vec3): vec3
---@operator mul(number|vec3): vec3
---@operator div(number|vec3): vec3
---@operator unm: vec3
---@operator concat(string): string
---@overload fun(x: number, y: number, z: number): vec3
---@overload fun(vector: vec3): vec3
vec3 = {}

---Returns the length of the vector.
---@return number
function vec3:length() end

---Returns a vector of length 1 in the same direction. The zero vector stays zero.
---@return vec3
function vec3:normalized() end

---Returns the dot product.
---@param other vec3
---@return number
function vec3:dot(other) end

---Returns the cross product, by the right-hand rule.
---@param other vec3
---@return vec3
function vec3:cross(other) end

---Returns the distance between two points.
---@param other vec3
---@return number
function vec3:distance(other) end

---Interpolates linearly between this vector and another.
---@param other vec3
---@param fraction number 0 gives this vector, and 1 gives the other. It is not clamped.
---@return vec3
function vec3:lerp(other, fraction) end

---Returns `x`, `y` and `z` as three numbers.
---@return number x
---@return number y
---@return number z
function vec3:unpack() end

---@class quat.Fields
---@field x number Read-only. The axis's x, times the sine of half the angle.
---@field y number Read-only. The same for y.
---@field z number Read-only. The same for z.
---@field w number Read-only. The cosine of half the angle.
---@field identity quat Read-only. No rotation, as `quat.identity`.

---An immutable rotation, as a quaternion of length 1. `q * v` rotates a vector, and `a * b` is `b` followed by `a`.
---Wherever the API takes one, you can also write three Euler angles, as in `{ 0, math.pi, 0 }`.
---@class (partial) quat: quat.Fields
---@operator mul(quat): quat
---@operator mul(vec3): vec3
---@operator concat(string): string
---@overload fun(x: number, y: number, z: number, w: number): quat
---@overload fun(rotation: quat): quat
quat = {}

---Returns the rotation by an angle around an axis.
---@param angle number Positive is anticlockwise, seen from the tip of the axis. Unit: rad.
---@param axis vec3 Any vector except zero. Its length does not matter.
---@return quat
function quat.angleAxis(angle, axis) end

---Returns the rotation around z, then around x, and then around y.
---@param x number The pitch. Unit: rad.
---@param y number The yaw. Unit: rad.
---@param z number The roll. Unit: rad.
---@return quat
---@overload fun(angles: vec3): quat
function quat.euler(x, y, z) end

---Returns the rotation that turns -z to a direction, and y as near to `up` as it can.
---@param direction vec3 Any vector except zero. Its length does not matter.
---@param up? vec3 Default: `{ 0, 1, 0 }`.
---@return quat
function quat.lookAt(direction, up) end

---Returns the rotation that undoes this one.
---@return quat
function quat:inverse() end

---Turns from this rotation towards another at a constant rate, by the shorter way.
---@param other quat
---@param fraction number 0 gives this rotation, and 1 gives the other. It is not clamped.
---@return quat
function quat:slerp(other, fraction) end

---Returns the angle of the shortest turn from this rotation to another, in radians from 0 to pi.
---@param other quat
---@return number
function quat:angleTo(other) end

---Returns the angles that `quat.euler` would take. The pitch is from -pi / 2 to pi / 2.
---@return vec3
function quat:toEuler() end

---Returns `x`, `y`, `z` and `w` as four numbers.
---@return number x
---@return number y
---@return number z
---@return number w
function quat:unpack() end
