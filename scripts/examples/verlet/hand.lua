local REACH = 0.6 -- metres from the mouse to a particle that it can take
local BLADE_TICKS = 12 -- for which the blade's trail shows

---The mouse: its left button pulls, and its right button cuts.
---@class Hand: Script
---@field body VerletBody2D|false What it holds,
---@field particle integer|false and by which particle.
---@field joint TargetJoint2D|false Or what holds a rigid body.
---@field trail vec2[] Where the blade has been.
local Hand = System { body = false, particle = false, joint = false, trail = {} }

function Hand:grab()
  for _, collider in ipairs(Physics2D.overlapPoint(Input.mouse)) do
    if collider.body then
      local object = collider.body.gameObject
      local joint = TargetJoint2D { anchor = object:toLocal(Input.mouse), maxForce = 60 * collider.body.mass }
      self.joint = object:addComponent(joint)
      return
    end
  end
  ---@type VerletBody2D[], number
  local bodies, reach = Scene.getComponents(VerletBody2D), REACH
  for _, body in ipairs(bodies) do
    local particle, distance = body:nearest(Input.mouse, reach)
    if particle and distance then
      self.body, self.particle, reach = body, particle, distance
    end
  end
end

function Hand:letGo()
  if self.joint then self.joint:destroy() end
  self.body, self.particle, self.joint = false, false, false
end

function Hand:cut()
  for _, body in ipairs(Scene.getComponents(VerletBody2D)) do
    body:cut(self.trail[#self.trail] or Input.mouse, Input.mouse)
  end
  table.insert(self.trail, Input.mouse)
  if #self.trail > BLADE_TICKS then table.remove(self.trail, 1) end
end

function Hand:fixedUpdate()
  if Input.pressed "r" then Scene.restart() end
  if Input.pressed "mouse1" then self:grab() end
  if not Input.held "mouse1" then self:letGo() end
  if self.joint then self.joint.target = Input.mouse end
  if self.body and self.particle then self.body:drag(self.particle, Input.mouse) end
  if Input.held "mouse2" then
    self:cut()
  elseif #self.trail > 0 then
    self.trail = {}
  end
end

---@param g Graphics
function Hand:draw(g)
  for i = 2, #self.trail do
    g:line(self.trail[i - 1], self.trail[i], { color = "#ffffff", size = 0.06 * i / #self.trail })
  end
  if self.body or self.joint then g:circle(Input.mouse, 0.18, { color = "#ffffff", outline = true }) end
end

---@param g Graphics
function Hand:drawUI(g)
  g:text(
    "left button: pull     right button: cut     R: start again",
    g.width / 2,
    696,
    { color = "#aab4d4", size = 22 }
  )
end

return Hand
