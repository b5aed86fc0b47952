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
  g:rect(0, 0, 2.6, 0.4, { color = "#4d5b8c" })
  g:rect(0, 0.15, 2.6, 0.1, { color = "#c5d3f2" })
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
