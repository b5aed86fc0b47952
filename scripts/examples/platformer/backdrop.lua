---The sky and the hills, which drift by more slowly the further off they are.
---@class PlatformerBackdrop: Script
local Backdrop = Component {}

local RANGES = {
  { height = 7.3, lag = 0.8, tree = 0, color = "#a3b4ec", haze = "#ffe8e0" },
  { height = 5.4, lag = 0.6, tree = 0.4, color = "#86c8cc", haze = "#e0f4d8" },
  { height = 3.7, lag = 0.4, tree = 0.8, color = "#58b09c", haze = "#2f7880" },
}

---@param g Graphics
---@param x number
---@param y number
local function cloud(g, x, y)
  g:push()
  g:clip(x, y + 1, 4, 2)
  for _, puff in ipairs { { -1, 0.1, 0.45 }, { -0.3, 0.35, 0.65 }, { 0.5, 0.2, 0.55 }, { 1.1, 0.05, 0.35 } } do
    g:circle(x + puff[1], y + puff[2], puff[3], { color = "#fafcff" })
  end
  g:pop()
end

---@param g Graphics
---@param foot vec2
---@param radius number
---@param color string
local function tree(g, foot, radius, color)
  local crown = foot + vec2(0, 1.7 * radius)
  g:line(foot - vec2(0, 0.2), crown, { color = color, size = 0.22 * radius })
  g:rect(crown, 1.5 * radius, 2.1 * radius, { color = color, radius = radius })
  g:rect(crown + vec2(0.17, 0.25) * radius, 0.9 * radius, 1.3 * radius, { color = "#ffffd820", radius = radius })
end

---@param g Graphics
function Backdrop.draw(_, g)
  local view = Camera.position.x
  g:rect(view, 10, 60, 12, { color = "#2888ec", gradient = "#e0fcff" })
  g:circle(view + 7, 10.2, 2, { color = "#fff6d0b0", blur = 4 })
  g:circle(view + 7, 10.2, 0.95, { color = "#fffdf0", gradient = "#fff0b0" })
  for i = -2, 5 do
    cloud(g, view * 0.85 + i * 6.5, 8.8 + i * 1.3 % 2)
  end
  for i, range in ipairs(RANGES) do
    local shift = view * range.lag
    local left = (view - shift) // 1 - 18
    local points = { vec2(left + 36 + shift, -1), vec2(left + shift, -1) }
    for x = left, left + 36, 0.25 do
      local top = vec2(x + shift, range.height + 2.5 * Noise.perlin(x * 0.17 + i * 9.3))
      points[#points + 1] = top
      if range.tree > 0 and x % 1 == 0 and x * x * 0.618 % 1 < 0.35 then
        tree(g, top, range.tree * (0.6 + x * 0.41 % 1 * 0.5), range.color)
      end
    end
    g:polygon(points, { color = range.color, gradient = range.haze })
  end
end

return Backdrop
