local Round = require "play.round"
local characters = require "look.characters"
local palette = require "palette"

-- Each hint is a control, and then what it does.
local KEY_HINTS =
  { { "Drag", "and let go" }, { "↑ ↓", "aim" }, { "← →", "power" }, { "Space", "fling" }, { "Esc", "pause" } }
local PAD_HINTS = { { "Stick ↑ ↓", "aim" }, { "Stick ← →", "power" }, { "A", "fling" }, { "Start", "pause" } }

---The level's name, the score, the glooms that are left, and, until the first shot, the controls.
---@class SlingHud: Script
---@field score integer What is shown, which rolls up to the real score.
local Hud = System { score = 0 }

function Hud:lateUpdate() self.score = self.score + math.ceil((Scene.getSystem(Round).score - self.score) * 0.2) end

---@param g Graphics
---@param hints string[][]
local function drawHints(g, hints)
  local keyStyle, wordStyle = { size = 16, color = palette.cream }, { size = 17, color = palette.lilac, align = "left" }
  local total = 0
  for _, hint in ipairs(hints) do
    total = total + g:measure(hint[1], keyStyle) + g:measure(hint[2], wordStyle) + 58
  end
  local x = (g.width - total) / 2 + 14
  for _, hint in ipairs(hints) do
    local width = g:measure(hint[1], keyStyle) + 20
    g:rect(x + width / 2, 684, width, 30, { color = "#54399a", gradient = "#3d2878", radius = 9 })
    g:text(hint[1], x + width / 2, 684, keyStyle)
    g:text(hint[2], x + width + 10, 684, wordStyle)
    x = x + width + g:measure(hint[2], wordStyle) + 38
  end
end

---@param g Graphics
function Hud:drawUI(g)
  local round = Scene.getSystem(Round)
  g:rect(164, 60, 280, 72, { color = "#1c123880", radius = 22 })
  g:text(round.level.name, 44, 44, { size = 17, color = palette.lilac, align = "left" })
  g:text(self.score, 44, 73, { size = 30, color = palette.gold, align = "left" })
  g:text("× " .. #Scene.findAll "gloom", 242, 62, { size = 24, color = palette.cream, align = "left" })
  characters.portrait(g, vec2(216, 64), 16, characters.gloom, vec2(0, 0), false, 0)
  if round:shots() == 0 then drawHints(g, Input.connected "pad" and PAD_HINTS or KEY_HINTS) end
end

return Hud
