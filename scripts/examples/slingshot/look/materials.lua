-- How each kind of block looks and sounds.

---@class Material
---@field light Color
---@field dark Color
---@field edge Color
---@field sound string
---@field detail fun(g: Graphics, length: number, width: number) Draws on a block that lies along x.
local Material = {}
Material.__index = Material

local CRACK = { vec2(0.1, 0.45), vec2(-0.12, 0.15), vec2(0.14, -0.08), vec2(-0.06, -0.45) }

---@param g Graphics
---@param size vec2
---@param wear number From 0 to 1.
function Material:draw(g, size, wear)
  local length, width = math.max(size.x, size.y), math.min(size.x, size.y)
  if size.y > size.x then g:rotate(math.pi / 2) end
  g:rect(0, 0, length, width, { color = self.light, gradient = self.dark, radius = 0.08 })
  g:rect(0, 0, length - 0.04, width - 0.04, { color = self.edge, radius = 0.07, outline = true, size = 0.04 })
  self.detail(g, length, width)
  for i = 1, math.floor(wear * 3.5) do
    g:push()
    g:translate(length * (i * 0.37 % 0.7 - 0.35), 0)
    g:scale(width)
    g:polyline(CRACK, { color = self.edge, size = 0.045 / width })
    g:pop()
  end
end

---@type table<string, Material>
return {
  wood = setmetatable({
    light = "#f5b273",
    dark = "#c26f4e",
    edge = "#6e3542",
    sound = "sounds/splinter.wav",
    detail = function(g, length, width)
      g:line(-length * 0.32, width * 0.14, length * 0.1, width * 0.14, { color = "#a5553f80", size = 0.03 })
      g:line(-length * 0.05, -width * 0.15, length * 0.33, -width * 0.15, { color = "#8a453a80", size = 0.03 })
      for side = -1, 1, 2 do
        g:circle(side * (length / 2 - 0.17), 0, 0.045, { color = "#6e3542" })
      end
    end,
  }, Material),
  glass = setmetatable({
    light = "#f4e2ffc0",
    dark = "#b08cf580",
    edge = "#fbf0ff",
    sound = "sounds/shatter.wav",
    detail = function(g, length, width)
      for i = 1, 2 do
        local x = i * 0.16 - length * 0.32
        g:line(x - width * 0.15, -width * 0.25, x + width * 0.15, width * 0.25, { color = "#fffc", size = 0.08 / i })
      end
    end,
  }, Material),
  stone = setmetatable({
    light = "#b4addb",
    dark = "#716aa6",
    edge = "#37305f",
    sound = "sounds/crumble.wav",
    detail = function(g, length, width)
      g:rect(0, width / 2 - 0.09, length - 0.24, 0.04, { color = "#ffffff60", radius = 0.02 })
      for i = 1, 4 do
        local x, y = i * 0.19 - 0.47, i * 0.61 % 0.5 - 0.3
        g:circle(x * length, y * width, 0.03 + i % 2 * 0.025, { color = "#4a427a70" })
      end
    end,
  }, Material),
}
