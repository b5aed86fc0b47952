-- The looks of the room and of the things in it. Those with a collider take their size from it.
local looks = {}

---Mortar and a few odd bricks. The other bricks are the camera's background, which is cheaper to fill.
---@class VerletWall: Script
looks.Wall = Component {}

---@param g Graphics
function looks.Wall.draw(_, g)
  local mortar = { color = "#2a2b45" }
  for row = 0, 15 do
    local y = 0.3 + row * 0.6
    g:rect(0, y + 0.3, 28, 0.05, mortar)
    for column = -9, 9 do
      local x = (column + row % 2 / 2) * 1.4
      local shade = Noise.perlin(x * 3.1 + y * 17.3)
      g:rect(x + 0.7, y, 0.05, 0.6, mortar)
      if math.abs(shade) > 0.3 then g:rect(x, y, 1.35, 0.55, { color = shade > 0 and "#464970" or "#353855" }) end
    end
  end
end

---@class VerletBeam: Script
looks.Beam = Component {}

---@param g Graphics
function looks.Beam:draw(g)
  local size = self:getComponent(BoxCollider2D).size
  g:rect(vec2(0, 0), size, { color = "#6b4a48", gradient = "#35283a", radius = 0.05, order = 1 })
  g:rect(0, size.y / 2 - 0.03, size.x, 0.06, { color = "#b08268", radius = 0.03, order = 1 })
end

---@class VerletCrate: Script
looks.Crate = Component {}

---@param g Graphics
function looks.Crate:draw(g)
  local size = self:getComponent(BoxCollider2D).size
  g:rect(vec2(0, 0), size, { color = "#f0c584", gradient = "#c98f50", radius = 0.05 })
  for slat = -1, 1 do
    g:rect(0, slat * size.y / 4, size.x - 0.16, size.y / 4 - 0.03, { color = "#a06a3a", gradient = "#b87e46" })
  end
end

---A ball that glows in the colour of its object's light.
---@class VerletLamp: Script
looks.Lamp = Component {}

---@param g Graphics
function looks.Lamp:draw(g)
  local radius, light = self:getComponent(CircleCollider2D).radius, self:getComponent(Light2D).color
  local order = Camera.unlitOrder
  g:circle(
    0,
    0,
    1.5 * radius,
    { color = { light.r, light.g, light.b, 0.6 }, blur = 3 * radius, blend = "add", order = order }
  )
  g:circle(0, 0, radius, { color = light, order = order })
  g:circle(0, 0, 0.65 * radius, { color = "#fffbe8", blur = 0.7 * radius, order = order })
end

---A pair of eyes on a soft body, which watch the mouse.
---@class VerletFace: Script
looks.Face = Component {}

---@param g Graphics
function looks.Face:draw(g)
  local center = self:getComponent(SoftBody2D).center
  if not center then return end
  local gaze = (Input.mouse - center):normalized() * 0.05
  g:translate(self.gameObject:toLocal(center))
  for side = -1, 1, 2 do
    local eye = vec2(side * 0.19, 0.08) + gaze
    g:circle(eye, 0.13, { order = 1 })
    g:circle(eye + gaze, 0.07, { color = "#22203a", order = 1 })
  end
  g:arc(
    gaze - vec2(0, 0.06),
    0.13,
    1.2 * math.pi,
    1.8 * math.pi,
    { color = "#22203a", outline = true, size = 0.035, order = 1 }
  )
end

return looks
