---@meta

---@class Joint3D.Properties: Component.Properties
---The other object. With nil, the joint connects its body to the world. Default: `nil`.
---@field connected? ObjectReference
---The attachment point, in the local space of the joint's own object and at most 1e6 m from its origin.
---Unit: m. Default: `{ 0, 0, 0 }`. Range: -1e6 to 1e6.
---@field anchor vec3
---The attachment point in the other object's space. Set it to nil to measure it again.
---Unit: m. Default: where `anchor` is when the joint first holds, or the other object's origin for a distance or spring
---joint. Range: -1e9 to 1e9.
---@field connectedAnchor? vec3
---Whether the two bodies still collide with each other. Default: `false`.
---@field collideConnected boolean
---The joint breaks when its force exceeds this. With nil, it never breaks. Unit: N. Default: `nil`. Range: 0 to 1e20.
---@field breakForce? number

---A joint connects its object's body to another body or to the world. In `getComponent`, this type matches every kind
---of joint.
---@class Joint3D: Joint3D.Properties, Component
---@field gameObject GameObject3D Read-only. The object that the component is on.
---@field force vec3 Read-only. The force on the joint's own body, averaged over the last step. Unit: N.
---@field torque vec3 Read-only. The torque on the joint's own body, averaged over the last step. Unit: N·m.
Joint3D = {}

---@class BallJoint3D.Properties: Joint3D.Properties
---The axis of the cone and of the twist, in the other object's space. It cannot be zero.
---Default: `{ 0, 1, 0 }`. Range: -1e9 to 1e9.
---@field axis vec3
---How far the body may swing away from the axis. With nil, it swings freely.
---Unit: rad. Default: `nil`. Range: 0 to `math.pi`.
---@field coneLimit? number
---The lowest and highest angle by which it may turn about the axis. With nil, it twists freely.
---Unit: rad. Default: `nil`. Range: `-math.pi` to `math.pi`.
---@field twistLimits? [number, number]
---The rotation that a spring pulls the body towards, from where it began and in the other object's space.
---Default: `quat.identity`.
---@field target quat
---The frequency of that spring. With nil, it is off, and at 0 it is rigid. Unit: Hz. Default: `nil`. Range: 0 to 1e4.
---@field frequency? number
---The damping ratio. At 1, the spring just stops overshooting. Default: `0.7`. Range: 0 to 1e4.
---@field damping number

---@class (partial) BallJoint3D.Options: BallJoint3D.Properties

---Pins two bodies together at a point, and lets them turn about it in every direction, like a shoulder.
---@class BallJoint3D: BallJoint3D.Properties, Joint3D
---@overload fun(options: BallJoint3D.Options): Description
BallJoint3D = {}

---@class HingeJoint3D.Properties: Joint3D.Properties
---The axis that it turns about, in the other object's space. It cannot be zero.
---Default: `{ 0, 0, 1 }`. Range: -1e9 to 1e9.
---@field axis vec3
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

---@class (partial) HingeJoint3D.Options: HingeJoint3D.Properties

---Pins two bodies together at a point, and lets them turn about one axis, like a door.
---@class HingeJoint3D: HingeJoint3D.Properties, Joint3D
---@field angle number Read-only. How far the hinge has turned since it was made, counting whole turns. Unit: rad.
---@overload fun(options: HingeJoint3D.Options): Description
HingeJoint3D = {}

---@class FixedJoint3D.Properties: Joint3D.Properties
---The frequency at which the joint flexes. With nil or 0, it is rigid. Unit: Hz. Default: `nil`. Range: 0 to 1e4.
---@field frequency? number
---The damping ratio. At 1, the spring just stops overshooting. Default: `0.7`. Range: 0 to 1e4.
---@field damping number

---@class (partial) FixedJoint3D.Options: FixedJoint3D.Properties

---Welds two bodies together, so that they keep their relative position and rotation.
---@class FixedJoint3D: FixedJoint3D.Properties, Joint3D
---@overload fun(options: FixedJoint3D.Options): Description
FixedJoint3D = {}

---@class SliderJoint3D.Properties: Joint3D.Properties
---The direction of sliding, in the other object's space. It cannot be zero.
---Default: `{ 1, 0, 0 }`. Range: -1e9 to 1e9.
---@field axis vec3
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

---@class (partial) SliderJoint3D.Options: SliderJoint3D.Properties

---Lets its body slide along an axis, without rotating.
---@class SliderJoint3D: SliderJoint3D.Properties, Joint3D
---@field translation number Read-only. The position along the axis, measured from `connectedAnchor`. Unit: m.
---@overload fun(options: SliderJoint3D.Options): Description
SliderJoint3D = {}

---@class WheelJoint3D.Properties: Joint3D.Properties
---The direction of the suspension, in the other object's space. It cannot be zero.
---Default: `{ 0, 1, 0 }`. Range: -1e9 to 1e9.
---@field axis vec3
---The axis that the wheel spins about, in the other object's space. It cannot be zero.
---Default: `{ 1, 0, 0 }`. Range: -1e9 to 1e9.
---@field axle vec3
---The angle by which the axle is turned about `axis`. The wheel follows it at 6 rad/s.
---Unit: rad. Default: `0`. Range: `-math.pi` to `math.pi`.
---@field steering number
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

---@class (partial) WheelJoint3D.Options: WheelJoint3D.Properties

---A wheel on a suspension. Put the joint on the wheel, and set `connected` to the chassis.
---@class WheelJoint3D: WheelJoint3D.Properties, Joint3D
---@field translation number Read-only. The position along the axis, measured from `connectedAnchor`. Unit: m.
---@overload fun(options: WheelJoint3D.Options): Description
WheelJoint3D = {}

---@class DistanceJoint3D.Properties: Joint3D.Properties
---The distance between the anchors. Set it to nil to measure it again.
---Unit: m. Default: the distance when the joint first holds. Range: 0 to 1e9.
---@field length? number
---Whether the joint only pulls, like a rope. Default: `false`.
---@field slack boolean

---@class (partial) DistanceJoint3D.Options: DistanceJoint3D.Properties

---Keeps two anchors a fixed distance apart, like a rod.
---@class DistanceJoint3D: DistanceJoint3D.Properties, Joint3D
---@overload fun(options: DistanceJoint3D.Options): Description
DistanceJoint3D = {}

---@class SpringJoint3D.Properties: Joint3D.Properties
---The rest length. Set it to nil to measure it again.
---Unit: m. Default: the distance when the joint first holds. Range: 0 to 1e9.
---@field length? number
---The frequency of the spring. At 0, it is rigid. Unit: Hz. Default: `2`. Range: 0 to 1e4.
---@field frequency number
---The damping ratio. At 1, the spring just stops overshooting. Default: `0.1`. Range: 0 to 1e4.
---@field damping number

---@class (partial) SpringJoint3D.Options: SpringJoint3D.Properties

---A spring between two anchors.
---@class SpringJoint3D: SpringJoint3D.Properties, Joint3D
---@overload fun(options: SpringJoint3D.Options): Description
SpringJoint3D = {}

---@class TargetJoint3D.Properties: Joint3D.Properties
---The point that `anchor` is pulled to, in the other object's space. Set it to nil to hold the body where it is.
---Unit: m. Default: where `anchor` is when the joint first holds. Range: -1e9 to 1e9.
---@field target? vec3
---The greatest force that the joint can apply. With nil, there is no limit. Unit: N. Default: `nil`. Range: 0 to 1e20.
---@field maxForce? number

---@class (partial) TargetJoint3D.Options: TargetJoint3D.Properties

---Pulls a point on its body towards a target, for example to drag the body with the mouse.
---@class TargetJoint3D: TargetJoint3D.Properties, Joint3D
---@overload fun(options: TargetJoint3D.Options): Description
TargetJoint3D = {}
