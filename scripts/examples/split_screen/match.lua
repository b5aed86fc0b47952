local Sub = require "sub"

local INK, FOAM = "#08143a", "#e6f8ff"
local KEY_HINTS = { "W A S D  swim      Space  dash", "Arrows  swim      Enter  dash" }

---Keeps the score, and draws what lies over the two views.
---@class Match: Script
---@field goal integer The pearls that it takes to win.
---@field winner Sub|false
local Match = System { goal = 8, winner = false }

function Match:awake() self.subs = Scene.getComponents(Sub) end

function Match:start() self.began = Time.now end

function Match:lateUpdate()
  for _, sub in ipairs(self.subs) do
    if sub.pearls >= self.goal and not self.winner then
      self.winner, Time.paused = sub, true
      Audio.play "sounds/win.wav"
      -- A player who is still tapping dash would dismiss the result unseen.
      self:after(1, function() self.canRestart = true end, { unscaled = true })
    end
  end
end

---Draws one player's score and controls, about the middle of their half.
---@param g Graphics
---@param number integer
function Match:drawHalf(g, number)
  local sub = self.subs[number]
  g:rect(0, 50, 380, 56, { color = INK .. "b0", radius = 28 })
  g:text(sub.player.name, -164, 50, { color = sub.player.color, size = 24, align = "left" })
  for i = 1, self.goal do
    local style = i <= sub.pearls and { color = "#fff", gradient = "#ffc9ea" } or { color = "#ffffff28" }
    g:circle(-80 + i * 236 / self.goal, 50, 10, style)
  end
  g:rect(0, 86, 120 * sub.charge, 6, { color = sub.player.color, radius = 3 })
  g:rect(0, 684, 340, 36, { color = INK .. "b0", radius = 18 })
  g:text(Input.connected(sub.pad) and "Left stick  swim      A  dash" or KEY_HINTS[number], 0, 684, {
    color = FOAM,
    size = 18,
  })
  if Time.now - self.began < 6 then g:text("Dash into your rival to steal a pearl", 0, 116, { size = 18 }) end
end

---@param g Graphics
function Match:drawUI(g)
  g:rect(g.width / 2, g.height / 2, 8, g.height, { color = INK })
  for number in ipairs(self.subs) do
    g:push()
    g:translate(g.width * (number / 2 - 0.25), 0)
    self:drawHalf(g, number)
    g:pop()
  end

  local winner = self.winner
  if not winner then return end
  UI.panel({ modal = true, color = INK }, function()
    UI.label(winner.player.name .. " wins!", { size = 52, color = winner.player.color })
    if UI.button("Play again", { disabled = not self.canRestart }) then Scene.restart() end
  end)
end

return Match
