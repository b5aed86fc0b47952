-- Above: a sprite in pieces, and terrains with an image. Below: a shaded terrain that holds liquid.
local Break = System {}
function Break:start()
  local center = vec2(-5.5, 2.3)
  for _, piece in ipairs(Scene.find("tile"):shatter(center + vec2(0.3, 0.2), 6)) do
    piece.position = center + (piece.position - center) * 1.3
  end
  for _, terrain in ipairs(Scene.getComponents(Terrain2D)) do
    terrain:carve(terrain.gameObject.position + vec2(0.5, 1), 0.9)
    terrain:fill(terrain.gameObject.position + vec2(-1.5, 1.4), 0.5)
  end
end

local bowl = { { -7, -1.5 }, { 7, -1.5 }, { 7, 1.5 }, { 5, 1.5 }, { 4, 0 }, { 2, 0 }, { 1, 1.5 }, { -7, 1.5 } }
local slab = { { -2, -1.2 }, { 2, -1.2 }, { 2, 1.2 }, { -2, 1.2 } }

return require "stage"(
  {},
  Break {},
  GameObject {
    name = "tile",
    position = { -5.5, 2.3 },
    rotation = 0.2,
    BoxCollider2D { size = { 2.6, 2.6 } },
    SpriteRenderer { image = "sheet.png", size = { 2.6, 2.6 } },
  },
  GameObject { position = { -0.5, 2 }, Terrain2D { image = "sheet.png", size = { 4, 2.4 }, pixelated = true } },
  GameObject { position = { 5, 2 }, rotation = 0.1, Terrain2D { points = slab, image = "sheet.png" } },
  GameObject { position = { 0, -2.7 }, Terrain2D { points = bowl, shader = Shader "rings.glsl" } },
  GameObject { position = { 3, -1.8 }, Fluid2D { size = { 2, 1.6 }, viscosity = 1 } },
  GameObject { position = { -4, -0.4 }, Fluid2D { size = { 1, 1 }, gravityScale = 0, color = "#fb3" } }
)
