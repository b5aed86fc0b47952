-- Every 3D collider, joint and Verlet body, with a character, queries and contact rules, and with enough bodies that
-- threads share them.
local X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)
local function randomVector() return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) end

local Picky = Component { asked = 0, impulse = 0 }
function Picky:onPreCollision()
  self.asked = self.asked + 1
  return self.asked % 3 ~= 0 and { restitution = self.asked % 2 * 0.8 }
end
function Picky:onCollisionEnter(hit) self.impulse = self.impulse + hit.impulse end

local Walk = Component {}
function Walk:fixedUpdate() self:getComponent(CharacterController3D).velocity = vec3(-4, -1, 1) end

local Meddle = System { seen = {} }
function Meddle:fixedUpdate()
  local shot = Scene.spawn(GameObject3D {
    position = Y * 9 + randomVector() * 4,
    Rigidbody3D { velocity = -Y * 90 * math.random(), angularVelocity = randomVector() * 30 },
    BoxCollider3D { size = { 0.1, 0.2, 0.4 } },
    Time.tick % 5 == 0 and Picky {},
  })
  local hit = Physics3D.sphereCast(Y * 20, 0.3, randomVector() - Y * 3, 40)
  table.insert(self.seen, hit and hit.point or false)
  if Time.tick == 12 then table.insert(self.seen, table.remove(Physics3D.predict(shot, 0.05))) end
  if Time.tick == 18 then Physics3D.explode(Y, 3, 0.3) end
end

local heights = {}
for row = 1, 17 do
  heights[row] = {}
  for column = 1, 17 do
    heights[row][column] = 0.3 * math.random()
  end
end

local shapes = {
  BoxCollider3D { size = { 0.5, 0.4, 0.45 } },
  SphereCollider3D { radius = 0.25, restitution = 0.5, rollingResistance = 0.02 },
  CapsuleCollider3D { radius = 0.15, height = 0.5 },
  CylinderCollider3D { radius = 0.22, height = 0.4 },
  ConvexCollider3D { points = { X * 0.3, Y * 0.3, Z * 0.3, -Y * 0.2, (X + Z) * -0.2 } },
}
local heap = {}
for i = 0, 699 do
  heap[i + 1] = GameObject3D {
    position = vec3(i % 12 - 5.5, i // 144 + 1, i // 12 % 12 - 5.5) * 0.52,
    rotation = quat.angleAxis(0.3, randomVector()),
    Rigidbody3D { velocity = -Y * 2 },
    shapes[i % #shapes + 1],
  }
end

local joints = {
  function(to) return BallJoint3D { connected = to, anchor = -X / 4, coneLimit = 0.4, twistLimits = { 0, 0.2 } } end,
  function(to) return HingeJoint3D { connected = to, axis = Z, motorSpeed = 2, maxMotorTorque = 5 } end,
  function(to) return SliderJoint3D { connected = to, axis = Y, limits = { -0.2, 0.2 } } end,
  function(to) return FixedJoint3D { connected = to, breakForce = 30 } end,
  function(to) return WheelJoint3D { connected = to, steering = 0.3 } end,
  function(to) return DistanceJoint3D { connected = to } end,
  function(to) return SpringJoint3D { connected = to, frequency = 3 } end,
  function() return TargetJoint3D { target = { 0, 4, 7 }, maxForce = 2 } end,
}
local chain = {}
for i, joint in ipairs(joints) do
  chain[i] = GameObject3D {
    name = "link" .. i,
    position = { i * 0.6 - 4, 3, 6 },
    Rigidbody3D {},
    shapes[1],
    joint(chain[i - 1]),
  }
end

local weight =
  GameObject3D { name = "weight", position = { 5, 2, -3 }, Rigidbody3D { mass = 2 }, SphereCollider3D { radius = 0.4 } }

return Scene {
  Physics3DSystem { bounds = { min = { -8, -1, -8 }, max = { 8, 30, 8 } } },
  GameObject3D { name = "ground", HeightFieldCollider3D { heights = heights, size = { 16, 1, 16 } } },
  GameObject3D {
    position = { 0, 0.6, 0 },
    Rigidbody3D { type = "kinematic", angularVelocity = Y },
    MeshCollider3D { vertices = { X * 4, Y, -Y, -X * 4 }, triangles = { { 1, 2, 3 }, { 4, 2, 3 } } },
  },
  GameObject3D { name = "walker", position = { 4.2, 1.4, 0 }, CharacterController3D {}, CapsuleCollider3D {}, Walk {} },
  GameObject3D { name = "rope", position = { 5, 3, -5 }, Rope3D { connected = weight, segments = 10 } },
  GameObject3D { position = { 5, 1.8, -3.4 }, Cloth3D { columns = 8, rows = 8 } },
  GameObject3D { position = { -5, 1, -5 }, Particles3D { rate = 300, velocity = -Y * 3, width = 0.3, spread = 0.5 } },
  weight,
  chain,
  heap,
  Meddle {},
}
