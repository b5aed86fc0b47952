-- Solid shapes in one colour.
local shapes = {}

---@param center vec3
---@param size vec3
---@param color string
function shapes.box(center, size, color)
  return GameObject3D { position = center, BoxCollider3D { size = size }, ShapeRenderer { color = color } }
end

---@param center vec3
---@param radius number
---@param color string
function shapes.ball(center, radius, color)
  return GameObject3D { position = center, SphereCollider3D { radius = radius }, ShapeRenderer { color = color } }
end

---@param foot vec3
---@param radius number
---@param height number
---@param color string
function shapes.post(foot, radius, height, color)
  return GameObject3D {
    position = foot + vec3(0, height / 2, 0),
    CylinderCollider3D { radius = radius, height = height },
    ShapeRenderer { color = color },
  }
end

return shapes
