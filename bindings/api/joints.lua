---@meta

---@class Joint2D.Properties: Component.Properties
---The other object. With nil, the joint connects its body to the world. Default: `nil`.
---@field connected? ObjectReference
---The attachment point, in the local space of the joint's own object and at most 1e6 m from its origin.
---Unit: m. Default: `{ 0, 0 }`. Range: -1e6 to 1e6.
---@field anchor vec2
---The attachment point in the other object's space. Set it to nil to measure it again.
---Unit: m. Default: where `anchor` is when the joint first holds, or the other object's origin for a distance or spring
---joint. Range: -1e9 to 1e9.
---@field connectedAnchor? vec2
---Whether the two bodies still collide with each other. Default: `false`.
---@field collideConnected boolean
---The joint breaks when its force exceeds this. With nil, it never breaks. Unit: N. Default: `nil`. Range: 0 to 1e20.
---@field breakForce? number

---A joint connects its object's body to another body or to the world. In `getComponent`, this type matches every kind
---of joint.
---@class Joint2D: Joint2D.Properties, Component
---@field force vec2 Read-only. The force on the joint's own body, averaged over the last step. Unit: N.
---@field torque number Read-only. The torque on the joint's own body, averaged over the last step. Unit: N·m.
Joint2D = {}

---@class HingeJoint2D.Properties: Joint2D.Properties
---The lowest and highest `angle`. With nil, the hinge turns freely. Unit: rad. Default: `nil`. Range: -1e9 to 1e9.
---@field limits? [number, number]
---The angular velocity that the motor tries to reach. Unit: rad/s. Default: `0`. Range: -1e7 to 1e7.
---@field motorSpeed number
---The greatest torque that the motor can apply. At 0, the motor is off. Unit: N·m. Default: `0`. Range: 0 to 1e20.
---@field maxMotorTorque number
---The `angle` that a spring pulls the joint towards. Unit: rad. Default: `0`. Range: -1e9 to 1e9.
---@field target number
---The frequency of that spring. With nil, it is off, and at 0 it is rigid. Unit: Hz. Default: `nil`. Range: 0 to 1e4.
---@field frequency? number
---The damping ratio. At 1, the spring just stops overshooting. Default: `0.7`. Range: 0 to 1e4.
---@field damping number

---@class (partial) HingeJoint2D.Options: HingeJoint2D.Properties

---Pins two bodies together at a point, and lets them rotate around it.
---@class HingeJoint2D: HingeJoint2D.Properties, Joint2D
---@field angle number Read-only. How far the hinge has turned since it was made, counting whole turns. Unit: rad.
---@overload fun(options: HingeJoint2D.Options): Description
HingeJoint2D = {}

---@class FixedJoint2D.Properties: Joint2D.Properties
---The frequency at which the joint flexes. With nil or 0, it is rigid. Unit: Hz. Default: `nil`. Range: 0 to 1e4.
---@field frequency? number
---The damping ratio. At 1, the spring just stops overshooting. Default: `0.7`. Range: 0 to 1e4.
---@field damping number

---@class (partial) FixedJoint2D.Options: FixedJoint2D.Properties

---Welds two bodies together, so that they keep their relative position and angle.
---@class FixedJoint2D: FixedJoint2D.Properties, Joint2D
---@overload fun(options: FixedJoint2D.Options): Description
FixedJoint2D = {}

---@class SliderJoint2D.Properties: Joint2D.Properties
---The direction of sliding, in the other object's space. It cannot be zero. Default: `{ 1, 0 }`. Range: -1e9 to 1e9.
---@field axis vec2
---The lowest and highest position along the axis, measured from `connectedAnchor`.
---Unit: m. Default: `nil`. Range: -1e9 to 1e9.
---@field limits? [number, number]
---The speed that the motor tries to reach. Unit: m/s. Default: `0`. Range: -1e7 to 1e7.
---@field motorSpeed number
---The greatest force that the motor can apply. At 0, the motor is off. Unit: N. Default: `0`. Range: 0 to 1e20.
---@field maxMotorForce number
---The `translation` that a spring pulls the joint towards. Unit: m. Default: `0`. Range: -1e9 to 1e9.
---@field target number
---The frequency of that spring. With nil, it is off, and at 0 it is rigid. Unit: Hz. Default: `nil`. Range: 0 to 1e4.
---@field frequency? number
---The damping ratio. At 1, the spring just stops overshooting. Default: `0.7`. Range: 0 to 1e4.
---@field damping number

---@class (partial) SliderJoint2D.Options: SliderJoint2D.Properties

---Lets its body slide along an axis, without rotating.
---@class SliderJoint2D: SliderJoint2D.Properties, Joint2D
---@field translation number Read-only. The position along the axis, measured from `connectedAnchor`. Unit: m.
---@overload fun(options: SliderJoint2D.Options): Description
SliderJoint2D = {}

---@class WheelJoint2D.Properties: Joint2D.Properties
---The direction of the suspension, in the other object's space. It cannot be zero.
---Default: `{ 0, 1 }`. Range: -1e9 to 1e9.
---@field axis vec2
---The lowest and highest position along the axis, measured from `connectedAnchor`.
---Unit: m. Default: `nil`. Range: -1e9 to 1e9.
---@field limits? [number, number]
---The frequency of the suspension's spring. At 0, it is rigid. Unit: Hz. Default: `4`. Range: 0 to 1e4.
---@field frequency number
---The damping ratio. At 1, the spring just stops overshooting. Default: `0.7`. Range: 0 to 1e4.
---@field damping number
---The angular velocity that the motor tries to reach. Unit: rad/s. Default: `0`. Range: -1e7 to 1e7.
---@field motorSpeed number
---The greatest torque that the motor can apply. At 0, the motor is off. Unit: N·m. Default: `0`. Range: 0 to 1e20.
---@field maxMotorTorque number

---@class (partial) WheelJoint2D.Options: WheelJoint2D.Properties

---A wheel on a suspension. Put the joint on the wheel, and set `connected` to the chassis.
---@class WheelJoint2D: WheelJoint2D.Properties, Joint2D
---@overload fun(options: WheelJoint2D.Options): Description
WheelJoint2D = {}

---@class DistanceJoint2D.Properties: Joint2D.Properties
---The distance between the anchors. Set it to nil to measure it again.
---Unit: m. Default: the distance when the joint first holds. Range: 0 to 1e9.
---@field length? number
---Whether the joint only pulls, like a rope. Default: `false`.
---@field slack boolean

---@class (partial) DistanceJoint2D.Options: DistanceJoint2D.Properties

---Keeps two anchors a fixed distance apart, like a rod.
---@class DistanceJoint2D: DistanceJoint2D.Properties, Joint2D
---@overload fun(options: DistanceJoint2D.Options): Description
DistanceJoint2D = {}

---@class SpringJoint2D.Properties: Joint2D.Properties
---The rest length. Set it to nil to measure it again.
---Unit: m. Default: the distance when the joint first holds. Range: 0 to 1e9.
---@field length? number
---The frequency of the spring. At 0, it is rigid. Unit: Hz. Default: `2`. Range: 0 to 1e4.
---@field frequency number
---The damping ratio. At 1, the spring just stops overshooting. Default: `0.1`. Range: 0 to 1e4.
---@field damping number

---@class (partial) SpringJoint2D.Options: SpringJoint2D.Properties

---A spring between two anchors.
---@class SpringJoint2D: SpringJoint2D.Properties, Joint2D
---@overload fun(options: SpringJoint2D.Options): Description
SpringJoint2D = {}

---@class TargetJoint2D.Properties: Joint2D.Properties
---The point that `anchor` is pulled to, in the other object's space. Set it to nil to hold the body where it is.
---Unit: m. Default: where `anchor` is when the joint first holds. Range: -1e9 to 1e9.
---@field target? vec2
---The greatest force that the joint can apply. With nil, there is no limit. Unit: N. Default: `nil`. Range: 0 to 1e20.
---@field maxForce? number

---@class (partial) TargetJoint2D.Options: TargetJoint2D.Properties

---Pulls a point on its body towards a target, for example to drag the body with the mouse.
---@class TargetJoint2D: TargetJoint2D.Properties, Joint2D
---@overload fun(options: TargetJoint2D.Options): Description
TargetJoint2D = {}

---@class GearJoint2D.Properties: Joint2D.Properties
---How many times as far this object's hinge or slider moves as the other's. Wheels that mesh have a negative ratio.
---Default: `1`. Range: -1e4 to 1e4.
---@field ratio number

---@class (partial) GearJoint2D.Options: GearJoint2D.Properties

---Ties the first hinge, slider or wheel joint of its object to that of `connected`. It is idle until both have one.
---@class GearJoint2D: GearJoint2D.Properties, Joint2D
---@overload fun(options: GearJoint2D.Options): Description
GearJoint2D = {}

---@class PulleyJoint2D.Properties: Joint2D.Properties
---The point in the world over which the rope from `anchor` runs.
---Unit: m. Default: none, so you must give it. Range: -1e9 to 1e9.
---@field pulley vec2
---The same for the rope from `connectedAnchor`.
---Unit: m. Default: none, so you must give it. Range: -1e9 to 1e9.
---@field connectedPulley vec2
---How many metres this end rises for each metre that the other end falls. Default: `1`. Range: 1e-4 to 1e4.
---@field ratio number
---The most that this end's rope plus `ratio` times the other's may come to. Set it to nil to measure it again.
---Unit: m. Default: that sum when the joint first holds. Range: 0 to 1e9.
---@field length? number

---@class (partial) PulleyJoint2D.Options: PulleyJoint2D.Properties

---A rope from one body, over two pulleys, to another. It only pulls, so it can go slack.
---@class PulleyJoint2D: PulleyJoint2D.Properties, Joint2D
---@overload fun(options: PulleyJoint2D.Options): Description
PulleyJoint2D = {}
