local stripes = Shader("stripes.glsl", { count = 3, tint = "#f00" })
local Shaded = System {}

function Shaded:draw(g)
  g:rect(-6, 2, 3, 3, { shader = stripes })
  g:circle(-2, 2, 1.5, { color = "#4cf", shader = stripes })
  g:polygon({ { 0.5, 0.5 }, { 3.5, 0.5 }, { 2, 3.5 } }, { shader = stripes })
  g:rect(6, 2, 3, 3, { shader = Shader("masked.glsl", { mask = "sheet.png" }) })
end

return require "stage"(
  {},
  Shaded {},
  GameObject {
    position = { -5, -2 },
    SpriteRenderer { image = "sheet.png", size = { 5, 2.5 }, shader = Shader "invert_left.glsl" },
  },
  GameObject {
    position = { 0.5, -2 },
    BoxCollider2D { size = { 3, 3 } },
    ShapeRenderer { shader = Shader("stripes.glsl", { count = 6, tint = "#080" }) },
  },
  GameObject {
    position = { 5, -2 },
    ParticleEmitter2D { rate = 8, size = 1, speed = 2, shape = "square", shader = stripes },
  }
)
