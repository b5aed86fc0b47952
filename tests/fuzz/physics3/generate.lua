-- Makes a random 3D scene as plain data, so that a failing one can be made smaller and tried again. It has the kinds,
-- sizes and rates of ../physics/generate.c.
local generate = {}

-- Bodies start apart, one to each cell of a grid. These are in units of the scene's size.
local CELL, ROOM = 1.5, 4

local function between(low, high) return low + (high - low) * math.random() end
local function logBetween(low, high) return low * (high / low) ^ math.random() end
local function chance(share) return math.random() < share end
local function pick(list) return list[math.random(#list)] end

local function direction()
  local y, angle = between(-1, 1), between(0, 2 * math.pi)
  return vec3(math.cos(angle), 0, math.sin(angle)) * math.sqrt(1 - y * y) + vec3(0, y, 0)
end

local function within(radius) return direction() * between(0, radius) end
local function rotation() return quat.angleAxis(between(0, math.pi), direction()) end

-- Each fits in a ball of that radius.
local shapes = {
  BoxCollider3D = function(r)
    local size = vec3(between(0.3, 1.1), logBetween(0.05, 1.1), between(0.1, 1.1))
    return { size = size * r }
  end,
  SphereCollider3D = function(r) return { radius = r * between(0.15, 0.9) } end,
  CapsuleCollider3D = function(r) return { radius = r * between(0.1, 0.4), height = r * between(1, 1.9) } end,
  CylinderCollider3D = function(r) return { radius = r * between(0.1, 0.7), height = r * logBetween(0.1, 1.4) } end,
  ConvexCollider3D = function(r)
    local points = { vec3(1, 1, 1) * r / 4, vec3(1, -1, -1) * r / 4, vec3(-1, 1, -1) * r / 4, vec3(-1, -1, 1) * r / 4 }
    for _ = 1, math.random(0, 20) do
      points[#points + 1] = direction() * r * between(0.4, 1)
    end
    return { points = points }
  end,
}
local shapeNames =
  { "BoxCollider3D", "SphereCollider3D", "CapsuleCollider3D", "CylinderCollider3D", "ConvexCollider3D" }

local function colliders(scene)
  local list, count, settles = {}, chance(0.2) and math.random(2, 3) or 1, scene.kind == "settling"
  for i = 1, count do
    local name = pick(shapeNames)
    local options = shapes[name](scene.size * (count > 1 and 0.45 or 0.7))
    options.friction = between(settles and 0.3 or 0, 1)
    options.restitution = math.max(0, math.min(between(-0.8, settles and 0.5 or 1.1), 1))
    options.rollingResistance = chance(0.1) and logBetween(0.01, 1) or 0
    list[i] = { type = name, options = options, position = vec3(0, 0, 0), rotation = quat.identity }
    if count > 1 then
      list[i].position, list[i].rotation = within(0.25 * scene.size), rotation()
    end
  end
  return list
end

local function body(scene, index, speed, massRatio)
  local cell = vec3((index - 1) // 3 % 3 - 1 + between(-0.03, 0.03), (index - 1) % 3 - 1.5, (index - 1) // 9 - 0.5)
  local made = { position = cell * CELL * scene.size, rotation = rotation(), colliders = colliders(scene) }
  if scene.kind ~= "floating" and chance(0.08) then
    made.options = { type = "static" }
    return made
  end
  -- Nothing slows what rolls or swings, so bodies need damping to come to rest.
  local damping = scene.kind == "settling" and 0.5 / math.sqrt(scene.size) or 0
  made.options = {
    type = "dynamic",
    mass = scene.size ^ 3 * logBetween(1, massRatio),
    velocity = within(speed),
    angularVelocity = within(0.5 * speed / scene.size),
    linearDamping = damping,
    angularDamping = damping,
  }
  return made
end

local function addSpring(scene, options)
  options.frequency = between(0.5, 3) / math.sqrt(math.max(scene.size, 0.25))
  options.damping = between(scene.kind == "settling" and 0.3 or 0, 1)
end

local function addLimitsAndMotor(scene, own, joint, speed)
  local options, turns, slides = joint.options, joint.type == "HingeJoint3D", joint.type == "SliderJoint3D"
  local unit = turns and 1.5 or scene.size
  -- Without limits, a slider lets its bodies drift apart for ever.
  if not turns or chance(0.5) then options.limits = { -unit * between(0.05, 1), unit * between(0.05, 1) } end
  if scene.kind ~= "driven" or chance(0.4) then return end
  options.motorSpeed = between(-0.5, 0.5) * speed / (slides and 1 or scene.size)
  options[slides and "maxMotorForce" or "maxMotorTorque"] = own.options.mass
    * logBetween(1, 1e9)
    * (slides and 1 or scene.size)
end

local jointNames = { "Ball", "Ball", "Hinge", "Hinge", "Slider", "Fixed", "Distance", "Spring", "Wheel" }
local world = { position = vec3(0, 0, 0), rotation = quat.identity }

local function toLocal(owner, point) return owner.rotation:inverse() * (point - owner.position) end

local function joint(scene, own, connected, speed)
  local other = scene.bodies[connected] or world
  local far = connected and other.position or own.position + within(scene.size)
  local kind = not connected and scene.kind == "driven" and chance(0.3) and "Target" or pick(jointNames)
  local options = { collideConnected = chance(0.3) }
  local made = { type = kind .. "Joint3D", connected = connected, options = options }
  local near = kind == "Wheel" and own.position or own.position:lerp(far, math.random())
  local theirs = near
  if kind == "Distance" or kind == "Spring" then
    near, theirs = own.position + within(0.4 * scene.size), far + within(0.4 * scene.size)
    if kind == "Distance" then options.slack = chance(0.4) or near:distance(theirs) < 0.2 * scene.size end
  end
  options.anchor, options.connectedAnchor = toLocal(own, near), toLocal(other, theirs)
  if kind == "Target" then
    options.target, options.maxForce = within(1.2 * scene.room), own.options.mass * logBetween(10, 1e4)
  elseif kind == "Ball" then
    options.axis = direction()
    options.coneLimit = chance(0.5) and between(0.1, 2) or nil
    options.twistLimits = options.coneLimit and chance(0.6) and { -between(0.05, 1.5), between(0.05, 1.5) } or nil
  elseif kind == "Hinge" or kind == "Slider" or kind == "Wheel" then
    options.axis = direction()
    if kind == "Wheel" then options.axle = options.axis:cross(direction()):normalized() end
    addLimitsAndMotor(scene, own, made, speed)
  end
  local hasServo = (kind == "Ball" or kind == "Hinge" or kind == "Slider") and chance(0.15)
  if kind == "Spring" or kind == "Wheel" or hasServo then addSpring(scene, options) end
  return made
end

-- A kinematic body turns on the spot, far enough from the walls to crush nothing against them.
local function addPaddle(scene, speed)
  for _, each in ipairs(scene.bodies) do
    each.isRemoved = each.options.type == "static"
  end
  scene.bodies[2].options, scene.bodies[2].isRemoved =
    { type = "kinematic", angularVelocity = within(speed / scene.size) }, false
  scene.room = 2 * scene.room
end

function generate.scene(seed)
  math.randomseed(seed)
  local scene =
    { kind = chance(0.03) and "settling" or pick { "room", "room", "room", "floating", "driven" }, bodies = {} }
  scene.size = chance(0.5) and 1 or logBetween(0.01, 100)
  scene.tickRate = pick { 30, 50, 60, 60, 120, 240 }
  scene.gravity = scene.kind == "floating" and chance(0.7) and 0 or 10
  scene.room = ROOM * scene.size
  scene.walls = chance(0.7) and scene.size * logBetween(0.02, 2) or nil -- their thickness; without it, they are a mesh
  -- A scene plays alike at every size if its times and speeds go as the square root of the size.
  local unit = math.sqrt(scene.size)
  local speed = unit * between(0, chance(0.05) and 100 or 20)
  scene.ticks = math.floor(
    scene.kind == "settling" and (240 * unit + 5) * scene.tickRate or math.max(10, math.min(unit * scene.tickRate, 120))
  )
  local massRatio, jointed = 10 ^ math.random(0, 3), chance(0.5) and 0.6 or 0
  for i = 1, 2 + math.floor(17 * math.random() ^ 2) do
    scene.bodies[i] = body(scene, i, speed, massRatio)
  end
  local hasPaddle = scene.kind == "driven" and (jointed == 0 or chance(0.3))
  if hasPaddle then addPaddle(scene, speed) end
  for i, own in ipairs(scene.bodies) do
    local connected = (i - 1) % 3 > 0 and i - 1 or i - 3
    local other = scene.bodies[connected]
    if not (other and other.options.type == "dynamic") then connected = nil end
    local mayHang = scene.kind ~= "floating" and not hasPaddle
    if own.options.type == "dynamic" and (connected or mayHang) and chance(jointed) then
      own.joint = joint(scene, own, connected, speed)
    end
  end
  return scene
end

return generate
