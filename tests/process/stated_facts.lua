-- Declares a test case for each default and range that reference_test.py has read from the API's definitions.
local check = {}

---@class StatedFact
---@field name string
---@field type string
---@field described boolean Whether a description can set it.
---@field default? any[] The default, in a list so that it can be nil.
---@field computed? boolean Whether the default is stated in words.
---@field low? number
---@field high? number
---@field clamped? boolean Whether a value outside the range is accepted, and clamped to it.

local test = _G.test
local TRIANGLE = { { 0, 0 }, { 1, 0 }, { 0, 1 } }
local TETRAHEDRON = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }

-- The keys without which a type cannot be made.
local REQUIRED = {
  PolygonCollider2D = { points = TRIANGLE },
  EdgeCollider2D = { points = TRIANGLE },
  PulleyJoint2D = { pulley = { 0, 1 }, connectedPulley = { 1, 1 } },
  Tilemap = { rows = { "#" } },
  ConvexCollider3D = { points = TETRAHEDRON },
  MeshCollider3D = { vertices = TETRAHEDRON, triangles = { { 1, 2, 3 } } },
  HeightFieldCollider3D = { heights = { { 0, 0 }, { 0, 0 } } },
}

-- Another component that a type needs on its object.
local COMPANIONS = {
  CharacterController2D = BoxCollider2D {},
  CharacterController3D = CapsuleCollider3D {},
  SpriteCollider2D = SpriteRenderer { image = "sheet.png" },
}

-- What a scene lists to describe each of these singletons.
local LISTED =
  { Camera = Camera, Camera3D = Camera3D, Physics2D = Physics2DSystem, Physics3D = Physics3DSystem, Window = Window }

local EMPTY_MAP =
  { orientation = "orthogonal", width = 1, height = 1, tilewidth = 1, tileheight = 1, tilesets = {}, layers = {} }

-- Other keys that a property needs in order to reach the ends of its range.
local CONTEXT = {
  ["SpriteRenderer.frame"] = { grid = { 8192, 8192 } },
  ["SpriteRenderer.animation"] = { grid = { 8192, 8192 } },
  ["Tilemap.grid"] = { image = "sheet.png", legend = { ["#"] = { frame = 1 } } },
  ["Tilemap.order"] = { legend = { ["#"] = { color = "#ffffff" } } },
}

local function merged(...)
  local keys = {}
  for index = 1, select("#", ...) do
    for key, value in pairs(select(index, ...) or {}) do
      keys[key] = value
    end
  end
  return keys
end

-- Returns the live value of that type, made from those keys in a new scene.
local function make(t, owner, keys)
  if owner == "Scene" then
    t:load(Scene(keys))
  elseif LISTED[owner] then
    t:load(Scene { LISTED[owner](keys) })
  elseif owner:find "^GameObject" then
    t:load(Scene {})
    return Scene.spawn(_G[owner](keys))
  else
    local Object = (owner:find "3D$" or owner == "MeshRenderer") and GameObject3D or GameObject
    t:load(Scene { Object { name = "subject", COMPANIONS[owner], _G[owner](merged(REQUIRED[owner], keys)) } })
    return assert(Scene.find "subject"):getComponent(_G[owner])
  end
  return _G[owner]
end

-- A value of the fact's type whose most extreme number is `n`.
local function valueAt(fact, n)
  if fact.type == "number" or fact.type == "integer" then return n end
  local inward = n > 0 and n - 1 or n + 1
  if fact.name == "viewport" then return { n, n, 1, 1 } end
  if fact.type == "Bounds" then
    local low, high = math.min(n, inward), math.max(n, inward)
    return { min = { low, low }, max = { high, high } }
  end
  if fact.type == "Bounds3D" then
    local low, high = math.min(n, inward), math.max(n, inward)
    return { min = { low, low, low }, max = { high, high, high } }
  end
  if fact.type == "vec3[]" then return { { n, 0, 0 }, { inward, 0, 0 }, { inward, 1, 0 }, { inward, 0, 1 } } end
  if fact.type == "number[][]" then return { { n, 0 }, { 0, 0 } } end
  if fact.type:find "^vec3" then return { n, math.max(fact.low, 0), math.max(fact.low, 0) } end
  if fact.type == "vec2[]" then return { { n, n }, { inward, n }, { n, inward } } end
  if fact.type:find "^vec2" then return { n, math.max(fact.low, 0) } end
  return { n, n }
end

-- `use` may return the value that it reads back.
local function checkRange(t, fact, use)
  local function checkEnd(limit, outwards)
    use(valueAt(fact, limit))
    local step = fact.type:find "^integer" and 1 or limit == 0 and 1e-6 or math.abs(limit) * 1e-6
    if fact.name == "grid" or fact.low == 16 then step = 1 end -- These are counts of frames or pixels.
    local beyond = limit + outwards * step
    if fact.clamped then
      local kept = use(valueAt(fact, beyond))
      t:that(type(kept) ~= "number" or kept == limit, ("%s is not clamped to %.14g"):format(fact.name, limit))
    else
      t:that(not pcall(use, valueAt(fact, beyond)), ("%s accepts %.14g"):format(fact.name, beyond))
    end
  end
  if fact.low then checkEnd(fact.low, -1) end
  if fact.high then checkEnd(fact.high, 1) end
end

local function checkDefault(t, owner, fact)
  if fact.computed then
    -- A property whose default depends on something else takes nil to mean that default.
    make(t, owner, {})[fact.name] = nil
  elseif fact.default then
    local keys = owner == "Tilemap" and fact.name == "rows" and { rows = false, map = EMPTY_MAP } or {}
    local actual, expected = make(t, owner, keys)[fact.name], fact.default[1]
    if fact.type == "Color" and expected then
      for channel, name in ipairs { "r", "g", "b", "a" } do
        t:near(actual[channel] or actual[name], expected[channel])
      end
    elseif type(expected) == "table" and (#expected == 0 or fact.type == "RandomRange" or fact.name == "viewport") then
      t:equal({ table.unpack(actual) }, expected)
    else
      t:equal(actual, expected)
    end
  end
end

---@param owner string
---@param fact StatedFact
function check.property(owner, fact)
  local title = owner .. "." .. fact.name
  test(title, function(t)
    checkDefault(t, owner, fact)
    checkRange(t, fact, function(value)
      if (owner:find "Collider%dD$" or owner == "Terrain2D") and (fact.name == "offset" or fact.name == "frame") then
        -- No shape fits at the very end of these ranges, so only the description is checked.
        _G[owner](merged(REQUIRED[owner], { [fact.name] = value }))
      elseif fact.described then
        return make(t, owner, merged(CONTEXT[title], { [fact.name] = value }))[fact.name]
      else
        make(t, owner, {})[fact.name] = value
      end
    end)
  end)
end

local function drawWith(t, draw)
  local Painter = System {}
  function Painter:drawUI(g) draw(g) end
  t:load(Scene { Painter {} })
  t:step()
end

local function script(t)
  local Subject = Component {}
  t:load(Scene { GameObject { Subject {} } })
  return Scene.getComponents(Subject)[1]
end

local function verlet(t) return make(t, "VerletBody2D", { points = TRIANGLE }) end

-- How to give each table of options, or each handle, one key.
local OPTION_USERS = {
  SoundOptions = function(_, key, value) Audio.play("tone.wav", { [key] = value }) end,
  MusicOptions = function(_, key, value) Audio.playMusic("tone.wav", { [key] = value }) end,
  StopOptions = function(_, key, value) Audio.stopMusic { [key] = value } end,
  Sound = function(_, key, value) Audio.play("tone.wav")[key] = value end,
  Timer = function(t, key, value) script(t):every(1, print)[key] = value end,
  TweenOptions = function(t, key, value) script(t):tween({}, 1, {}, { [key] = value }) end,
  Style = function(t, key, value)
    drawWith(t, function(g) g:rect(0, 0, 1, 1, { [key] = value }) end)
  end,
  ParticleOptions = function(t, key, value) verlet(t):setParticle(1, { [key] = value }) end,
  LinkOptions = function(t, key, value) verlet(t):addLink(1, 2, { [key] = value }) end,
  TilemapEntry = function(t, key, value)
    make(t, "Tilemap", { legend = { ["#"] = { [key] = key == "slope" and { value[1], 0.5 } or value } } })
  end,
}

---@param owner string
---@param fact StatedFact
function check.option(owner, fact)
  test(owner .. "." .. fact.name, function(t)
    checkRange(t, fact, function(value) OPTION_USERS[owner](t, fact.name, value) end)
  end)
end

-- An ordinary argument for each type that a function with a stated range takes.
local function ordinary(fact)
  if fact.type == "GameObject" then return Scene.spawn(GameObject { Rigidbody2D {} }) end
  if fact.type == "GameObject3D" then return Scene.spawn(GameObject3D { Rigidbody3D {} }) end
  local values = {
    number = 0,
    integer = 1,
    vec2 = { 1, 1 },
    vec3 = { 1, 1, 1 },
    string = "sheet.png",
    Pad = "pad1",
    PadAxis = "pad.leftx",
    Action = print,
    ["table|GameObject|GameObject3D|Component|Sound"] = {},
    table = {},
    ["fun(): any"] = function() return true end,
  }
  return values[fact.type]
end

-- Calls `use` with the table that holds the functions of that name.
local function withOwner(t, owner, use)
  if owner == "Graphics" then return drawWith(t, use) end
  if owner == "Input" or owner == "UI" then
    return drawWith(t, function() use(_G[owner]) end)
  end
  if owner == "Test" then return use(t) end
  if owner == "Script" then return use(script(t)) end
  if owner == "Verlet" then return use(verlet(t)) end
  if owner == "Verlet3D" then return use(make(t, "VerletBody3D", { points = TETRAHEDRON })) end
  if owner == "GameObject" then return use(make(t, owner, { BoxCollider2D {} })) end
  -- A static body can be moved any distance in one step.
  return use(make(t, owner, owner:find "^Rigidbody" and { type = "static" } or {}))
end

---@param title string Such as "Rigidbody2D:addForce".
---@param parameters StatedFact[]
function check.arguments(title, parameters)
  local owner, mark, name = title:match "(%w+)([.:])(%w+)"
  test(title, function(t)
    for tried, fact in ipairs(parameters) do
      checkRange(t, fact, function(value)
        withOwner(t, owner, function(receiver)
          local arguments = { receiver }
          for index, parameter in ipairs(parameters) do
            arguments[index + 1] = index == tried and value or ordinary(parameter)
          end
          receiver[name](table.unpack(arguments, mark == ":" and 1 or 2, #parameters + 1))
        end)
      end)
    end
  end)
end

return check
