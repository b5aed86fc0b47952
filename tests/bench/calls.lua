-- The scene of calls.c: 10,000 bodies, each with a script that does nothing but push it.
local Pusher = Component { force = 0.001 }

function Pusher:awake() self.rb = self:getComponent(Rigidbody2D) end

function Pusher:fixedUpdate() self.rb:addForce(0, self.force) end

local pushers = {}
for i = 1, 10000 do
  pushers[i] = GameObject { position = { i, 0 }, Rigidbody2D {}, Pusher {} }
end

return Scene { Physics2DSystem { gravity = { 0, 0 }, sleep = false }, pushers }
