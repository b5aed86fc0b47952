-- 600 ticks. A pile of colliding particles, packed from the start: `--set count=20000`. It is 100 rows deep at any
-- count, so that a larger one is the same work, only more of it.
local COUNT = Scene.params.count or 20000
local RADIUS, ROWS = 0.05, 100
local COLUMNS = math.ceil(COUNT / ROWS)
local ROW_HEIGHT = math.sqrt(3) * RADIUS

local Pile = Component {}

function Pile:awake()
  local particles = self:getComponent(Particles2D)
  for i = 0, COUNT - 1 do
    local row, column = i // COLUMNS, i % COLUMNS
    particles:addParticle((2 * column + 1 + row % 2) * RADIUS, RADIUS + row * ROW_HEIGHT)
  end
end

return Scene {
  Physics2DSystem { bounds = { min = { 0, 0 }, max = { (2 * COLUMNS + 1) * RADIUS, 1.5 * ROWS * ROW_HEIGHT } } },
  GameObject { Particles2D { radius = RADIUS }, Pile {} },
}
