-- Measures a random scene, and checks what must hold in any.
local generate = require "generate"

local laws = {}

local MAX_ENERGY_GAIN = 0.03
local MAX_MOMENTUM_CHANGE = 1e-5
local MAX_CHANGE_WITH_PARTICLES = 1e-3
-- A loose particle is kept from leaving a collision faster than what hit it, and that takes a little momentum.
local MAX_CHANGE_WITH_SAND = 1e-2

-- Lists each body and particle as a mass with a position, a velocity and, for a body, an inertia and a spin.
function laws.masses(scene)
  local list = {}
  for i, body in ipairs(Scene.getComponents(Rigidbody2D)) do
    list[i] = { body.mass, body.centerOfMass, body.velocity, body.inertia, body.angularVelocity }
  end
  for _, verlet in ipairs(scene.verlets) do
    local component = verlet.component
    for i = 1, component.particleCount do
      list[#list + 1] = { verlet.mass, vec2(component:getPosition(i)), vec2(component:getVelocity(i)), 0, 0 }
    end
  end
  return list
end

-- The potential is zero in the corner of the room that is lowest in the scene's field.
function laws.totals(scene)
  local sum = { mass = 0, kinetic = 0, energy = 0, momentum = vec2(0, 0), momentumSize = 0 }
  local depth = (math.abs(scene.field.x) + math.abs(scene.field.y)) * generate.ROOM * scene.size
  sum.masses = laws.masses(scene)
  for _, entry in ipairs(sum.masses) do
    local mass, position, velocity, inertia, spin = table.unpack(entry)
    local kinetic = (mass * velocity:dot(velocity) + inertia * spin * spin) / 2
    sum.mass, sum.kinetic = sum.mass + mass, sum.kinetic + kinetic
    sum.energy = sum.energy + kinetic + mass * (depth - scene.field:dot(position))
    sum.momentum = sum.momentum + velocity * mass
    sum.momentumSize = sum.momentumSize + mass * velocity:length() + math.sqrt(mass * inertia) * math.abs(spin)
  end
  return sum
end

-- Call it at the start, and after anything that may add energy or momentum.
function laws.restart(scene)
  scene.first = laws.totals(scene)
  scene.lowestEnergy = scene.first.energy
end

local function checkContainment(t, scene, masses)
  for _, entry in ipairs(masses) do
    local position = entry[2]
    t:between(math.max(math.abs(position.x), math.abs(position.y)) / scene.size, 0, generate.ROOM, "containment")
  end
end

function laws.check(t, scene)
  local now, first = laws.totals(scene), scene.first
  t:near(now.mass / first.mass, 1, 1e-4, "mass")
  local gain = scene.isDriven and 0 or (now.energy - scene.lowestEnergy) / first.energy
  t:between(gain, -math.huge, MAX_ENERGY_GAIN, "energy")
  -- A squeezed liquid holds energy that is not counted here, and gives it back.
  if not scene.hasLiquid then scene.lowestEnergy = math.min(scene.lowestEnergy, now.energy) end
  if not scene.floats then return checkContainment(t, scene, now.masses) end
  local change = now.momentum:distance(first.momentum) / math.max(now.momentumSize, first.momentumSize)
  local bound = #scene.verlets > 0 and MAX_CHANGE_WITH_PARTICLES or MAX_MOMENTUM_CHANGE
  t:between(change, 0, scene.hasSand and MAX_CHANGE_WITH_SAND or bound, "momentum")
end

return laws
