-- What scripts draw. Nothing here touches the physics.
local looks = { WOOD = "#c98a52", DARK_WOOD = "#7d4e32", STONE = "#8d93a3" }

local IRON = "#3f4658"

---@class WaterworksBackdrop: Script
local Backdrop = Component {}

---@param height number
---@param seed number
---@return vec2[]
local function hills(height, seed)
  local points = { vec2(20, -1), vec2(-20, -1) }
  for x = -20, 20, 0.5 do
    points[#points + 1] = vec2(x, height + 1.3 * Noise.perlin(x * 0.17 + seed))
  end
  return points
end

local farHills, nearHills = hills(5.6, 9.3), hills(4.1, 40.6)

---@param g Graphics
function Backdrop:draw(g)
  g:rect(0, 7, 40, 6.4, { color = "#6fc0f0", gradient = "#e6f6ee" })
  g:polygon(farHills, { color = "#a5d6b4", gradient = "#c9e8cf" })
  g:polygon(nearHills, { color = "#7cbf7a", gradient = "#5fa56e" })
  g:rect(0, 1.2, 40, 4.2, { color = "#5a6a55", gradient = "#38403f" })
  -- The posts that carry the machines, each from the bottom of the pond to its top.
  for _, top in ipairs { { -4.2, 5.1 }, { -0.35, 5.1 }, { 2.2, 4.9 }, { 2.9, 3.8 }, { 6.4, 8.6 } } do
    g:line(top[1], 0, top[1], top[2], { color = looks.DARK_WOOD, size = 0.2 })
  end
end

---@class WaterworksSpokes: Script
---@field radius number Of the drum.
---@field rim number The radius of the hoop that braces the paddles.
local Spokes = Component { radius = 1, rim = 2 }

---@param g Graphics
function Spokes:draw(g)
  g:circle(0, 0, self.rim, { color = looks.DARK_WOOD, outline = true, size = 0.09, order = -1 })
  g:circle(0, 0, self.radius - 0.2, { color = "#a86c40", order = 1 })
  for i = 1, 5 do
    local spoke = vec2(self.radius - 0.18, 0):rotated(i * math.pi / 5)
    g:line(-spoke, spoke, { color = looks.WOOD, size = 0.18, order = 1 })
  end
end

---@class WaterworksGear: Script
---@field radius number
local Gear = Component { radius = 1 }

---@param g Graphics
function Gear:draw(g)
  local teeth, style = math.floor(self.radius * 20 + 0.5), { color = IRON, order = 4 }
  local root, tip = self.radius - 0.1, self.radius + 0.08
  for _ = 1, teeth do
    g:rotate(2 * math.pi / teeth)
    g:polygon({ { root, -0.09 }, { tip, -0.04 }, { tip, 0.04 }, { root, 0.09 } }, style)
  end
  g:circle(0, 0, self.radius - 0.16, { color = IRON, outline = true, size = 0.17, order = 4 })
  g:rect(0, 0, 2 * self.radius - 0.3, 0.14, style)
  g:rect(0, 0, 0.14, 2 * self.radius - 0.3, style)
  g:circle(0, 0, 0.16, { color = "#f0b64a", order = 4 })
end

---@class WaterworksHoist: Script
---@field pulleys vec2[]
local Hoist = Component { pulleys = {} }

---@param g Graphics
function Hoist:draw(g)
  for _, pulley in ipairs(self.pulleys) do
    g:circle(pulley, 0.2, { color = IRON, order = 1 })
  end
  -- A cut hands the joint on to a piece, so it is looked for each time.
  for _, rope in ipairs(Scene.getComponents(PulleyJoint2D)) do
    local other = rope.connected --[[@as GameObject]]
    local from, to = rope.gameObject:toWorld(rope.anchor), other:toWorld(rope.connectedAnchor)
    g:polyline({ from, rope.pulley, rope.connectedPulley, to }, { color = IRON, size = 0.04, order = -1 })
  end
end

looks.Backdrop, looks.Spokes, looks.Gear, looks.Hoist = Backdrop, Spokes, Gear, Hoist

return looks
