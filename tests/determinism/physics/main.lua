-- Some of everything in the physics, and enough of it that threads share the work.
local parts = {}
local function add(description)
  parts[#parts + 1] = description
  return description
end

local function anyCollider()
  local kind, size = math.random(4), 0.4 + 0.1 * math.random()
  if kind == 1 then return CircleCollider2D { radius = size / 2, restitution = 0.4 } end
  if kind == 2 then return BoxCollider2D { size = { size, size } } end
  if kind == 3 then return CapsuleCollider2D { radius = size / 4, height = size } end
  return PolygonCollider2D { points = { { -size / 2, -0.2 }, { size / 2, -0.2 }, { 0.1, size / 2 } } }
end

local function body(x, y, more)
  return add(GameObject { position = { x, y }, Rigidbody2D { angularVelocity = math.random() }, anyCollider(), more })
end

add(GameObject { EdgeCollider2D { points = { { -60, 0 }, { 20, 0 }, { 25, 0.5 }, { 30, 0 }, { 60, 0 } } } })

-- One large island, and many small ones.
for i = 0, 1119 do
  body(-58 + i % 70 * 0.46, 0.25 + i // 70 * 0.46)
end
for i = 0, 139 do
  body(-58 + i * 0.8, 20.3)
end
add(GameObject { position = { 0, 19.9 }, BoxCollider2D { size = { 118, 0.2 } } })

-- A chain of each kind of joint, with a heavy end.
local joints = {
  function(to) return HingeJoint2D { connected = to, anchor = { -0.3, 0 }, limits = { -1, 1 } } end,
  function(to) return HingeJoint2D { connected = to, motorSpeed = 2, maxMotorTorque = 1, breakForce = 150 } end,
  function(to) return FixedJoint2D { connected = to } end,
  function(to) return FixedJoint2D { connected = to, frequency = 4 } end,
  function(to) return SliderJoint2D { connected = to, limits = { -0.2, 0.2 }, motorSpeed = 1, maxMotorForce = 5 } end,
  function(to) return WheelJoint2D { connected = to, motorSpeed = 5, maxMotorTorque = 2 } end,
  function(to) return DistanceJoint2D { connected = to } end,
  function(to) return DistanceJoint2D { connected = to, slack = true } end,
  function(to) return SpringJoint2D { connected = to, frequency = 3 } end,
}
for row, joint in ipairs(joints) do
  local x, y = -22 + row * 4, 9 + row % 3 * 3
  local last = add(GameObject { position = { x, y } })
  for link = 1, 8 do
    last = body(x + link * 0.6, y, joint(last))
  end
  add(GameObject { position = { x + 5.4, y }, Rigidbody2D { mass = 50 }, anyCollider(), joint(last) })
end
body(0, 4, TargetJoint2D { target = { 3, 6 } })

add(GameObject { position = { 32, 8 }, Cloth2D { size = { 4, 4 }, columns = 12, rows = 12, breakForce = 20 } })
add(GameObject { position = { 38, 9 }, Rope2D { connected = body(41, 9) } })
add(GameObject { position = { 25, 2 }, SoftBody2D { size = { 2, 2 } } })
body(25, 4)
local Sand = Component {}
function Sand:start()
  for i = 0, 2199 do
    local x, y = 44 + i % 100 * 0.12 + math.random() * 0.02, 0.1 + i // 100 * 0.12
    self:getComponent(Particles2D):emit { position = { x, y } }
  end
end
add(GameObject { Particles2D { rate = 0, radius = 0.06, maxParticles = 2200, selfCollision = true }, Sand {} })
body(50, 4)

local function zone(x, effector)
  add(GameObject { position = { x, 1.5 }, BoxCollider2D { size = { 6, 3 }, isTrigger = true }, effector })
  body(x + 1, 3)
end
zone(-10, BuoyancyEffector2D { density = 2 })
zone(0, PointEffector2D { force = 5 })
zone(10, AreaEffector2D { force = { 1, 3 } })

-- Fires at a thin wall and at the pile, and keeps what callbacks and queries say.
add(GameObject { name = "wall", position = { 18, 3 }, BoxCollider2D { size = { 0.05, 6 } } })
local Bullet = Component { hits = {} }
function Bullet:onCollisionEnter(hit) table.insert(self.hits, { hit.other, hit.point, hit.normal, hit.impulse }) end

local Gun = System { seen = {} }
function Gun:fixedUpdate()
  local aim = vec2(1, 0):rotated(Time.tick % 2 * math.pi + 0.04 * math.random())
  Scene.spawn(GameObject {
    position = { 15, 1 + 3 * math.random() },
    Rigidbody2D { velocity = aim * 400, angularVelocity = 50 },
    anyCollider(),
    Bullet {},
  })
  local ray, cast = Physics2D.raycast({ -20, 2 }, aim, 100), Physics2D.boxCast({ -20, 2 }, { 1, 1 }, 0.3, aim, 100)
  table.insert(self.seen, { ray and ray.point, cast and cast.point, #Physics2D.overlapCircle({ -40, 2 }, 3) })
  if Time.tick == 30 then Physics2D.explode({ -40, 1 }, 4, 3) end
end

return Scene { Physics2DSystem { bounds = { min = { -60, -1 }, max = { 60, 30 } } }, parts, Gun {} }
