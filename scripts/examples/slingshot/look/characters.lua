-- The embers and the glooms. Each is drawn with a radius of 1 and y up, so scale it first.
local palette = require "palette"
local shapes = require "look.shapes"

local characters = {}

-- In `drawUI`, y points down. Mirroring it stands a character up, but turns its gradients and arcs over.
local isMirrored = false

---@param top Color
---@param bottom Color
---@return Style
local function shaded(top, bottom)
  return { color = isMirrored and bottom or top, gradient = isMirrored and top or bottom }
end

---@param g Graphics
---@param center vec2
---@param radius number
---@param from number
---@param to number
---@param style Style
local function mouth(g, center, radius, from, to, style)
  g:arc(center, radius, isMirrored and -to or from, isMirrored and -from or to, style)
end

---@param seed number Keeps neighbours out of step.
---@return boolean
local function isBlinking(seed) return (Time.now + seed * 0.83) % 3.7 < 0.12 end

---A tongue of flame that rises from the body.
---@param g Graphics
---@param x number
---@param width number
---@param height number
---@param phase number
---@param style Style
local function flame(g, x, width, height, phase, style)
  local points = {}
  for i = -6, 6 do
    local up = 1 - math.abs(i) / 6
    local sway = 0.22 * up * up * math.sin(Time.now * 7 + phase - up * 3) - 0.25 * up * up
    points[i + 7] = vec2(x + sway + width * math.sin(i / 6 * math.pi / 2), 0.3 + height * up)
  end
  g:polygon(points, style)
end

---@param g Graphics
---@param mood "happy"|"fierce"|"dazed"
---@param seed number
function characters.ember(g, mood, seed)
  shapes.glow(g, 0, 0.2, 2.8, "#ff7a2e58")
  flame(g, -0.45, 0.48, 1.1, seed + 2, shaded(palette.rose, palette.flame))
  flame(g, 0.5, 0.44, 1, seed + 4, shaded(palette.rose, palette.flame))
  flame(g, 0, 0.85, 1.65, seed, shaded("#ff7a3d", "#ffe27a"))
  g:circle(0, 0, 1, shaded("#ffdf70", "#ff7a3d"))
  g:circle(0, 0.1, 0.55, { color = "#fff6c890", blur = 0.6 })

  local stroke = { color = "#5a1e32", size = 0.12, outline = true }
  for side = -1, 1, 2 do
    local x = 0.14 + side * 0.36
    g:circle(x + side * 0.2, -0.28, 0.16, { color = "#ff4d6d80", blur = 0.12 })
    if mood == "dazed" then
      g:polyline({ vec2(x + side * 0.14, 0.24), vec2(x - side * 0.12, 0.08), vec2(x + side * 0.14, -0.08) }, stroke)
    elseif isBlinking(seed) then
      g:line(x - 0.15, 0.05, x + 0.15, 0.05, stroke)
    else
      g:rect(x, 0.08, 0.27, 0.42, { color = "#3d1430", radius = 0.135 })
      g:circle(x + 0.04, 0.18, 0.07, { color = "#fff" })
    end
    if mood == "fierce" then g:line(x - side * 0.18, 0.34, x + side * 0.2, 0.5, stroke) end
  end
  mouth(g, vec2(0.14, -0.26), mood == "happy" and 0.24 or 0.17, math.pi, 2 * math.pi, { color = "#5a1e32" })
end

---@param g Graphics
---@param gaze vec2
---@param scared boolean
---@param seed number
function characters.gloom(g, gaze, scared, seed)
  local breath = 0.035 * math.sin(Time.now * (scared and 30 or 2.5) + seed)
  g:translate(0, breath)
  g:scale(1 - breath, 1 + breath)
  shapes.glow(g, 0, 0, 2.5, "#2f8cff38")
  for side = -1, 1, 2 do
    local horn = { vec2(side * 0.25, 0.85), vec2(side * 0.62, 1.12), vec2(side * 0.9, 1.45), vec2(side * 0.85, 0.4) }
    g:polygon(horn, shaded("#e9fdff", "#56b8f5"))
    g:rect(side * 0.5, -0.88, 0.55, 0.28, { color = "#3a55c8", radius = 0.14 })
  end
  g:circle(0, 0, 1, shaded("#8ff0ff", "#4663e8"))

  for side = -1, 1, 2 do
    local eye = vec2(side * 0.38, 0.15) + gaze * 0.1
    if isBlinking(seed) and not scared then
      g:line(eye - vec2(0.24, 0), eye + vec2(0.24, 0), { color = palette.ink, size = 0.1 })
    else
      g:circle(eye, scared and 0.35 or 0.29, { color = "#fff" })
      g:circle(eye + gaze * 0.12, scared and 0.1 or 0.15, { color = palette.ink })
    end
    if not scared then
      g:line(eye + vec2(-side * 0.28, 0.17), eye + vec2(side * 0.3, 0.36), { color = "#232a78", size = 0.16 })
    end
  end
  if scared then
    g:rect(gaze.x * 0.1, -0.52, 0.36, 0.42, { color = palette.ink, radius = 0.18 })
  else
    mouth(g, vec2(gaze.x * 0.1, -0.85), 0.48, 0.85, math.pi - 0.85, { color = palette.ink, size = 0.1, outline = true })
    g:polygon({ vec2(-0.02, -0.42), vec2(0.18, -0.46), vec2(0.1, -0.22) }, { color = "#fff" })
  end
end

---Draws a character in `drawUI`.
---@param g Graphics
---@param center vec2
---@param radius number
---@param character fun(g: Graphics, ...: any)
---@param ... any Passed on to `character`.
function characters.portrait(g, center, radius, character, ...)
  g:push()
  g:translate(center)
  g:scale(radius, -radius)
  isMirrored = true
  character(g, ...)
  isMirrored = false
  g:pop()
end

return characters
