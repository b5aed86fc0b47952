local function block(x, y, collider)
  return GameObject { position = { x, y }, collider, ShapeRenderer { color = "#c96" } }
end

local Sign = System {}
function Sign:draw(g)
  g:text("lit", -7, -3.8, { size = 0.8 })
  g:text("unlit", -5, -3.8, { size = 0.8, order = 5 })
end

return require "stage"(
  { background = "#aab", ambient = "#223", unlitOrder = 5 },
  Sign {},
  GameObject { position = { -4, 1 }, Light2D { color = "#fda", radius = 8, softness = 0, ignore = { "glass" } } },
  GameObject {
    position = { 7, 3.5 },
    rotation = -2.2,
    Light2D { color = "#6af", radius = 12, cone = 1, intensity = 2 },
  },
  GameObject { position = { 0.5, -3 }, Light2D { color = "#f44", radius = 3, shadows = false } },
  block(-2, 2, BoxCollider2D { size = { 0.8, 0.8 } }),
  block(-5.5, -0.5, CircleCollider2D { radius = 0.5 }),
  block(5.5, 1.2, CircleCollider2D { radius = 0.4 }),
  block(1.5, -3, BoxCollider2D { size = { 0.4, 1 } }),
  block(-5.5, 2.5, BoxCollider2D { size = { 0.6, 0.6 }, isTrigger = true }),
  block(-3, -0.5, BoxCollider2D { size = { 0.6, 0.6 }, layer = "glass" })
)
