-- What the accuracy tests build their scenes from.
local lab = {}

local function with(base, extra)
  for key, value in pairs(extra or {}) do
    base[key] = value
  end
  return base
end

lab.slippery = { friction = 0 }
lab.elastic = { friction = 0, restitution = 1 }

-- Loads an empty scene with gravity `g` downwards, and `rate` ticks a second.
function lab.open(t, g, rate) t:load(Scene { tickRate = rate or 60, Physics2DSystem { gravity = { 0, -g } } }) end

-- Each shape is `size` high; the capsule is half as wide.
function lab.circle(size, material) return CircleCollider2D(with({ radius = size / 2 }, material)) end
function lab.box(size, material) return lab.slab(size, size, material) end
function lab.capsule(size, material) return CapsuleCollider2D(with({ radius = size / 4, height = size }, material)) end
function lab.slab(width, height, material) return BoxCollider2D(with({ size = { width, height } }, material)) end
lab.shapes = { "circle", "box", "capsule" }

-- Spawns a body and returns its Rigidbody2D.
function lab.body(position, properties, ...)
  return Scene.spawn(GameObject { position = position, Rigidbody2D(properties), ... }):getComponent(Rigidbody2D)
end

function lab.fixed(position, ...) return Scene.spawn(GameObject { position = position, ... }) end

-- Its top is at y = 0.
function lab.floor(material) return lab.fixed({ 0, -1 }, lab.slab(400, 2, material)) end

function lab.direction(angle) return vec2(math.cos(angle), math.sin(angle)) end

function lab.position(body) return body.gameObject.worldPosition end

-- Steps, and returns the largest value that `measure` gave after any tick.
function lab.peak(t, ticks, measure)
  local peak = -math.huge
  for _ = 1, ticks do
    t:step()
    peak = math.max(peak, measure())
  end
  return peak
end

function lab.allAsleep()
  for _, body in ipairs(Scene.getComponents(Rigidbody2D)) do
    if not body.sleeping then return false end
  end
  return true
end

function lab.energy(body, g)
  local moving = body.mass * body.velocity:dot(body.velocity) + body.inertia * body.angularVelocity ^ 2
  return moving / 2 + body.mass * g * body.centerOfMass.y
end

lab.Counter = Component { enters = 0, exits = 0 }
function lab.Counter:onCollisionEnter() self.enters = self.enters + 1 end
function lab.Counter:onCollisionExit() self.exits = self.exits + 1 end
lab.Counter.onTriggerEnter, lab.Counter.onTriggerExit = lab.Counter.onCollisionEnter, lab.Counter.onCollisionExit

function lab.enters(owner) return owner:getComponent(lab.Counter).enters end

return lab
