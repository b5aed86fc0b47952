---The clock, the finish and the help line.
---@class MarbleRun: Script
---@field time number Seconds so far.
---@field won boolean
local Run = System { time = 0, won = false }

---@param dt number
function Run:fixedUpdate(dt)
  if not self.won then self.time = self.time + dt end
  if Input.pressed("r", "pad.start") then Scene.restart() end
end

---@param position vec3 Where the confetti comes from.
function Run:finish(position)
  if self.won then return end
  self.won = true
  Audio.play "sounds/finish.wav"
  for _, color in ipairs { "#ffb703", "#e63946", "#3a86ff" } do
    local fountain = Scene.spawn(GameObject3D {
      position = position + vec3(0, 2.8, 0),
      Particles3D { rate = 60, velocity = { 0, 6, 0 }, spread = 1.4, lifetime = 4, radius = 0.08, color = color },
    })
    self:after(1.5, function() fountain:getComponent(Particles3D).rate = 0 end)
  end
end

---@param g Graphics
function Run:drawUI(g)
  local panel = { color = "#1d3557c0", radius = 22 }
  g:rect(g.width / 2, 690, 520, 38, panel)
  g:text("W A S D  walk      Space  jump      R  restart", g.width / 2, 690, { size = 20 })
  local clock = (self.won and "At the top in %.1f s" or "%.1f s"):format(self.time)
  local width = self.won and 360 or 150
  g:rect(24 + width / 2, 48, width, 52, panel)
  g:text(clock, 24 + width / 2, 48, { size = 30 })
end

return Run
