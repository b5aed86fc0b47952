-- The places from which calls are made. Each has an allowance for a tick, so that the rare ones get their turn.
local calls = require "calls"
local definitions = require "definitions"
local dice = require "dice"
local values = require "values"

local CALLS_PER_TICK, DEEPEST = 60, 4

local contexts = { callbacks = {} }

local counts = {}
for _, name in ipairs { "timer", "coroutine", "metamethod", "callback argument", "message", "console", "file" } do
  counts[name] = calls.count("from " .. name, "accepted")
end
for _, field in ipairs(definitions.classes["Script.Callbacks"].fields) do
  counts[field.name] = calls.count("from " .. field.name, "accepted")
  table.insert(contexts.callbacks, field.name)
end

local function thinOut(type, most)
  local components = Scene.getComponents(type)
  for _ = most, #components do
    local component = dice.pick(components)
    if component.valid then component.gameObject:destroy() end
  end
end

local function tidy()
  Time.paused, Time.scale = false, math.min(math.max(Time.scale, 0.5), 2)
  thinOut(Collider2D, 25)
  thinOut(VerletBody2D, 5)
end

-- What is allowed but slow is mostly taken back before physics meets it.
local function lighten()
  Scene.tickRate = math.max(Scene.tickRate, 30)
  Physics2D.substeps, Physics2D.verletSubsteps = math.min(Physics2D.substeps, 8), math.min(Physics2D.verletSubsteps, 1)
  for _, body in ipairs(Scene.getComponents(VerletBody2D)) do
    if body.valid and body.particleCount > 40 then body:destroy() end
  end
end

local depth, tidiedAt = 0, 0

function contexts.meddle(name)
  local count = counts[name]
  if count.tick ~= Time.tick then
    count.tick, count.left = Time.tick, CALLS_PER_TICK
  end
  if tidiedAt ~= Time.tick then
    depth, tidiedAt = 0, Time.tick
    tidy()
  end
  if depth >= DEEPEST or count.left <= 0 then return end
  depth = depth + 1
  for turn = 1, math.min(count.left, 15) do
    count.left, count.accepted = count.left - 1, count.accepted + 1
    calls.tryOne(turn == 1 and name:find "^draw")
  end
  depth = depth - 1
  if depth == 0 and not dice.oneIn(10) then lighten() end
end

values.meddle = contexts.meddle

return contexts
