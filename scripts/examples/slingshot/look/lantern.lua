local shapes = require "look.shapes"

local CORD = 0.75
local TIMBER = "#2b1a47"

---A paper lantern. It swings, and so do the shadows that it casts.
---@class Lantern: Script
local Lantern = Component {}

---@class LampPost: Script
---@field height number
local LampPost = Component { height = 3 }

---Describes a lantern on a post that stands on `y`.
---@param x number
---@param y number
---@param height number
---@return Description
function Lantern.post(x, y, height)
  return GameObject {
    position = { x, y },
    LampPost { height = height },
    GameObject {
      position = { -0.8, height },
      Lantern {},
      Light2D {
        color = "#ffc070",
        radius = 8,
        intensity = 0.55,
        offset = { 0, -CORD },
        softness = 0.25,
        ignore = { "debris", "glass", "ground" },
      },
    },
  }
end

---@param g Graphics
function LampPost:draw(g)
  g:rect(0, self.height / 2 + 0.1, 0.16, self.height + 0.3, { color = TIMBER, radius = 0.06, order = -1 })
  g:rect(-0.38, self.height, 1.2, 0.12, { color = TIMBER, radius = 0.06, order = -1 })
  g:line(0, self.height - 0.5, -0.45, self.height, { color = TIMBER, size = 0.07, order = -1 })
end

function Lantern:fixedUpdate() self.gameObject.rotation = 0.14 * math.sin(Time.now * 1.7) end

---@param g Graphics
function Lantern:draw(g)
  g:line(0, 0, 0, -CORD - 0.65, { color = TIMBER, size = 0.03 })
  g:translate(0, -CORD)
  shapes.glow(g, 0, 0, 1.3, "#ff8a3d50")
  g:rect(0, 0, 0.3, 0.86, { color = TIMBER, radius = 0.04 })
  g:rect(0, 0, 0.72, 0.72, { color = "#ff9a4d", gradient = "#e8485a", radius = 0.31 })
  g:circle(0, 0, 0.2, { color = "#fff3c0", blur = 0.3 })
  g:rect(0, 0, 0.36, 0.7, { color = "#b8304a60", radius = 0.18, outline = true, size = 0.025 })
  g:rect(0, -0.66, 0.08, 0.22, { color = "#e8485a", radius = 0.04 })
end

return Lantern
