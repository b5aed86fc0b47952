local Rally = require "rally"
local island = require "island"

local WIDTH, HEIGHT = 10, 4.5

---@class RallyGate: Script
---@field gameObject GameObject3D
---@field number integer
local Gate = Component { number = 1 }

function Gate:lateUpdate()
  local passed = Scene.getSystem(Rally).passed
  local banner = assert(self.gameObject:find "banner"):getComponent(ShapeRenderer)
  banner.color = self.number <= passed and "#2ec27e" or self.number == passed + 1 and "#ffb703" or "#3a86ff"
end

---@param hit Hit3D
function Gate:onTriggerEnter(hit)
  if hit.other.name == "truck" then Scene.getSystem(Rally):pass(self.number) end
end

---Gates at even angles round the track. The last is at the start.
---@param count integer
local function gates(count)
  local objects = {}
  for number = 1, count do
    local angle = number * 2 * math.pi / count
    objects[number] = GameObject3D {
      tag = "gate",
      position = island.trackPoint(angle),
      rotation = quat.lookAt(island.trackDirection(angle)),
      BoxCollider3D { size = { WIDTH, 2 * HEIGHT, 0.5 }, isTrigger = true },
      Gate { number = number },
      GameObject3D {
        CylinderCollider3D { radius = 0.18, height = 2 * HEIGHT, offset = { -WIDTH / 2, 0, 0 } },
        CylinderCollider3D { radius = 0.18, height = 2 * HEIGHT, offset = { WIDTH / 2, 0, 0 } },
        ShapeRenderer { color = "#f4f1ea" },
      },
      GameObject3D {
        name = "banner",
        position = { 0, HEIGHT, 0 },
        BoxCollider3D { size = { WIDTH + 0.8, 0.9, 0.45 } },
        ShapeRenderer {},
      },
    }
  end
  return objects
end

return gates
