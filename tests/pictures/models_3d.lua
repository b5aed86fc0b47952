-- Models under a low sun, a label on a 3D object, and 2D things over both.
local Label = Component {}
function Label:draw(g) g:circle(0, 2, 0.25, { color = "#ff4040" }) end

local Hud = System {}
function Hud:drawUI(g) g:rect(120, 60, 200, 60, { color = "#202040" }) end

return Scene {
  Window { size = { 480, 270 } },
  Camera {},
  Camera3D { position = { 2, 2.5, 7 }, target = { 0, 1, 0 } },
  Light3D { type = "sun", direction = { 1, -0.6, -0.8 } },
  GameObject3D { position = { -3, 0, 0 }, MeshRenderer { mesh = "tent.obj" }, Label {} },
  GameObject3D { scale = { -1, 1.5, 1 }, MeshRenderer { mesh = "tent.obj", color = "#80c0ff" } },
  GameObject3D { position = { 3, 0, 0 }, MeshRenderer { mesh = "tent.obj", image = "sheet.png" } },
  GameObject3D { position = { 4, 4, 14 }, Label {} },
  GameObject { position = { 0, -4 }, ShapeRenderer { color = "#ffffff" }, BoxCollider2D { size = { 4, 0.5 } } },
  Hud {},
}
