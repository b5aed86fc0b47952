-- Chance of the fuzzer's own, since math.random is among the things that it meddles with.
local dice = {}

local state = Scene.params.seed * 2654435761 + 1

-- From 1 to `sides`.
function dice.roll(sides)
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 33) % sides + 1
end

function dice.oneIn(sides) return dice.roll(sides) == 1 end

function dice.between(low, high) return low + (high - low) * dice.roll(1 << 20) / (1 << 20) end

function dice.pick(list) return list[dice.roll(math.max(#list, 1))] end

return dice
