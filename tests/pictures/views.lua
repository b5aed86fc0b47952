local ball = GameObject {
  name = "ball",
  position = { 1, 2.5 },
  CircleCollider2D { radius = 0.4 },
  ShapeRenderer { color = "#fd5" },
}
local Marks = System {}

function Marks:draw(g) g:image("sheet.png", 0, 0, 8, 4, { pixelated = true }) end

-- Each ring surrounds the ball in one view.
function Marks:drawUI(g)
  local point, ring = Scene.find("ball").position, { outline = true, size = 6, color = "#fff" }
  g:circle(Camera.toScreen(point), 50, ring)
  for _, name in ipairs { "close", "map" } do
    g:circle(Scene.find(name):getComponent(View):toScreen(point), 50, ring)
  end
end

return require "stage"(
  { rotation = 0.3, position = { 4, 0 } },
  Marks {},
  ball,
  GameObject {
    name = "close",
    View { viewport = { 0.65, 0, 0.35, 1 }, follow = ball, height = 8, background = "#524" },
  },
  GameObject {
    name = "map",
    View { viewport = { 0.5, 0.65, 0.3, 0.3 }, height = 9, rotation = -1, effects = { Shader "invert_left.glsl" } },
  }
)
