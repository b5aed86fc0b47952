-- 300 ticks. The swarm as the manual teaches it: vectors and properties instead of plain numbers.
local ROWS = math.floor(100 * math.sqrt(Scene.params.scale or 1))

local Seeker = Component { touches = 0, pull = 0.01, drag = 0.001 }

function Seeker:fixedUpdate()
  local rb = self:getComponent(Rigidbody2D)
  rb:addForce(-self.gameObject.position * self.pull - rb.velocity * self.drag)
end

function Seeker:onCollisionEnter(hit)
  if hit.speed > 0.1 then self.touches = self.touches + 1 end
end

local swarm = {}
for column = 0, ROWS - 1 do
  for row = 0, ROWS - 1 do
    swarm[#swarm + 1] = GameObject {
      position = { column - (ROWS - 1) / 2, row - (ROWS - 1) / 2 },
      Rigidbody2D {},
      CircleCollider2D { radius = 0.25, friction = 0.2 },
      Seeker {},
    }
  end
end

return Scene { Physics2DSystem { gravity = { 0, 0 }, sleep = false }, swarm }
