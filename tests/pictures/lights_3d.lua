-- With no sun it is night. The lamps light shapes that are stretched, mirrored and translucent.
local function shape(position, scale, color, collider)
  return GameObject3D { position = position, scale = scale, ShapeRenderer { color = color }, collider }
end

return Scene {
  Window { size = { 480, 270 } },
  Camera3D { position = { 0, 3, 9 }, target = { 0, 1, 0 } },
  shape({ 0, -0.1, 0 }, 1, "#ffffff", BoxCollider3D { size = { 12, 0.2, 7 } }),
  shape({ -4, 0.5, 0 }, { 2, 1, 1 }, "#ffffff", SphereCollider3D {}),
  shape({ -1, 1, -1 }, { -1, 1, 1 }, "#ffffff", CapsuleCollider3D {}),
  shape({ 3, 0.5, 0 }, 1, "#ffd040", CylinderCollider3D {}),
  shape({ 0.5, 0.75, 2 }, 1.5, "#40ff8060", BoxCollider3D {}),
  GameObject3D { position = { -3, 1.5, 1.5 }, Light3D { color = "#ff9050", radius = 6 } },
  GameObject3D { position = { 3, 4, 1 }, rotation = { -1.4, 0, 0 }, Light3D { type = "spot", color = "#a0c0ff" } },
}
