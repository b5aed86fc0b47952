local Backdrop = require "look.backdrop"
local palette = require "palette"
local shapes = require "look.shapes"

---The turf, and the plants in front of it.
---@class Meadow: Script
---@field sky Sky
local Meadow = Component { sky = false }

---@param g Graphics
---@param x number
---@param y number
---@param height number
---@param color Color
local function tuft(g, x, y, height, color)
  local wind = 0.12 * math.sin(Time.now * 1.5 + x * 0.6)
  for blade = -1, 1 do
    local tip = vec2(x + height * (blade * 0.4 + wind), y + height * (1 - 0.3 * math.abs(blade)))
    g:polygon({ vec2(x - height * 0.13, y), vec2(x + height * 0.13, y), tip }, { color = color })
  end
end

---@param g Graphics
function Meadow:draw(g)
  local sky = self.sky
  g:rect(0, -1.5, 40, 3, { color = sky.ridges[4], gradient = "#0f0924" })
  g:rect(0, -0.11, 40, 0.22, { color = sky.grass })
  for i = -22, 22 do
    local x = i * 0.7
    g:rect(x, -0.2, 0.72, 0.24 + i * i % 5 * 0.05, { color = sky.grass, radius = 0.2 })
    if i % 2 == 0 then tuft(g, x + math.sin(i * 5), -0.02, 0.2 + i % 3 * 0.06, sky.grass) end
  end

  -- What is nearer than the game slides the other way.
  g:translate(Camera.position.x * -0.35, 0)
  for i = -13, 13 do
    local x = i * 1.3 + 0.5 * math.sin(i * 7)
    local height = 0.5 + (x / 11) ^ 2 * 0.9 + i % 3 * 0.12
    tuft(g, x, -2, height, "#0d0820")
    if i % 2 == 1 and math.abs(x) > 7 then
      local bud = vec2(x + 0.5 + 0.08 * math.sin(Time.now * 1.5 + i), height - 2.1)
      g:line(vec2(x + 0.35, -2), bud, { color = "#0d0820", size = 0.05 })
      shapes.glow(g, bud.x, bud.y, 0.45, "#ff7aa870")
      g:circle(bud, 0.07, { color = "#ffd0e0" })
    end
  end
end

---The landscape in which every scene is set. The ground is at y = 0.
---@param sky Sky
---@return Parts
return function(sky)
  return {
    -- A ShapeRenderer's order also places what its object's scripts draw.
    GameObject { name = "backdrop", Backdrop { sky = sky }, ShapeRenderer { order = -10 } },
    GameObject { name = "meadow", Meadow { sky = sky }, ShapeRenderer { order = 10 } },
    GameObject {
      name = "ground",
      position = { 0, -2 },
      BoxCollider2D { size = { 400, 4 }, friction = 0.9, layer = "ground" },
    },
    GameObject {
      name = "fireflies",
      position = { 0, 2.4 },
      ParticleEmitter2D {
        burst = 12,
        rate = 6,
        area = { 26, 4 },
        lifetime = { 3, 6 },
        speed = { 0.1, 0.4 },
        size = { 0.15, 0.35 },
        fadeIn = 0.3,
        shape = "glow",
        color = palette.gold,
        blend = "add",
        order = 1000,
      },
    },
  }
end
