-- Machines, contact rules, prediction, cutting, terrain and liquid together, with enough liquid that threads share it.
local function wheel(name, x, ...)
  return GameObject { name = name, position = { x, 3 }, Rigidbody2D {}, BoxCollider2D { size = { 1.4, 0.2 } }, ... }
end

local function crate(name, x, y, ...)
  return GameObject { name = name, position = { x, y }, Rigidbody2D {}, BoxCollider2D { density = 0.5 }, ... }
end

local driver = wheel("driver", -6, HingeJoint2D { motorSpeed = 3, maxMotorTorque = 50 })
local weight = crate("weight", 4, 5)

local Picky = Component { asked = 0 }
function Picky:onPreCollision()
  self.asked = self.asked + 1
  return self.asked % 3 ~= 0 and { restitution = self.asked % 2 * 0.8, friction = 0.1 }
end

local Meddle = System { seen = {} }
function Meddle:fixedUpdate()
  local tick, ground = Time.tick, Scene.find("ground"):getComponent(Terrain2D)
  local ball = Scene.spawn(GameObject {
    position = { 10 + 6 * math.random(), 4 },
    Rigidbody2D { velocity = { 4 * math.random() - 2, -60 * math.random() } },
    CircleCollider2D { radius = 0.2, rollingResistance = 0.05 },
    Picky {},
  })
  if tick % 10 == 0 then table.insert(self.seen, table.remove(Physics2D.predict(ball, 0.3))) end
  if tick % 4 == 0 then ground:carve({ 30 * math.random() - 12, 0 }, 0.2 + 0.5 * math.random()) end
  if tick % 9 == 0 then ground:fill({ 10 + 6 * math.random(), -0.2 }, 0.4) end
  if tick == 8 then Scene.find("raft"):slice({ -1.2, -5 }, { -0.7, 9 }) end
  if tick == 16 then Scene.find("weight"):shatter(Scene.find("weight").position, 7) end
  if tick == 20 then Scene.find("servo"):mirror() end
  if tick == 24 then Physics2D.explode({ 2, 1 }, 2, 2) end
end

return Scene {
  Physics2DSystem { bounds = { min = { -9, -4 }, max = { 18, 20 } } },
  GameObject {
    name = "ground",
    Terrain2D { points = { { -9, -4 }, { 18, -4 }, { 18, 0 }, { 9, 0 }, { 8.5, 5 }, { 8, 0 }, { -9, 0 } } },
  },
  GameObject { name = "water", position = { -1, 1.25 }, Fluid2D { size = { 16, 2.5 }, radius = 0.06 } },
  GameObject { position = { 6, 4 }, Fluid2D { rate = 120, radius = 0.06, density = 0.7, viscosity = 0.5 } },
  driver,
  wheel("driven", -4.4, HingeJoint2D {}, GearJoint2D { connected = driver, ratio = -1 }),
  wheel("servo", 1.5, HingeJoint2D { target = 1, frequency = 2 }),
  crate("raft", -1, 3.2),
  weight,
  crate("load", 6.5, 6, PulleyJoint2D { connected = weight, pulley = { 6.5, 9 }, connectedPulley = { 4, 9 } }),
  Meddle {},
}
