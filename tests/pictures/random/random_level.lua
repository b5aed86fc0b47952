-- A level that is far larger than the view. With `overview`, a tiny View in the bottom row of pixels sees all of it, so
-- that nothing can be culled.
math.randomseed(Scene.params.seed)

local function between(low, high) return low + (high - low) * math.random() end
local function anyPoint(reach) return vec2(between(-reach, reach), between(-reach, reach)) end
local function anySize() return 0.2 * 2 ^ between(0, math.random(20) == 1 and 8 or 4) end
local function anyColor() return { math.random(), math.random(), math.random(), 0.5 } end

local looks = {
  function()
    return {
      BoxCollider2D { size = { anySize(), anySize() }, offset = anyPoint(anySize()) },
      ShapeRenderer { color = anyColor() },
    }
  end,
  function()
    local circle = CircleCollider2D { radius = anySize(), isTrigger = true }
    return { circle, ShapeRenderer { color = anyColor() } }
  end,
  function()
    return SpriteRenderer {
      image = "sheet.png",
      size = { anySize(), anySize() },
      offset = anyPoint(anySize()),
      color = anyColor(),
    }
  end,
  function()
    return ParticleEmitter2D { speed = 4 * anySize(), size = anySize() / 4, gravity = anyPoint(30), color = anyColor() }
  end,
  function() return TrailRenderer { width = anySize(), color = anyColor() } end,
}

local function anyObject(reach, depth)
  local look = math.random(#looks)
  return GameObject {
    position = anyPoint(reach),
    rotation = between(0, 7),
    scale = between(0.5, 2),
    looks[look](),
    depth == 0
      and math.random(3) == 1
      and Rigidbody2D { type = "kinematic", velocity = anyPoint(30), angularVelocity = 2 },
    depth < 2 and math.random(4) == 1 and anyObject(10, depth + 1),
    math.random(40) == 1 and Light2D { radius = 5 * anySize(), intensity = 0.3 },
  }
end

local objects = {}
for i = 1, 1500 do
  objects[i] = anyObject(120, 0)
end

local Meddler = System {}
function Meddler:fixedUpdate()
  for _ = 1, 10 do
    local object = Scene.find("moved" .. math.random(50))
    object.position, object.scale = Camera.position + anyPoint(40), between(0.2, 3)
  end
  Camera.position = Camera.position + vec2(0.5, 0.2)
end

for i = 1, 50 do
  objects[#objects + 1] = GameObject { name = "moved" .. i, looks[i % 3 + 1]() }
end

return Scene {
  Window { size = { 320, 180 } },
  Camera { position = anyPoint(60), height = between(4, 30), rotation = between(0, 7), ambient = "#aaa" },
  Meddler {},
  objects,
  Scene.params.overview and View { viewport = { 0, 0.99, 0.01, 0.01 }, position = { 0, 0 }, height = 2000 },
}
