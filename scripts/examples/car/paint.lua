-- The looks of the car's body and wheels.
local GLASS = { color = "#e8f9ff", gradient = "#86bfe0" }

---@class CarPaint: Script
local Body = Component {}

---@param g Graphics
function Body:draw(g)
  g:rect(-0.25, 0.82, 1, 0.05, { color = "#2d3142", radius = 0.025 })
  g:rect(-0.42, 0.98, 0.55, 0.28, { color = "#f2c078", gradient = "#cf8f4a", radius = 0.07 })
  g:rect(0.05, 0.93, 0.32, 0.18, { color = "#5fc4b8", gradient = "#2a8f8a", radius = 0.07 })
  g:polygon(self:getComponent(PolygonCollider2D).points, { color = "#ff6b5e", gradient = "#c4233c" })
  g:rect(-0.25, 0.74, 1.2, 0.1, { color = "#fff6e8", radius = 0.05 })
  g:polygon({ { -0.1, 0.27 }, { 0.53, 0.27 }, { 0.24, 0.63 }, { -0.1, 0.63 } }, GLASS)
  g:polygon({ { -1.12, 0.27 }, { -0.22, 0.27 }, { -0.22, 0.63 }, { -0.74, 0.63 } }, GLASS)
  g:arc(0.08, 0.27, 0.18, 0, math.pi, { color = "#2d3142" })
  g:rect(-0.05, 0.08, 2.66, 0.06, { color = "#fff6e8" })
  for side = -1, 1, 2 do
    g:rect(side * 1.4, -0.21, 0.28, 0.14, { color = "#f4f6fa", gradient = "#8d95a8", radius = 0.07 })
  end
  g:rect(-1.37, 0.02, 0.09, 0.16, { color = "#ffb703", radius = 0.03 })
  g:circle(1.42, 0.02, 0.16, { color = "#ffc86080", blur = 0.3, blend = "add" })
  g:circle(1.37, 0.02, 0.09, { color = "#fff6d0" })
end

---@class Hubcap: Script
local Hubcap = Component {}

---@param g Graphics
function Hubcap.draw(_, g)
  g:circle(0, 0, 0.31, { color = "#3c4152" })
  g:circle(0, 0, 0.24, { color = "#eef1f6" })
  for hole = 1, 5 do
    g:circle(vec2(0.145, 0):rotated(hole * 2 * math.pi / 5), 0.05, { color = "#5b6378" })
  end
  g:circle(0, 0, 0.055, { color = "#e63946" })
end

return { Body = Body, Hubcap = Hubcap }
