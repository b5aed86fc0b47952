local effects = require "effects"
local timber = require "timber"

local SAG = 0.8 -- Metres. A taut bridge would need endless force to hold anything up.
local STRENGTH = 60000 -- Newtons that a hinge can take.

---@class Plank: Script
local Plank = Component {}

---Both planks are told, and the one that has the hinge makes the noise.
---@param joint Joint2D
function Plank:onJointBreak(joint)
  if joint.gameObject ~= self.gameObject then return end
  Audio.play "sounds/snap.wav"
  effects.splinters(self.gameObject.position)
  Camera.shake(0.2, 0.4)
end

---Planks hinged to each other, and to the world at both ends.
---@param from vec2
---@param to vec2
---@param count integer
---@return Description[]
local function bridge(from, to, count)
  ---@param i integer
  local function hingePoint(i) return from:lerp(to, i / count) - vec2(0, SAG * math.sin(math.pi * i / count)) end

  local planks = {}
  for i = 1, count do
    local left, right = hingePoint(i - 1), hingePoint(i)
    local half = left:distance(right) / 2
    planks[i] = GameObject {
      tag = "plank",
      position = left:lerp(right, 0.5),
      rotation = (right - left):angle(),
      Rigidbody2D { angularDamping = 2 },
      BoxCollider2D { size = { 2 * half - 0.06, 0.2 }, density = 60, friction = 1 },
      timber.Board {},
      Plank {},
      HingeJoint2D { connected = planks[i - 1], anchor = { -half, 0 }, breakForce = STRENGTH },
      i == count and HingeJoint2D { anchor = { half, 0 }, breakForce = STRENGTH },
    }
  end
  return planks
end

return bridge
