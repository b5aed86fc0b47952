local REACH = 0.6 -- metres from the mouse to a particle that it can take

---The mouse's left button, which pulls.
---@class Hand: Script
---@field body VerletBody2D|false What it holds,
---@field particle integer|false and by which particle.
---@field joint TargetJoint2D|false Or what holds a rigid body.
local Hand = System { body = false, particle = false, joint = false }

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

function Hand:fixedUpdate()
  if Input.pressed "r" then Scene.restart() end
  if Input.pressed "mouse1" then self:grab() end
  if not Input.held "mouse1" then self:letGo() end
  if self.joint then self.joint.target = Input.mouse end
  if self.body and self.particle then self.body:drag(self.particle, Input.mouse) end
end

---@param g Graphics
function Hand:draw(g)
  if not (self.body or self.joint) then return end
  g:circle(Input.mouse, 0.18, { outline = true, order = Camera.unlitOrder })
end

---@param g Graphics
function Hand:drawUI(g)
  g:text("Left button  pull      Right button  cut      R  restart", g.width / 2, 696, { color = "#ecdcd4", size = 20 })
end

return Hand
