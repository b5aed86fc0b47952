local Curtain = require "menus.curtain"
local Round = require "play.round"
local bursts = require "look.bursts"
local characters = require "look.characters"
local levels = require "levels"
local palette = require "palette"
local progress = require "progress"
local shapes = require "look.shapes"

---The panel at the end of a level.
---@class Result: Script
---@field shown boolean
---@field rise number How far the panel is below its place.
---@field stars number How many have appeared so far.
local Result = System { shown = false, rise = 500, stars = 0 }

function Result:start()
  self.round = Scene.getSystem(Round)
  self:run "present"
end

function Result:present()
  local round = self.round
  while round.outcome == "playing" do
    wait()
  end
  progress.award(round.number, round.stars)
  wait(1) -- for the dust to settle
  Audio.play(round.outcome == "won" and "sounds/win.wav" or "sounds/lose.wav")
  self.shown = true
  wait(self:tween(self, 0.5, { rise = 0 }, { ease = "outBack" }))
  for star = 1, round.stars do
    Audio.play("sounds/star.wav", { pitch = 0.75 + star / 4 })
    bursts.fireworks(vec2(({ -8, 9, 7 })[star], 6 + star))
    wait(self:tween(self, 0.35, { stars = star }, { ease = "outCubic" }))
  end
end

function Result:showWin()
  local round = self.round
  local shots, isLast = round:shots(), round.number == #levels
  UI.label(isLast and "The valley is bright!" or "Well flung!", { size = 42, color = palette.gold })
  UI.custom(340, 130, function(g) shapes.rating(g, 12, 50, self.stars) end)
  UI.label(("%d points"):format(round.score), { size = 30 })
  local tally = ("%d %s flung. Three stars for %d or fewer."):format(
    shots,
    shots == 1 and "ember" or "embers",
    round.level.par
  )
  UI.label(tally, { size = 18, color = palette.lilac })
  UI.space(4)
  UI.row(function()
    if UI.button("Levels", { focus = isLast }) then Curtain.go "levelSelect" end
    if UI.button "Retry" then Curtain.go("level", round.number) end
    if not isLast and UI.button("Next", { color = palette.rose, focus = true }) then
      Curtain.go("level", round.number + 1)
    end
  end)
end

function Result:showLoss()
  UI.label("Out of embers", { size = 42, color = palette.frost })
  UI.custom(340, 150, function(g)
    local gaze = vec2(math.sin(Time.now * 2), 0)
    characters.portrait(g, vec2(0, 12), 50, characters.gloom, gaze, false, 0)
  end)
  UI.label("Aim for the posts that hold the rest up.", { size = 18, color = palette.lilac })
  UI.space(4)
  UI.row(function()
    if UI.button "Levels" then Curtain.go "levelSelect" end
    if UI.button("Retry", { color = palette.rose, focus = true }) then Curtain.go("level", self.round.number) end
  end)
end

---@param g Graphics
function Result:drawUI(g)
  if not self.shown then return end
  UI.panel({ position = { g.width / 2, g.height / 2 + self.rise }, width = 540 }, function()
    if self.round.outcome == "won" then
      self:showWin()
    else
      self:showLoss()
    end
  end)
end

return Result
