-- Checks the laws in random 3D scenes. `--set first=N --set count=N` chooses the seeds. A failure names the bodies that
-- it needs, and `perigee run tests/fuzz/physics3 --set seed=N --set bodies=2,5` shows them.
local brokenLaw = require "laws"
local generate = require "generate"

-- Takes out bodies one at a time, until the law holds without any one of those that are left.
local function shrink(t, scene, fault)
  local left
  repeat
    local shrank = false
    left = {}
    for i, body in ipairs(scene.bodies) do
      if not body.isRemoved then
        body.isRemoved = true
        local found = brokenLaw(t, scene)
        body.isRemoved = found and found:match "^.-:" == fault:match "^.-:"
        if body.isRemoved then
          shrank, fault = true, found
        else
          left[#left + 1] = i
        end
      end
    end
  until not shrank
  return ("%s; %s scene of %.2g m at %d Hz, with bodies %s"):format(
    fault,
    scene.kind,
    scene.size,
    scene.tickRate,
    table.concat(left, ",")
  )
end

local first = Scene.params.first or 0

for seed = first, first + (Scene.params.count or 1000) - 1 do
  test("seed " .. seed, function(t)
    local scene = generate.scene(seed)
    local fault = brokenLaw(t, scene)
    t:that(not fault, fault and (scene.kind == "settling" and fault or shrink(t, scene, fault)))
  end)
end
