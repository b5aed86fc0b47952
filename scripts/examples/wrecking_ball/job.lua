---Counts what has fallen, and shows it.
---@class DemolitionJob: Script
---@field share number Of the bricks, which must be moved from their places.
---@field progress number From 0 to 1, as that share is reached.
---@field seated integer How many dummies are still up.
---@field time number Seconds so far.
---@field done boolean
---@field bricks GameObject3D[]
---@field places vec3[] Where each brick was laid.
local Job = System { share = 0.5, progress = 0, seated = 0, time = 0, done = false }

function Job:awake()
  self.bricks, self.places = Scene.findAll "brick", {}
  for i, brick in ipairs(self.bricks) do
    self.places[i] = brick.position
  end
end

function Job:count()
  local moved = 0
  for i, brick in ipairs(self.bricks) do
    if brick.position:distance(self.places[i]) > 0.4 then moved = moved + 1 end
  end
  self.progress, self.seated = math.min(moved / (self.share * #self.bricks), 1), 0
  for _, dummy in ipairs(Scene.findAll "dummy") do
    if dummy.position.y > 3 then self.seated = self.seated + 1 end
  end
end

---@param dt number
function Job:fixedUpdate(dt)
  if Input.pressed("r", "pad.start") then Scene.restart() end
  if self.done then return end
  self:count()
  self.time, self.done = self.time + dt, self.progress == 1 and self.seated == 0
  if self.done then Audio.play "sounds/finish.wav" end
end

---@param g Graphics
function Job:drawUI(g)
  local help = "W S  turn      A D  trolley      Q E  winch      R  restart"
  g:rect(g.width / 2, 692, g:measure(help, { size = 20 }) + 50, 36, { color = "#2d3142c0", radius = 18 })
  g:text(help, g.width / 2, 692, { size = 20 })

  g:translate(g.width - 194, 20)
  g:rect(0, 38, 340, 76, { color = "#2d3142e0", radius = 22 })
  local headline = self.done and ("Flattened in %.1f s"):format(self.time) or ("Dummies left: %d"):format(self.seated)
  g:text(headline, 0, 28, { size = 28 })
  g:rect(0, 58, 288, 8, { color = "#ffffff30", radius = 4 })
  g:rect(140 * (self.progress - 1), 58, 280 * self.progress + 8, 8, { color = "#ffb703", radius = 4 })
end

return Job
