-- A 3D scene with no camera, light or renderer shows its colliders.
local function body(position, ...) return GameObject3D { position = position, Rigidbody3D {}, ... } end

local cubes, heights = {}, {}
for row = 0, 2 do
  for column = 0, 2 - row do
    cubes[#cubes + 1] = body({ column + row / 2 - 4.5, row + 0.5, -2 }, BoxCollider3D {})
  end
end
for row = 1, 9 do
  heights[row] = {}
  for column = 1, 9 do
    heights[row][column] = 0.6 + 0.5 * math.sin(row * 0.8) * math.cos(column * 0.8)
  end
end
local ramp, halves = { { -1, 0, 1 }, { 1, 0, 1 }, { 1, 1.5, -1 }, { -1, 1.5, -1 } }, { { 1, 2, 3 }, { 1, 4, 3 } }

return Scene {
  Window { size = { 480, 270 } },
  GameObject3D { position = { 0, -0.5, 0 }, BoxCollider3D { size = { 12, 1, 8 } } },
  cubes,
  body({ -4, 0.8, 2 }, SphereCollider3D { radius = 0.8 }),
  body({ -2, 1, 2 }, CapsuleCollider3D {}),
  body({ 0, 0.5, 2 }, CylinderCollider3D { radius = 0.7 }),
  body(
    { 2, 0, 2 },
    ConvexCollider3D { points = { { -0.7, 0, -0.7 }, { 0.7, 0, -0.7 }, { 0, 0, 0.8 }, { 0, 1.4, 0 } } }
  ),
  body({ 1, 2.5, 0 }, SphereCollider3D { radius = 0.3 }, DistanceJoint3D { connectedAnchor = { 1, 4, 0 } }),
  GameObject3D { position = { 3.5, 0, -2 }, HeightFieldCollider3D { heights = heights, size = { 3, 1, 3 } } },
  GameObject3D { position = { 0, 0, -2 }, MeshCollider3D { vertices = ramp, triangles = halves } },
  GameObject3D { position = { 4.3, 0.8, 2 }, BoxCollider3D { size = { 1.5, 1.5, 1.5 }, isTrigger = true } },
}
