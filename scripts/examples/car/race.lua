local effects = require "effects"

---The clock, the flag and the help line.
---@class Race: Script
---@field finish number The flag's x.
---@field time number Seconds so far.
---@field won boolean
---@field clockScale number
local Race = System { finish = 0, time = 0, won = false, clockScale = 1 }

---@param dt number
function Race:fixedUpdate(dt)
  if Input.pressed("r", "pad.start") then Scene.restart() end
  if self.won then return end
  self.time = self.time + dt
  self.won = Scene.find("car").position.x > self.finish
  if not self.won then return end
  Audio.play "sounds/finish.wav"
  effects.confetti(vec2(self.finish + 2, 1))
  self:tween(self, 0.8, { clockScale = 1.6 }, { ease = "outElastic" })
end

---@param g Graphics
function Race:draw(g)
  g:translate(self.finish, 3)
  for column = 0, 5 do
    local wave = 0.02 * column * math.sin(5 * Time.now - column)
    for row = 0, 3 do
      local color = (row + column) % 2 == 0 and "#23262f" or "#ffffff"
      g:rect(0.15 + 0.22 * column, wave - 0.2 - 0.22 * row, 0.23, 0.23, { color = color, order = -1 })
    end
  end
  g:rect(0, -1.5, 0.09, 3, { color = "#ffffff", gradient = "#b8c0d0", order = -1 })
  g:circle(0, 0.05, 0.1, { color = "#ffb703" })
end

---@param g Graphics
function Race:drawUI(g)
  g:rect(g.width / 2, 692, 470, 36, { color = "#1d3557b0", radius = 18 })
  g:text("A D  drive      Space  jump      R  restart", g.width / 2, 692, { size = 20 })

  local clock = (self.won and "Finished in %.1f s" or "%.1f s"):format(self.time)
  local covered = 260 * math.max(0, math.min(Scene.find("car").position.x / self.finish, 1))
  g:translate(g.width / 2, 16)
  g:scale(self.clockScale)
  g:rect(0, 36, 310, 72, { color = "#24497af4", radius = 22 })
  g:text(clock, 0, 27, { size = 28 })
  g:rect(0, 55, 266, 6, { color = "#ffffff30", radius = 3 })
  g:rect(covered / 2 - 130, 55, covered + 6, 6, { color = "#ffb703", radius = 3 })
end

return Race
