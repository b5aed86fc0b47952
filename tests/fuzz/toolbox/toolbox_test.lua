-- Plays random scenes while it uses the tools on them. `--set first=N --set count=N` chooses the seeds.
local generate = require "generate"
local laws = require "laws"
local tools = require "tools"

local names = { "slice", "shatter", "carve", "carve", "fill", "mirror", "explode", "predict" }
local first = Scene.params.first or 0

for seed = first, first + (Scene.params.count or 100) - 1 do
  test("seed " .. seed, function(t)
    local scene = generate.scene(t, seed)
    laws.restart(scene)
    for _ = 1, 8 do
      for _ = 1, math.random(scene.tickRate // 2) do
        t:step()
        laws.check(t, scene)
      end
      tools[generate.pick(names)](t, scene)
      laws.check(t, scene)
    end
  end)
end
