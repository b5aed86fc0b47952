-- Plays a random 3D scene, and checks after each tick what must hold in any. The bounds are those of ../physics/laws.c.
local build = require "build"

local MAX_ENERGY_GAIN, MAX_MOMENTUM_CHANGE = 0.03, 1e-5
local MAX_GAP_SHARE, MAX_GAP, MAX_ANGLE_ERROR = 0.05, 0.1, 0.1

local function spinMomentum(rb)
  local axes = rb.gameObject.rotation * rb.inertiaRotation
  return axes * (rb.inertia * (axes:inverse() * rb.angularVelocity))
end

-- A floating scene is seen from a frame that falls with it. In a room, heights count from the floor.
local function measure(trial)
  local scene, floats = trial.scene, trial.scene.kind == "floating"
  local fall = vec3(0, floats and -scene.gravity * trial.tick / scene.tickRate or 0, 0)
  local sum = { energy = 0, linear = vec3(0, 0, 0), angular = vec3(0, 0, 0), linearSize = 0, angularSize = 0 }
  local center, total = vec3(0, 0, 0), 0
  for _, rb in ipairs(trial.bodies) do
    center, total = center + rb.centerOfMass * rb.mass, total + rb.mass
  end
  for _, rb in ipairs(trial.bodies) do
    local mass, velocity, spin, arm = rb.mass, rb.velocity - fall, spinMomentum(rb), rb.centerOfMass - center / total
    local height = floats and 0 or rb.centerOfMass.y + scene.room
    local size = mass * (rb.velocity:length() + fall:length())
    sum.energy = sum.energy
      + (mass * velocity:dot(velocity) + spin:dot(rb.angularVelocity)) / 2
      + mass * scene.gravity * height
    sum.linear, sum.angular = sum.linear + velocity * mass, sum.angular + arm:cross(velocity * mass) + spin
    sum.linearSize, sum.angularSize =
      sum.linearSize + size, sum.angularSize + size * (arm:length() + scene.size) + spin:length()
  end
  return sum
end

local function beyond(value, limits) return limits and math.max(limits[1] - value, value - limits[2]) or 0 end
local function angleBetween(a, b) return math.atan(a:cross(b):length(), a:dot(b)) end

-- Returns by how many metres and radians the joint is off.
local function jointErrors(held)
  local options, kind, own, other = held.options, held.type, held.own, held.other
  local frame = other and other.rotation or quat.identity
  local gap = own:toWorld(options.anchor)
    - (other and other:toWorld(options.connectedAnchor) or options.connectedAnchor)
  local turn = frame:inverse() * own.rotation * held.rest:inverse()
  local axis = options.axis
  if kind == "FixedJoint3D" then return gap:length(), turn:angleTo(quat.identity) end
  if kind == "DistanceJoint3D" then
    local stretch = gap:length() - held.live.length
    return options.slack and stretch or math.abs(stretch), 0
  end
  if kind == "SliderJoint3D" or kind == "WheelJoint3D" then
    local along = gap:dot(frame * axis)
    local angle = options.axle and angleBetween(options.axle, turn * options.axle) or turn:angleTo(quat.identity)
    return math.max(gap:cross(frame * axis):length(), beyond(along, options.limits)), angle
  end
  if not axis then return 0, 0 end
  local swing = angleBetween(axis, turn * axis)
  if kind == "HingeJoint3D" then return gap:length(), math.max(swing, beyond(held.live.angle, options.limits)) end
  local x, y, z, w = turn:unpack()
  local twist = 2 * math.atan(vec3(x, y, z):dot(axis) / w)
  return gap:length(), math.max(swing - (options.coneLimit or math.pi), beyond(twist, options.twistLimits))
end

local function check(trial)
  local scene, first, now = trial.scene, trial.first, measure(trial)
  for _, rb in ipairs(trial.bodies) do
    local x, y, z = rb.centerOfMass:unpack()
    if scene.kind ~= "floating" and math.max(math.abs(x), math.abs(y), math.abs(z)) > scene.room then
      return ("containment: body %s left the room"):format(rb.gameObject.name)
    end
  end
  for _, held in ipairs(trial.joints) do
    local gap, angle = jointErrors(held)
    if gap > math.min(MAX_GAP_SHARE * scene.size, MAX_GAP) then
      return ("joint: body %s's opened by %.3g m"):format(held.own.name, gap)
    end
    if angle > MAX_ANGLE_ERROR then return ("joint angle: body %s's is %.2f rad off"):format(held.own.name, angle) end
  end
  local gain = (now.energy - trial.lowestEnergy) / first.energy
  -- Springs start with no energy, but may give back what they have taken.
  if not trial.hasSprings then trial.lowestEnergy = math.min(trial.lowestEnergy, now.energy) end
  if scene.kind ~= "driven" and gain > MAX_ENERGY_GAIN then return ("energy: it rose by %.1f%%"):format(100 * gain) end
  if scene.kind ~= "floating" then return end
  local linear = now.linear:distance(first.linear) / math.max(now.linearSize, first.linearSize)
  local angular = now.angular:distance(first.angular) / math.max(now.angularSize, first.angularSize)
  if linear > MAX_MOMENTUM_CHANGE then return ("momentum: it changed by %.2g"):format(linear) end
  if angular > MAX_MOMENTUM_CHANGE then return ("angular momentum: it changed by %.2g"):format(angular) end
end

local function begin(t, scene)
  t:load(build(scene))
  local trial = { scene = scene, tick = 0, bodies = {}, joints = {} }
  for i, body in ipairs(scene.bodies) do
    local own = Scene.find(tostring(i))
    local live = own and own:getComponent(Joint3D)
    if own and body.options.type == "dynamic" then table.insert(trial.bodies, own:getComponent(Rigidbody3D)) end
    if live then
      local other, options = live.connected, body.joint.options
      local rest = (other and other.rotation or quat.identity):inverse() * own.rotation
      table.insert(
        trial.joints,
        { type = body.joint.type, options = options, live = live, own = own, other = other, rest = rest }
      )
      trial.hasSprings = trial.hasSprings or options.frequency
    end
  end
  trial.first = measure(trial)
  trial.lowestEnergy = trial.first.energy
  return trial
end

local function isAsleep(trial)
  for _, rb in ipairs(trial.bodies) do
    if not rb.sleeping then return false end
  end
  return true
end

-- Returns the first law that is broken, as its name, a colon and the details; or nil.
return function(t, scene)
  local trial = begin(t, scene)
  for tick = 1, scene.ticks do
    t:step()
    trial.tick = tick
    local fault = check(trial)
    if fault then return ("%s, at tick %d"):format(fault, tick) end
    if isAsleep(trial) then return end
  end
  if scene.kind == "settling" then return "rest: some bodies never slept" end
end
