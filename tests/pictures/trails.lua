local Jumper = Component {}
function Jumper:fixedUpdate()
  if Time.tick == 30 then self.gameObject:teleport(self.gameObject.position + vec2(2, 1)) end
end

local function thrown(position, velocity, gravityScale, ...)
  return GameObject { position = position, Rigidbody2D { velocity = velocity, gravityScale = gravityScale }, ... }
end

return require "stage"(
  {},
  thrown({ -7, 0 }, { 7, 11 }, 2, TrailRenderer { time = 1, width = 0.6, color = "#fd5" }),
  thrown(
    { 1, 0 },
    { 6, 8 },
    1,
    TrailRenderer { time = 0.6, width = 0.1, endWidth = 1, color = "#f44", endColor = "#48f" }
  ),
  thrown({ -7, -3.5 }, { 10, 0 }, 0, Jumper {}, TrailRenderer { time = 2, endWidth = 0.2, endColor = "#fff" })
)
