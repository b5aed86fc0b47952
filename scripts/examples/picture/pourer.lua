local painting = require "painting"

local NOZZLES = 40

-- Where each ball came to rest in the first run. A module outlives `Scene.restart`, and the next run is identical.
---@type vec2[]
local places = {}

---Pours the balls, colours each by where it is going to land, and starts over when they have settled.
---@class Pourer: Script
---@field count integer
---@field width number Of the box, in metres.
---@field height number Of the finished pile.
---@field balls Particles2D
---@field knows boolean Whether an earlier run has shown where they land.
local Pourer = Component { count = 4000, width = 12, height = 7 }

function Pourer:start()
  self.balls = self:getComponent(Particles2D)
  self.knows = #places == self.count
  self:run "pour"
end

---@param ball integer
---@return number[]
function Pourer:colorOf(ball)
  local place = self.knows and places[ball]
  if place then return painting(place.x / self.height, place.y / self.height) end
  local hue = ball / 500
  return { 0.6 + 0.4 * math.sin(hue), 0.6 + 0.4 * math.sin(hue + 2.1), 0.6 + 0.4 * math.sin(hue + 4.2) }
end

function Pourer:pour()
  for ball = 1, self.count do
    local across, row = (ball - 1) % NOZZLES / (NOZZLES - 1) - 0.5, (ball - 1) // NOZZLES
    self.balls:emit {
      position = self.gameObject:toWorld(across * self.width * 0.7, 0),
      velocity = { 2.5 * math.sin(row / 5) + 2 * across, -4 },
      radius = self.balls.radius * (0.8 + 0.4 * (ball * 0.618 % 1)),
      color = self:colorOf(ball),
    }
    if ball % NOZZLES == 0 then wait(0.05) end
  end
  wait(3)
  if not self.knows then self:reveal() end
end

---Notes where the balls lie, shows the picture on them, and pours them again.
function Pourer:reveal()
  self.knows = true
  for ball = 1, self.count do
    places[ball] = vec2(self.balls:getPosition(ball))
    self.balls:setParticle(ball, { color = self:colorOf(ball) })
    if ball % 7 == 0 then self:getComponent(ParticleEmitter2D):emit(1, places[ball]) end
    if ball % 100 == 0 then wait(0.01) end
  end
  wait(1)
  Scene.restart()
end

function Pourer:fixedUpdate()
  if Input.pressed "r" then Scene.restart() end
end

---@param g Graphics
function Pourer:drawUI(g)
  local caption = self.knows and "Each ball has the colour of the place where it will land"
    or "Learning where each ball lands"
  g:text(caption .. "      R  pour again", g.width / 2, 696, { color = "#d4c8e8", size = 20 })
end

return Pourer
