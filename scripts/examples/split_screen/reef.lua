-- The sea and its rocks. It is the same on the left and on the right, so that neither player has the better start.
local reef = {}

reef.WATER = { min = { -15, -7 }, max = { 15, 8 } }
reef.VISIBLE = { min = { -15, -8.5 }, max = { 15, 8 } }

---Where pearls grow.
reef.BEDS = { vec2(0, 4.2), vec2(0, -6.4) }
local ROCKS = { { x = 0, y = -3, radius = 1.5 } }
for side = -1, 1, 2 do
  for _, bed in ipairs { vec2(4.2, -3.4), vec2(7, 6.3), vec2(10, -0.4), vec2(13, -6.4), vec2(13.2, 6) } do
    table.insert(reef.BEDS, bed * vec2(side, 1))
  end
  table.insert(ROCKS, { x = side * 5.6, y = 3.2, radius = 1.15 })
  table.insert(ROCKS, { x = side * 8, y = -3.8, radius = 1.8 })
  table.insert(ROCKS, { x = side * 12, y = 2.6, radius = 1.3 })
end

---@param g Graphics
---@param root vec2
---@param height number
---@param color Color
local function kelp(g, root, height, color)
  local points = {}
  for i = 0, 8 do
    local up = i / 8
    local middle = root + vec2(0.12 * height * up * math.sin(Time.now * 1.2 + root.x * 3 - up * 5), up * height)
    local half = vec2(0.02 + 0.16 * math.sin(0.4 + up * 2.7), 0)
    points[1 + i], points[18 - i] = middle - half, middle + half
  end
  g:polygon(points, { color = color })
end

---@class Sea: Script
local Sea = Component {}

function Sea:awake() self.sunbeams = Shader "sunbeams.glsl" end

---@param g Graphics
function Sea:draw(g)
  g:rect(0, 0, 32, 18, { color = "#1f9fb8", gradient = "#161c5c", shader = self.sunbeams })
  for i = -8, 8 do
    local height = 7 + i * i * 0.618 % 1 * 9
    g:rect(i * 2, -8, 2.3, height, { color = "#123a8040", gradient = "#0d1c58", radius = 1.1 })
  end
  for i = 1, 24 do
    -- Three shoals cross the reef and come round again.
    local x = (Time.now * (0.5 + i % 3 * 0.2) + i % 3 * 9 + i * 0.618 % 1 * 3 + 9) % 36 - 18
    local y = i % 3 * 2.6 - 0.6 + i * i * 0.37 % 1.4 + 0.1 * math.sin(Time.now * 2 + i)
    g:rect(x, y, 0.36, 0.16, { color = "#a8ecf570", radius = 0.08 })
    g:polygon({ vec2(x - 0.17, y), vec2(x - 0.32, y + 0.1), vec2(x - 0.32, y - 0.1) }, { color = "#a8ecf570" })
  end
  for i = -11, 11 do
    kelp(
      g,
      vec2(i * 1.3 + 0.4 * math.sin(i * 5), -7.2),
      1.4 + i * i * 0.41 % 2.2,
      i % 2 == 0 and "#1fae96" or "#17788a"
    )
  end
  for i = -5, 5 do
    g:rect(i * 3, -8.2, 4.4, 2.4 + i % 2 * 0.25, { color = "#d9b98a", gradient = "#5a5a96", radius = 1.1 })
  end
end

---@class Rock: Script
local Rock = Component {}

local BOULDER = {}
for i = 1, 11 do
  BOULDER[i] = vec2(1 + 0.07 * math.sin(i * i * 1.7), 0):rotated((i + 0.25 * math.sin(i * 5)) * 2 * math.pi / 11)
end
local TOP_FACE = { BOULDER[1], BOULDER[2], BOULDER[3], BOULDER[4], BOULDER[5], vec2(-0.45, 0.2), vec2(0.3, 0.35) }
local SIDE_FACE = { BOULDER[9], BOULDER[10], BOULDER[11], BOULDER[1], vec2(0.3, 0.35), vec2(0.45, -0.35) }

---@param g Graphics
function Rock:draw(g)
  for i = -1, 1 do
    kelp(g, vec2(i * 0.22 - 0.25, 0.7), 1.1 - math.abs(i) * 0.3, i == 0 and "#3fe0b0" or "#22b39c")
  end
  for i = 1, 3 do
    local tip = vec2(1.22 + i % 2 * 0.14, 0):rotated(0.55 + i * 0.17)
    g:line(tip * 0.6, tip, { color = "#ff7a8a", size = 0.09 })
    g:circle(tip, 0.075, { color = "#ffb8a8" })
  end
  g:polygon(BOULDER, { color = "#5a66b8", gradient = "#262a6b" })
  g:polygon(TOP_FACE, { color = "#5fe0c0", gradient = "#4a86c0" })
  g:polygon(SIDE_FACE, { color = "#12164850" })
  for i = 1, 5 do
    g:circle(
      vec2(0.05 + i * 0.07, 0):rotated(i * 2.4 + self.gameObject.id) - vec2(0.15, 0.3),
      0.04 + i % 3 * 0.025,
      { color = "#161c5250" }
    )
  end
end

---@return Parts
function reef.build()
  local parts = {
    -- A ShapeRenderer's order also places what its object's scripts draw.
    GameObject { name = "sea", Sea {}, ShapeRenderer { order = -1 } },
    GameObject {
      name = "plankton",
      ParticleEmitter2D {
        burst = 120,
        rate = 25,
        area = { 30, 16 },
        lifetime = { 4, 8 },
        speed = { 0.05, 0.25 },
        size = { 0.04, 0.09 },
        fadeIn = 0.2,
        color = "#c8f6ffa0",
      },
    },
  }
  for _, rock in ipairs(ROCKS) do
    parts[#parts + 1] = GameObject {
      position = { rock.x, rock.y },
      scale = rock.radius,
      PolygonCollider2D { points = BOULDER },
      Rock {},
    }
  end
  return parts
end

return reef
