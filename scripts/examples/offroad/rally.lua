---The order of the gates, the clock and the text on the screen.
---@class Rally: Script
---@field passed integer How many gates the truck has been through.
---@field time number Seconds so far.
---@field gates GameObject3D[]
local Rally = System { passed = 0, time = 0 }

function Rally:awake() self.gates = Scene.findAll "gate" end

function Rally:isFinished() return self.passed == #self.gates end

---@param number integer A gate counts only in its turn.
function Rally:pass(number)
  if number ~= self.passed + 1 then return end
  self.passed = number
  Audio.play(self:isFinished() and "sounds/finish.wav" or "sounds/gate.wav")
end

---@param dt number
function Rally:fixedUpdate(dt)
  if Input.pressed("r", "pad.start") then Scene.restart() end
  self.time = self.time + (self:isFinished() and 0 or dt)
end

---An arrow that points up when the next gate is straight ahead.
---@param g Graphics
function Rally:drawCompass(g)
  local way = self.gates[self.passed + 1].position - Camera3D.position
  g:rotate(math.atan(-way:dot(Camera3D.right), way:dot(Camera3D.forward)))
  g:polygon({ { 0, -20 }, { 14, 16 }, { 0, 8 }, { -14, 16 } }, { color = "#ffb703" })
end

---@param g Graphics
function Rally:drawUI(g)
  g:rect(g.width / 2, 692, 640, 36, { color = "#1d3557b0", radius = 18 })
  g:text("W S  drive      A D  steer      Space  recover      R  restart", g.width / 2, 692, { size = 20 })

  g:translate(24, 20)
  g:rect(140, 38, 280, 76, { color = "#1d3557d0", radius = 22 })
  for number = 1, #self.gates do
    g:circle(10 + 24 * number, 58, 7, { color = number <= self.passed and "#2ec27e" or "#ffffff40" })
  end
  g:text((self:isFinished() and "Lap in %.1f s" or "%.1f s"):format(self.time), 26, 26, { size = 30, align = "left" })
  g:translate(236, 38)
  if not self:isFinished() then self:drawCompass(g) end
end

return Rally
