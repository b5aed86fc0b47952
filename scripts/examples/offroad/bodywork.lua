-- The truck's cab and trim. The truck faces -z.
local bodywork = { PAINT = "#e8483f" }

---A box that is only for show: it has no mass, and touches nothing.
---@param center vec3
---@param size vec3
---@param color string
local function trim(center, size, color)
  return GameObject3D {
    position = center,
    BoxCollider3D { size = size, isTrigger = true, ignore = { "default" } },
    ShapeRenderer { color = color },
  }
end

function bodywork.cab()
  local glass, parts = {}, {}
  for side = -1, 1, 2 do
    for _, corner in ipairs { { 0.8, 0.42, -0.95 }, { 0.8, 0.42, 0.6 }, { 0.7, 1.05, -0.5 }, { 0.7, 1.05, 0.5 } } do
      glass[#glass + 1] = vec3(side * corner[1], corner[2], corner[3])
    end
    parts[#parts + 1] = {
      trim(vec3(side * 0.58, 0.22, -1.8), vec3(0.34, 0.2, 0.06), "#fff6d0"),
      trim(vec3(side * 0.65, 0.25, 1.8), vec3(0.26, 0.16, 0.06), "#ffb703"),
      trim(vec3(side * 0.8, 0.52, 1.2), vec3(0.1, 0.2, 1.2), bodywork.PAINT),
      trim(vec3(side * 0.38, 1.22, -0.4), vec3(0.26, 0.16, 0.14), "#ffb703"),
      trim(vec3(0, -0.1, side * 1.85), vec3(1.9, 0.2, 0.22), "#c9ced8"),
      trim(vec3(0, -0.4, side * 1.25), vec3(1.8, 0.14, 0.14), "#2b2d36"),
    }
  end
  return {
    GameObject3D { ConvexCollider3D { points = glass }, ShapeRenderer { color = "#4d7fa3" } },
    trim(vec3(0, 1.09, 0), vec3(1.5, 0.1, 1.15), "#fff6e8"),
    trim(vec3(0, 0.43, -1.35), vec3(0.5, 0.02, 0.9), "#fff6e8"),
    trim(vec3(-0.25, 0.62, 1.15), vec3(0.7, 0.4, 0.7), "#d9a066"),
    trim(vec3(0.42, 0.66, 1.3), vec3(0.24, 0.48, 0.5), "#2a8f8a"),
    parts,
  }
end

---Spokes, which show that a wheel turns. Its axle is along y.
function bodywork.hub()
  return {
    trim(vec3(0, 0, 0), vec3(0.66, 0.48, 0.16), "#eef1f6"),
    trim(vec3(0, 0, 0), vec3(0.16, 0.48, 0.66), "#eef1f6"),
  }
end

return bodywork
