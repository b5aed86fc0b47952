-- The sheet has four frames of 32 pixels: a disc; two bars, the right one short and faint; a triangle; nothing.
local SHEET = "fixtures/tiles/shapes.png"

local function trace(t, frame, settings, ...)
  local renderer = SpriteRenderer { image = SHEET, grid = { 4, 1 }, frame = frame, size = { 2, 2 } }
  t:load(Scene { GameObject { name = "shape", SpriteCollider2D(settings), renderer, ... } })
  return Scene.find("shape"):getComponent(Collider2D), Scene.find("shape"):getComponent(SpriteRenderer)
end

local function isSolid(x, y) return #Physics2D.overlapPoint { x, y } > 0 end

test("a disc has the area and bounds of its pixels", function(t)
  local collider = trace(t, 1, { tolerance = 0 }, Rigidbody2D {})
  t:near(collider.body.mass, math.pi, 0.1)
  t:equal(collider.bounds.max, vec2(1, 1))
  local corners = #collider.points
  collider.tolerance = 1
  t:between(#collider.points, 8, corners / 3)
  t:that(isSolid(0, 0) and not isSolid(0.9, 0.9))
end)

test("islands are one collider, and the threshold chooses them", function(t)
  local collider = trace(t, 2, {})
  t:equal({ collider.islands, #collider.points }, { 2, 8 })
  t:that(isSolid(-0.9, 0.9) and isSolid(0.9, -0.9) and not isSolid(0, 0) and not isSolid(0.9, 0.5))
  collider.threshold = 0.7
  t:that(collider.islands == 1 and not isSolid(0.9, -0.9))
end)

test("it follows the SpriteRenderer in what it does not set", function(t)
  local collider, renderer = trace(t, 3, {})
  t:equal(#collider.points, 3)
  t:that(isSolid(-0.8, 0.5) and not isSolid(0.8, 0.5))
  renderer.flipX, renderer.size = true, { 4, 2 }
  t:that(isSolid(1.8, 0.5) and not isSolid(-0.8, 0.5))
  renderer.frame = 2
  t:equal(collider.islands, 2)
  collider.frame = 1
  renderer.frame = 3
  t:that(isSolid(-1.5, 0) and isSolid(0, 0.8))
end)

test("it needs no renderer, and rests on its outline", function(t)
  t:load(Scene {
    GameObject { position = { 0, -0.5 }, BoxCollider2D { size = { 9, 1 } } },
    GameObject {
      name = "bars",
      position = { 0, 2 },
      Rigidbody2D {},
      SpriteCollider2D { image = SHEET, grid = { 4, 1 }, frame = 2 },
    },
  })
  t:step(120)
  t:near(Scene.find("bars").position.y, 0.5, 0.01)
end)

test("nothing to trace is an error that changes nothing", function(t)
  local collider = trace(t, 2, {})
  t:raises(function() collider.frame = 4 end, SHEET .. " is fully transparent")
  t:equal(collider.islands, 2)
  for message, settings in pairs {
    ["is fully transparent"] = { image = SHEET, grid = { 4, 1 }, frame = 4 },
    ["needs an image"] = {},
    ["that many frames"] = { image = SHEET, frame = 2 },
  } do
    t:raises(function() Scene.spawn(GameObject { SpriteCollider2D(settings) }) end, message)
  end
end)
