local looks = require "looks"
local things = require "things"

local PADDLES = 10
local SWEEP = -0.45 -- Radians. Paddles lean back, so that the water slides off them at the top of its climb.
local WHEEL_GEAR, MOTOR_GEAR = 1.2, 0.5 -- The radii of the two gears.

local machines = {}

---Paddles that run from `inner` to `outer` metres from their object's middle.
---@param count integer
---@param inner number
---@param outer number
---@param sweep number
---@return Description[]
local function paddles(count, inner, outer, sweep)
  local colliders = {}
  for i = 1, count do
    local angle = i * 2 * math.pi / count
    local root, tip = vec2(inner, 0):rotated(angle), vec2(outer, 0):rotated(angle + sweep)
    local side = (tip - root):normalized():rotated(math.pi / 2) * 0.06
    local points = { root - side, tip - side, tip + side, root + side }
    colliders[i] = PolygonCollider2D { points = points, layer = "wheel", ignore = { "frame" } }
  end
  return colliders
end

---@param axle vec2
---@param radius number
---@return Description
function machines.scoopWheel(axle, radius)
  local drum = 0.6 * radius
  return GameObject {
    name = "wheel",
    position = axle,
    Rigidbody2D {},
    CircleCollider2D { radius = drum },
    paddles(PADDLES, drum - 0.1, radius, SWEEP),
    ShapeRenderer { color = looks.WOOD },
    looks.Spokes { radius = drum, rim = radius - 0.25 },
    looks.Gear { radius = WHEEL_GEAR },
    HingeJoint2D {},
  }
end

---A small gear that drives the wheel. The gears need no teeth that touch: the joint ties their hinges together.
---@param axle vec2
---@param wheel Description
---@return Description
function machines.motor(axle, wheel)
  return GameObject {
    name = "motor",
    position = axle,
    Rigidbody2D {},
    CircleCollider2D { radius = MOTOR_GEAR - 0.1, layer = "frame", ignore = { "water" } },
    looks.Gear { radius = MOTOR_GEAR },
    HingeJoint2D { motorSpeed = -1, maxMotorTorque = 400 },
    GearJoint2D { connected = wheel, ratio = -WHEEL_GEAR / MOTOR_GEAR },
  }
end

---The curved wall up which the paddles push the water.
---@param axle vec2
---@param radius number
---@return Description
function machines.breast(axle, radius)
  local points = {}
  for i = 0, 24 do
    local direction = vec2(1, 0):rotated(math.rad(-95 + 4.1 * i))
    points[1 + i], points[50 - i] = direction * radius, direction * (radius + 0.25)
  end
  return GameObject {
    name = "breast",
    position = axle,
    PolygonCollider2D { points = points, layer = "frame" },
    ShapeRenderer { color = looks.STONE, order = 3 },
  }
end

---A wheel that only the falling water turns.
---@param axle vec2
---@param radius number
---@return Description
function machines.mill(axle, radius)
  return GameObject {
    name = "mill",
    tag = "cuttable",
    position = axle,
    Rigidbody2D { angularDamping = 1 },
    CircleCollider2D { radius = 0.3 },
    paddles(7, 0.2, radius, 0.3),
    ShapeRenderer { color = "#e2574c" },
    HingeJoint2D {},
  }
end

---Two crates of one weight on a rope over two pulleys. Cut one, and the other goes down.
---@param left vec2
---@param right vec2
---@return Description[]
function machines.hoist(left, right)
  local counterweight = things.crate("counterweight", right - vec2(0, 3))
  local rope = PulleyJoint2D {
    connected = counterweight,
    anchor = { 0, 0.4 },
    connectedAnchor = { 0, 0.4 },
    pulley = left,
    connectedPulley = right,
  }
  return {
    counterweight,
    things.crate("load", left - vec2(0, 2.6), rope),
    GameObject { looks.Hoist { pulleys = { left, right } } },
    -- The beam stops a crate before it reaches its pulley.
    GameObject {
      position = left:lerp(right, 0.5),
      BoxCollider2D { size = { 3, 0.25 } },
      ShapeRenderer { color = looks.DARK_WOOD, order = -1 },
    },
  }
end

return machines
