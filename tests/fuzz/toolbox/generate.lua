-- Makes a random scene for the tools to be used on. It is either a cave in a terrain, or bodies that float in space.
local generate = {}

function generate.between(low, high) return low + (high - low) * math.random() end
function generate.pick(list) return list[math.random(#list)] end
function generate.oneIn(count) return math.random(count) == 1 end

function generate.direction()
  local angle = generate.between(0, 2 * math.pi)
  return vec2(math.cos(angle), math.sin(angle))
end

local between, pick, oneIn, direction = generate.between, generate.pick, generate.oneIn, generate.direction

-- Things start in the cells of a grid of 3 by 3, so that none overlap. Lengths here are in units of the scene's size.
local CELL = 3.2
generate.ROOM = 6

function generate.square(half) return { { -half, -half }, { half, -half }, { half, half }, { -half, half } } end

local function star(size)
  local points, count = {}, math.random(5, 10)
  for i = 1, count do
    local angle = 2 * math.pi * (i + between(0, 0.6)) / count
    points[i] = vec2(math.cos(angle), math.sin(angle)) * size * between(0.2, 0.5)
  end
  return points
end

local function collider(size, offset)
  local options = { density = 10 ^ between(-0.5, 1.5), friction = between(0, 1), offset = offset }
  options.restitution = oneIn(3) and between(0, 1) or 0
  local kind = pick { BoxCollider2D, CircleCollider2D, CapsuleCollider2D, PolygonCollider2D }
  if kind == BoxCollider2D then options.size = { size * between(0.1, 0.7), size * between(0.1, 0.7) } end
  if kind == CircleCollider2D then options.radius = size * between(0.1, 0.5) end
  if kind == CapsuleCollider2D then
    options.radius, options.height = size * between(0.08, 0.2), size * between(0.5, 1)
  end
  if kind == PolygonCollider2D then options.points = star(size) end
  return kind(options)
end

local function body(scene, position, ...)
  local motion = { velocity = direction() * scene.speed * between(0, 1) }
  motion.angularVelocity = between(-1, 1) * scene.speed / scene.size
  return Scene.spawn(GameObject { position = position, rotation = between(0, 7), Rigidbody2D(motion), ... })
end

local things = {}

function things.single(scene, place) body(scene, place, collider(2 * scene.size)) end

function things.compound(scene, place)
  local function part() return collider(1.4 * scene.size, direction() * scene.size * between(0, 0.6)) end
  body(scene, place, part(), part(), GameObject { rotation = between(0, 7), part() })
end

function things.figure(scene, place)
  local trunk, along = body(scene, place, collider(scene.size)), direction() * 1.05 * scene.size
  for side = -1, 1, 2 do
    local options = { connected = trunk }
    local kind = pick { HingeJoint2D, SliderJoint2D, FixedJoint2D, DistanceJoint2D }
    if kind == HingeJoint2D and oneIn(2) then options.limits = { between(-1, 0), between(0, 1) } end
    if kind == SliderJoint2D then options.limits = { between(-0.3, 0) * scene.size, between(0, 0.3) * scene.size } end
    body(scene, place + along * side, collider(scene.size), kind(options))
  end
end

local function addParticles(scene, place, kind, options, mass)
  options.damping, options.radius = 0, scene.size * 0.08
  local verlet = Scene.spawn(GameObject { position = place, kind(options) }):getComponent(kind)
  table.insert(scene.verlets, { component = verlet, mass = mass })
  local velocity = direction() * scene.speed * between(0, 1)
  for i = 1, verlet.particleCount do
    verlet:setVelocity(i, velocity.x, velocity.y)
  end
end

local function particleMass(scene) return 0.02 * scene.size ^ 2 * 10 ^ between(-0.5, 1) end

function things.rope(scene, place)
  local points, chains, along, mass = {}, {}, direction() * 0.25 * scene.size, particleMass(scene)
  for i = 1, 10 do
    points[i], chains[i] = along * (i - 5.5), i < 10 and { i, i + 1 } or nil
  end
  addParticles(scene, place, VerletBody2D, { points = points, chains = chains, particleMass = mass }, mass)
end

function things.cloth(scene, place)
  local mass = particleMass(scene)
  local options = { size = vec2(1, 1) * scene.size, columns = 4, rows = 4, pinned = "none", mass = 16 * mass }
  addParticles(scene, place, Cloth2D, options, mass)
end

function things.sand(scene, place)
  local points, mass = {}, particleMass(scene)
  scene.hasSand = true
  for i = 0, 15 do
    points[i + 1] = vec2(i % 4 - 1.5, i // 4 - 1.5) * 0.3 * scene.size
  end
  addParticles(scene, place, VerletBody2D, { points = points, particleMass = mass, selfCollision = true }, mass)
end

function things.liquid(scene, place)
  scene.hasLiquid = true
  addParticles(scene, place, Fluid2D, { size = vec2(1.6, 1.6) * scene.size }, (0.16 * scene.size) ^ 2)
end

local kinds = { "single", "single", "compound", "compound", "figure", "figure", "rope", "cloth", "sand" }

local function addCave(scene)
  local half = generate.ROOM * scene.size
  local material = { points = generate.square(1.2 * half), friction = between(0, 1) }
  scene.terrain = Scene.spawn(GameObject { Terrain2D(material) }):getComponent(Terrain2D)
  scene.terrain:carve(generate.square(1.5 * CELL * scene.size))
end

-- A wind that accelerates everything alike is a second gravity, so it has a potential. Drag only takes energy away.
local function addEffectors(scene)
  local function area(position, side, options)
    local trigger = BoxCollider2D { size = vec2(side, side) * scene.size, isTrigger = true }
    Scene.spawn(GameObject { position = position, trigger, AreaEffector2D(options) })
  end
  if oneIn(3) then
    local wind = direction() * between(0, 10)
    area({ 0, 0 }, 4 * generate.ROOM, { force = wind, mode = "acceleration" })
    scene.field = scene.field + wind
  end
  if oneIn(3) then area(direction() * 3 * scene.size, between(2, 6), { drag = 10 ^ between(-1, 3) }) end
end

function generate.scene(t, seed)
  math.randomseed(seed)
  local floats, size, tickRate = oneIn(3), 10 ^ between(-0.7, 0.7), pick { 30, 60, 60, 120 }
  local scene =
    { floats = floats, size = size, tickRate = tickRate, field = vec2(0, floats and 0 or -10), verlets = {} }
  t:load(Scene { tickRate = tickRate, Physics2DSystem { gravity = scene.field } })
  math.randomseed(seed, 1)
  scene.speed = math.sqrt(10 * size) * 10 ^ between(-0.5, 0.7)
  if not floats then
    addCave(scene)
    addEffectors(scene)
  end
  for cell = 0, 8 do
    local kind = cell == 0 and "single" or cell == 4 and oneIn(7) and "liquid" or pick(kinds)
    if cell < 5 or oneIn(2) then things[kind](scene, vec2(cell % 3 - 1, cell // 3 - 1) * CELL * size) end
  end
  return scene
end

return generate
