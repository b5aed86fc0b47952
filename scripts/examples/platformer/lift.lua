---Swings its platform from `from` to `from + travel` and back.
---@class Lift: Script
local Lift = Component { from = vec2(0, 0), travel = vec2(0, 0), period = 5, age = 0 }

---@param dt number
function Lift:fixedUpdate(dt)
  self.age = self.age + dt
  local share = (1 - math.cos(self.age / self.period * 2 * math.pi)) / 2
  self:getComponent(Rigidbody2D):moveTo(self.from + self.travel * share)
end

---@param g Graphics
function Lift.draw(_, g)
  for side = -1, 1, 2 do
    g:rect(side * 0.8, -0.24, 0.4, 0.16, { color = "#33305c", radius = 0.06 })
    g:circle(side * 0.8, -0.42, 0.22, { color = "#b8f4ffe0", blur = 0.35 + 0.06 * math.sin(Time.now * 20) })
  end
  g:rect(0, 0, 2.6, 0.4, { color = "#7484c0", gradient = "#3c4678", radius = 0.16 })
  g:rect(0, 0.15, 2.6, 0.1, { color = "#dfe8ff", radius = 0.05 })
  for x = -1, 1 do
    g:circle(x, -0.05, 0.07, { color = "#ffd84a" })
  end
end

---@param name string
---@param from vec2
---@param travel vec2
local function describe(name, from, travel)
  return GameObject {
    name = name,
    position = from,
    Rigidbody2D { type = "kinematic" },
    BoxCollider2D { size = { 2.6, 0.4 }, oneWay = true },
    Lift { from = from, travel = travel },
  }
end

return Prefab(describe)
