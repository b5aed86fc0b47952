-- Release 0.1.0 had no tween method, so a script could keep its own data under that name.
local Door = Component { opened = 0 }

function Door:open() self.tween = self.tween or { left = 2 } end

function Door:fixedUpdate()
  if not self.tween then return end
  self.tween.left, self.opened = self.tween.left - 1, self.opened + 1
  if self.tween.left == 0 then self.tween = nil end
end

test("a field called tween is nil until it is set, and after it is cleared", function(t)
  local door = Scene.spawn(GameObject { Door {} }):getComponent(Door)
  t:step(3)
  door:open()
  t:step(5)
  t:equal({ door.opened, door.tween == nil, t:warnings() }, { 2, true, "" })
end)
