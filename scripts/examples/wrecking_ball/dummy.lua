-- A ragdoll that sits facing +z. Springs in its joints hold the pose until it is thrown.
local STIFFNESS = 12 -- Hz
local DARK = "#2d3142"

---@class Dummy: Script
---@field gameObject GameObject3D
local Dummy = Component {}

function Dummy:fixedUpdate()
  if self:getComponent(Rigidbody3D).velocity:length() < 2 then return end
  for _, kind in ipairs { BallJoint3D, HingeJoint3D } do
    for _, joint in ipairs(self.gameObject:getComponentsInChildren(kind)) do
      joint.frequency = nil
    end
  end
  self.enabled = false
end

---A capsule that hangs from its parent by a joint at its own origin.
---@param pivot vec3 In the parent's space.
---@param reach vec3 From the pivot to the far end.
---@param radius number
---@param color string
---@param parts Parts Its joint, and what hangs from it in turn.
local function limb(pivot, reach, radius, color, parts)
  return GameObject3D {
    position = pivot,
    Rigidbody3D { angularDamping = 1 },
    GameObject3D {
      position = reach / 2,
      rotation = quat.lookAt(reach, vec3(1, 0, 0)) * quat.euler(math.pi / 2, 0, 0),
      CapsuleCollider3D { radius = radius, height = reach:length() + radius, density = 100 },
      ShapeRenderer { color = color },
    },
    parts,
  }
end

---@param axis vec3 The middle of the cone.
---@param cone number Radians.
local function socket(axis, cone)
  return BallJoint3D {
    connected = Ref "..",
    axis = axis,
    coneLimit = cone,
    twistLimits = { -0.5, 0.5 },
    frequency = STIFFNESS,
  }
end

---@param limits [number, number] Radians about x, from the sitting pose.
local function hinge(limits)
  return HingeJoint3D { connected = Ref "..", axis = { 1, 0, 0 }, limits = limits, frequency = STIFFNESS }
end

---@param seat vec3 The point that it sits on.
---@param color string
local function dummy(seat, color)
  local up, down, ahead = vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1)
  local limbs = { limb(up * 0.72, up * 0.24, 0.2, color, socket(up, 0.6)) }
  for side = -1, 1, 2 do
    local shin = limb(ahead * 0.55, down * 0.55, 0.09, color, hinge { -1.5, 0.8 })
    local forearm = limb(down * 0.36, ahead * 0.36, 0.07, color, hinge { -0.9, 1.5 })
    limbs[#limbs + 1] = {
      limb(vec3(side * 0.14, 0, 0), ahead * 0.55, 0.11, DARK, { socket(ahead, 1.5), shin }),
      limb(vec3(side * 0.33, 0.55, 0), down * 0.36, 0.08, color, { socket(down, 2.2), forearm }),
    }
  end
  return GameObject3D {
    tag = "dummy",
    position = seat + vec3(0, 0.11, -0.1),
    Rigidbody3D {},
    BoxCollider3D { size = { 0.48, 0.76, 0.3 }, offset = { 0, 0.27, 0 }, density = 100 },
    ShapeRenderer { color = color },
    Dummy {},
    limbs,
  }
end

return dummy
