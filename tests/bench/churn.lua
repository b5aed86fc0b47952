-- Each tick spawns 100 bodies and destroys 100 chosen at random, among `--set count=1000` that rest. A tick should cost
-- the same at any count. With `--set parts=true` each body also has a joint, and a script with a timer.
local COUNT, PARTS = Scene.params.count or 1000, Scene.params.parts
local PER_TICK = 100
local COLUMNS = math.ceil(math.sqrt(COUNT))

local Fuse = Component {}

function Fuse:awake() self:after(1e6 + math.random(), "destroy") end

local function crate(cell)
  return GameObject {
    position = { cell % COLUMNS * 2, cell // COLUMNS * 2 },
    Rigidbody2D { sleeping = true },
    BoxCollider2D {},
    PARTS and HingeJoint2D {},
    PARTS and Fuse {},
  }
end

local Churn = Component {}

function Churn:awake()
  self.crates = {}
  for cell = 1, COUNT do
    self.crates[cell] = Scene.spawn(crate(cell))
  end
end

function Churn:fixedUpdate()
  for _ = 1, PER_TICK do
    local cell = math.random(COUNT)
    self.crates[cell]:destroy()
    self.crates[cell] = Scene.spawn(crate(cell))
  end
end

return Scene { Physics2DSystem { gravity = { 0, 0 } }, GameObject { Churn {} } }
