---The clock, the flag and the help line.
---@class Race: Script
---@field finish number The flag's x.
---@field time number Seconds so far.
---@field won boolean
local Race = System { finish = 0, time = 0, won = false }

---@param dt number
function Race:fixedUpdate(dt)
  if Input.pressed("r", "pad.start") then Scene.restart() end
  if self.won then return end
  self.time = self.time + dt
  self.won = Scene.find("car").position.x > self.finish
  if self.won then Audio.play "sounds/finish.wav" end
end

---@param g Graphics
function Race:draw(g)
  g:rect(self.finish, 1.5, 0.08, 3, { color = "#f1faee" })
  g:polygon({ { self.finish, 3 }, { self.finish, 2.2 }, { self.finish + 1.3, 2.6 } }, { color = "#ffb703" })
end

---@param g Graphics
function Race:drawUI(g)
  local clock = (self.won and "Finished in %.1f s" or "%.1f s"):format(self.time)
  g:text(clock, g.width / 2, 44, { color = "#1d3557", size = 36 })
  g:text("A D  drive      Space  jump      R  restart", g.width / 2, 690, { color = "#f1faee", size = 22 })
end

return Race
