local GRASS = 1 -- the first tile of the tileset
local REACH = 18 -- columns to each side of the camera
local PETALS = { "#ffffff", "#ff9ab8", "#ffe070" }

---Grows bushes and flowers on the grass of its object's map.
---@class Plants: Script
local Plants = Component {}

---@param g Graphics
---@param x integer
local function drawPlant(g, x)
  local kind, sway = x * 0.618 % 1, 0.05 * math.sin(2 * Time.now + x)
  if kind < 0.14 then
    for _, ball in ipairs { { 0, 0.2, 0.42 }, { -0.28, 0.05, 0.24 }, { 0.26, 0.05, 0.26 } } do
      g:circle(ball[1], ball[2], ball[3], { color = "#7ccf5c", gradient = "#24804c", order = -2 })
    end
  elseif kind < 0.42 then
    g:line({ 0, 0 }, { sway, 0.36 }, { color = "#8fdc5c", size = 0.04 })
    for petal = 1, 5 do
      g:circle(vec2(sway, 0.36) + vec2(0.08, 0):rotated(petal * 2 * math.pi / 5), 0.055, { color = PETALS[x % 3 + 1] })
    end
    g:circle(sway, 0.36, 0.045, { color = "#f09030" })
  elseif kind < 0.75 then
    for blade = -1, 1 do
      local root = 0.08 * blade
      g:polygon(
        { { root - 0.05, 0 }, { root + 0.05, 0 }, { 2 * root + sway, 0.26 - math.abs(root) } },
        { color = "#a4e468" }
      )
    end
  end
end

---@param g Graphics
function Plants:draw(g)
  local map = assert(self:getComponent(Tilemap))
  local middle, rows = map:cellAt(Camera.position), select(2, map:getSize())
  for row = 1, rows do
    for column = middle - REACH, middle + REACH do
      if map:getTile(column, row) == GRASS then
        g:push()
        g:translate(column - 0.5, rows - row + 1)
        drawPlant(g, column)
        g:pop()
      end
    end
  end
end

return Plants
