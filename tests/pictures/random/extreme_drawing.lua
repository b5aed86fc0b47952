-- Draws with the smallest and largest values that the API accepts, and prints how many calls were accepted.
math.randomseed(Scene.params.seed)

local function anyOf(list) return list[math.random(#list)] end
local function size() return anyOf { 0, 1e-300, 1e-9, 1e-3, 0.5, 1, 3, 40, 700, 1e4, 1e6, 1e9 } end
local function number() return size() * anyOf { -1, 1 } end
local function point() return { number(), number() } end
local function rarely(make) return math.random(4) == 1 and make() or nil end
local function color() return { number(), number(), number(), math.random() } end
local function shader() return Shader("wave.glsl", { amount = number() }) end

local function points()
  local list = {}
  for i = 1, anyOf { 1, 2, 3, 3, 4, 50 } do
    list[i] = i > 1 and math.random(5) == 1 and list[i - 1] or point()
  end
  return list
end

local function style()
  return {
    size = rarely(size),
    radius = rarely(size),
    blur = rarely(size),
    wrap = rarely(size),
    rotation = rarely(number),
    gradient = rarely(color),
    shader = rarely(shader),
    blend = anyOf { "alpha", "add", "multiply", "screen" },
    grid = anyOf { { 1, 1 }, { 3, 5 }, { 8192, 8192 } },
    outline = math.random(2) == 1,
    pixelated = math.random(2) == 1,
  }
end

local drawings = {
  function(g) g:rect(point(), point(), style()) end,
  function(g) g:circle(point(), size(), style()) end,
  function(g) g:arc(point(), size(), number(), number(), style()) end,
  function(g) g:line(point(), point(), style()) end,
  function(g) g:polygon(points(), style()) end,
  function(g) g:polyline(points(), style()) end,
  function(g) g:text(anyOf { "", "a b\nc", "\xff\0\u{202e}abc", "مرحبا 1" }, point(), style()) end,
  function(g) g:image("sheet.png", point(), point(), style()) end,
}
local transforms = {
  function(g) g:translate(point()) end,
  function(g) g:rotate(number()) end,
  function(g) g:scale(point()) end,
  function(g) g:clip(point(), point()) end,
}
local components = {
  function()
    return Light2D { radius = size(), softness = size(), cone = size(), intensity = size(), offset = rarely(point) }
  end,
  function() return TrailRenderer { time = size(), width = size(), endWidth = size(), shader = rarely(shader) } end,
  function() return { CircleCollider2D { radius = size() }, ShapeRenderer { shader = rarely(shader) } } end,
  function() return { BoxCollider2D { size = { size(), size() } }, ShapeRenderer {} } end,
  function() return SpriteRenderer { image = "sheet.png", size = { size(), size() } } end,
  function()
    return ParticleEmitter2D {
      burst = 3,
      size = size(),
      speed = size(),
      drag = size(),
      lifetime = size(),
      shape = anyOf { "circle", "square", "glow", "spark" },
      shader = rarely(shader),
    }
  end,
  function()
    local viewport = { math.random() - 0.3, math.random() - 0.3, anyOf { 0, 1e-9, 0.3, 2 }, anyOf { 0, 1e-9, 0.3, 2 } }
    return View { viewport = viewport, height = size(), rotation = number(), effects = { rarely(shader) } }
  end,
}

local accepted = 0
local function try(f, ...) accepted = accepted + (pcall(f, ...) and 1 or 0) end

local Scribbler = System {}

function Scribbler:fixedUpdate()
  for _ = 1, 15 do
    try(function()
      local body = Rigidbody2D { type = "kinematic", velocity = rarely(point) }
      Scene.spawn(GameObject { position = rarely(point), scale = rarely(point), body, anyOf(components)() })
    end)
  end
  Camera.height = anyOf { 10, 10, size() }
  try(Camera.shake, rarely(size) or 0, size())
end

function Scribbler:draw(g)
  for _ = 1, 150 do
    g:push()
    for _ = 1, anyOf { 0, 0, 1, 2, 60 } do
      pcall(anyOf(transforms), g)
    end
    try(anyOf(drawings), g)
    g:pop()
  end
end

function Scribbler:drawUI(g)
  self:draw(g)
  print(accepted)
end

return Scene { Window { size = { 160, 90 }, resolution = rarely(function() return { 16, 300 } end) }, Scribbler {} }
