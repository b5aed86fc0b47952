-- A scene with no renderer shows its colliders.
local function body(x, collider, ...) return GameObject { position = { x, -2 }, Rigidbody2D {}, collider, ... } end

return require "stage"(
  {},
  GameObject { position = { 0, -3.5 }, BoxCollider2D { size = { 15, 1 } } },
  body(-6, BoxCollider2D { size = { 2, 2 } }),
  body(-3, CircleCollider2D { radius = 1 }),
  body(0, CapsuleCollider2D { radius = 0.5, height = 2 }),
  body(3, PolygonCollider2D { points = { { -1, -1 }, { 1, -1 }, { 0, 1 } } }),
  GameObject { position = { 6, -1 }, BoxCollider2D { size = { 2, 3 }, isTrigger = true } }
)
