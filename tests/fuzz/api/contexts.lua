-- The places from which calls are made. Each has an allowance for a tick, so that the rare ones get their turn.
local calls = require "calls"
local definitions = require "definitions"
local values = require "values"

local CALLS_PER_TICK, DEEPEST = 12, 4

local contexts = { callbacks = {} }

local counts = {}
for _, name in ipairs { "timer", "coroutine", "metamethod", "callback argument", "message", "console", "file" } do
  counts[name] = calls.count("from " .. name, "accepted")
end
for _, field in ipairs(definitions.classes["Script.Callbacks"].fields) do
  counts[field.name] = calls.count("from " .. field.name, "accepted")
  table.insert(contexts.callbacks, field.name)
end

local depth = 0

function contexts.meddle(name)
  local count = counts[name]
  if count.tick ~= Time.tick then
    count.tick, count.left, depth = Time.tick, CALLS_PER_TICK, 0
  end
  if depth >= DEEPEST then return end
  depth = depth + 1
  for turn = 1, math.min(count.left, 3) do
    count.left, count.accepted = count.left - 1, count.accepted + 1
    calls.tryOne(turn == 1 and name:find "^draw" and "^Graphics" or nil)
  end
  depth = depth - 1
end

values.meddle = contexts.meddle

return contexts
