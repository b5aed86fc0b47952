-- Each function uses one tool at random, and checks what that tool promises.
local generate = require "generate"
local laws = require "laws"

local between, direction = generate.between, generate.direction

local tools = {}

local function anyBody() return generate.pick(Scene.getComponents(Rigidbody2D)) end

local function nearCenter(scene, body) return body.centerOfMass + direction() * between(0, 0.2) * scene.size end

function tools.slice(_, scene)
  local body = anyBody()
  local center, along = nearCenter(scene, body), direction() * 3 * scene.size
  body.gameObject:slice(center - along, center + along)
end

function tools.shatter(_, scene)
  local body = anyBody()
  body.gameObject:shatter(nearCenter(scene, body), math.random(2, 10))
end

-- A circle or a triangle that stays within the room, so that the cave is never opened.
local function edit(scene, method, center, radius)
  if generate.oneIn(2) then return method(scene.terrain, center, radius) end
  local out = direction() * radius
  local across = vec2(-out.y, out.x) * between(0.1, 1)
  return method(scene.terrain, { center + out, center + across, center - across })
end

local function placeForEdit(scene)
  local radius = between(0.2, 1.2) * scene.size
  local reach = 0.99 * generate.ROOM * scene.size - radius
  local y = generate.oneIn(2) and between(-reach, reach) or -reach * between(0.8, 1)
  return vec2(between(-reach, reach), y), radius
end

function tools.carve(_, scene)
  if scene.terrain then edit(scene, scene.terrain.carve, placeForEdit(scene)) end
end

-- It lifts what it covers, and so may add energy.
function tools.fill(_, scene)
  if not scene.terrain then return end
  local center, radius = placeForEdit(scene)
  for _, entry in ipairs(laws.masses(scene)) do
    local reach = (entry[4] > 0 and 1.8 or 0.3) * scene.size
    scene.isDriven = scene.isDriven or entry[2]:distance(center) < radius + reach
  end
  edit(scene, scene.terrain.fill, center, radius)
end

-- Like any teleport, one flip can put a limb inside something else. A second flip must undo the first.
function tools.mirror(t, scene)
  local before, object = laws.totals(scene), anyBody().gameObject
  object:mirror()
  local after = laws.totals(scene)
  t:near(after.kinetic, before.kinetic, 1e-4 * before.energy, "mirrored energy")
  t:near(after.momentum.y, before.momentum.y, 1e-5 * before.momentumSize, "mirrored momentum")
  if scene.floats and generate.oneIn(2) then return laws.restart(scene) end
  object:mirror()
  for i, entry in ipairs(laws.masses(scene)) do
    t:near(entry[2], before.masses[i][2], 1e-5 * scene.size, "mirrored twice")
  end
end

-- No mass gets more than the whole impulse, and a particle is pushed straight away from the centre.
function tools.explode(t, scene)
  local before, body = laws.masses(scene), anyBody()
  local center, lightest = body.centerOfMass + direction() * 2 * scene.size, 1
  for _, entry in ipairs(before) do
    lightest = math.min(lightest, entry[4] > 0 and entry[1] or 10 * entry[1])
  end
  local impulse = lightest * scene.speed * between(0, 3)
  Physics2D.explode(center, between(2, 8) * scene.size, impulse)
  laws.restart(scene)
  for i, entry in ipairs(scene.first.masses) do
    local gain, rounding = entry[3] - before[i][3], 1e-5 * entry[3]:length()
    t:between(gain:length(), 0, impulse / math.min(entry[1], 1) + rounding, "blast")
    if entry[4] == 0 then
      t:near(gain, (entry[2] - center):normalized() * gain:length(), rounding, "blast direction")
    end
  end
end

-- A pile magnifies the smallest difference, so only the start of the path has to come true.
function tools.predict(t, scene)
  local before, object = laws.masses(scene), anyBody().gameObject
  local path = Physics2D.predict(object, 0.5)
  t:equal(laws.masses(scene), before, "predicting")
  for tick = 1, 5 do
    t:step()
    laws.check(t, scene)
    t:near(object.worldPosition, path[tick], 0.02 * scene.size, "prediction")
  end
end

return tools
