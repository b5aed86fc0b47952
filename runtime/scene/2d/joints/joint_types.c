// The joints' properties.
#include "2d/transform/transform.h"
#include "core/fields.h"
#include "joint_state.h"

#define MAX_RATIO 1e4

static void apply(Scene *scene, void *joint) { joint_sync(scene, joint); }

static void apply_connected(Scene *scene, void *owner) {
  JointComponent *joint = owner;
  if (!id_equal(joint->connected, joint->other->id)) joint_connect(scene, owner);
}

static void apply_anchor(Scene *scene, void *owner) {
  JointComponent *joint = owner;
  joint->rest.connected_anchor = joint_rest_now(scene, joint).connected_anchor;
  joint_sync(scene, owner);
}

static void apply_length(Scene *scene, void *owner) {
  JointComponent *joint = owner;
  joint->rest.length = joint_rest_now(scene, joint).length;
  joint_sync(scene, owner);
}

static Value get_connected_anchor(Scene *scene, void *joint) {
  (void)scene;
  return (Value){.vector = joint_connected_anchor(joint)};
}

static Value get_length(Scene *scene, void *joint) {
  (void)scene;
  return (Value){.number = joint_length(joint)};
}

static Value get_force(Scene *scene, void *owner) {
  const JointComponent *joint = owner;
  return (Value){.vector = joint_in_world(joint) ? physics_joint_force(world_of(scene), joint->handle)
                                                 : joint->breaking_force};
}

static Value get_torque(Scene *scene, void *owner) {
  const JointComponent *joint = owner;
  return (Value){.number = joint_in_world(joint) ? physics_joint_torque(world_of(scene), joint->handle) : 0};
}

static Value get_angle(Scene *scene, void *joint) { return (Value){.number = joint_angle(scene, joint)}; }
static Value get_translation(Scene *scene, void *joint) { return (Value){.number = joint_translation(scene, joint)}; }

static const char *check_axis(Value axis) { return vec2_equal(axis.vector, (Vec2){0, 0}) ? "it is zero" : NULL; }

static const char *check_connected(const Scene *scene, const Component *component) {
  (void)scene;
  bool to_itself = id_equal(((const JointComponent *)component)->connected, component->object->id);
  return to_itself ? "a joint cannot be connected to its own object" : NULL;
}

static const char *check_fit(const Component *component) {
  Vec2 anchor = affine_vector(transform_of(component->object)->relative->scale,
                              ((const JointComponent *)component)->settings->anchor);
  return vec2_length(anchor) > PHYSICS_MAX_SIZE ? "a joint's anchor would be more than 1e+06 m from its object" : NULL;
}

// clang-format off
#define FIELD(name) .field = offsetof(JointComponent, name)
#define SHARED(name) SHARED_FIELD(JointComponent, JointProperties, name)
#define SETTING(name) SHARED(name), .apply = apply
#define WITHIN(limit) .min = -(limit), .max = (limit)
#define LEFT_OUT PROPERTY_OPTIONAL, .initial = {.is_nil = true}

#define FAR_ANCHOR(name, place)                                                                                        \
  {name, PROPERTY_VECTOR, LEFT_OUT, WITHIN(PHYSICS_MAX_POSITION), place, .get = get_connected_anchor,                  \
   .apply = apply_anchor}
#define JOINT_PROPERTIES                                                                                               \
  ENABLED_PROPERTY,                                                                                                    \
  {"connected", PROPERTY_OBJECT, LEFT_OUT, FIELD(connected), .apply = apply_connected},                                \
  {"anchor", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, WITHIN(PHYSICS_MAX_SIZE), SHARED(anchor),                 \
   .apply = apply_anchor},                                                                                             \
  FAR_ANCHOR("connectedAnchor", SHARED(connected_anchor)),                                                             \
  {"collideConnected", PROPERTY_BOOLEAN, .initial = {.boolean = false}, SETTING(collide_connected)},                   \
  {"breakForce", PROPERTY_NUMBER, LEFT_OUT, .min = 0, .max = PHYSICS_MAX_FORCE, SETTING(break_force)},                 \
  {"force", PROPERTY_VECTOR, PROPERTY_READ_ONLY, .get = get_force},                                                    \
  {"torque", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_torque}
#define AXIS(x, y)                                                                                                     \
  {"axis", PROPERTY_VECTOR, .initial = {.vector = {x, y}}, WITHIN(PHYSICS_MAX_POSITION), .check = check_axis,          \
   SETTING(axis)}
// The argument is PROPERTY_HANDED for an angle, and 0 for travel along an axis.
#define LIMITS(handed)                                                                                                 \
  {"limits", PROPERTY_RANGE, (handed) | LEFT_OUT, WITHIN(PHYSICS_MAX_POSITION), SETTING(limits)}
#define MOTOR(handed, maximum)                                                                                         \
  {"motorSpeed", PROPERTY_NUMBER, handed, .initial = {.number = 0}, WITHIN(PHYSICS_MAX_SPEED), SETTING(motor_speed)},  \
  {maximum, PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = PHYSICS_MAX_FORCE, SETTING(max_motor)}
#define FREQUENCY(...)                                                                                                 \
  {"frequency", PROPERTY_NUMBER, __VA_ARGS__, .min = 0, .max = PHYSICS_MAX_FREQUENCY, SETTING(frequency)}
#define DAMPING(ratio)                                                                                                 \
  {"damping", PROPERTY_NUMBER, .initial = {.number = (ratio)}, .min = 0, .max = PHYSICS_MAX_FREQUENCY, SETTING(damping)}
#define LENGTH                                                                                                         \
  {"length", PROPERTY_NUMBER, LEFT_OUT, .min = 0, .max = PHYSICS_MAX_POSITION, SHARED(length), .get = get_length,      \
   .apply = apply_length}

#define SERVO(handed)                                                                                                  \
  {"target", PROPERTY_NUMBER, handed, .initial = {.number = 0}, WITHIN(PHYSICS_MAX_POSITION), FIELD(servo_target),     \
   .apply = apply},                                                                                                    \
  FREQUENCY(LEFT_OUT), DAMPING(0.7)
#define PULLEY(name, member)                                                                                           \
  {name, PROPERTY_VECTOR, PROPERTY_REQUIRED, WITHIN(PHYSICS_MAX_POSITION), SETTING(member)}
#define JOINT_TYPE(type_name, kind, table)                                                                             \
  {.name = (type_name), .base_type = &joint_base_type, .properties = TABLE_OF(table), .hooks = &hooks[kind].base}
#define HOOKS(kind)                                                                                                    \
  [kind] = {{sizeof(JointComponent), .check = check_connected, .check_fit = check_fit, .sync = joint_sync,             \
             .finish = joint_connect, .mirror = joint_mirror}, kind}
// clang-format on

static const JointHooks hooks[] = {
    HOOKS(JOINT_HINGE),  HOOKS(JOINT_FIXED),  HOOKS(JOINT_SLIDER), HOOKS(JOINT_WHEEL),  HOOKS(JOINT_DISTANCE),
    HOOKS(JOINT_SPRING), HOOKS(JOINT_TARGET), HOOKS(JOINT_GEAR),   HOOKS(JOINT_PULLEY),
};

static const Property hinge[] = {
    JOINT_PROPERTIES,
    LIMITS(PROPERTY_HANDED),
    MOTOR(PROPERTY_HANDED, "maxMotorTorque"),
    SERVO(PROPERTY_HANDED),
    {"angle", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_angle},
};
static const Property fixed[] = {JOINT_PROPERTIES, FREQUENCY(LEFT_OUT), DAMPING(0.7)};
static const Property slider[] = {
    JOINT_PROPERTIES,          AXIS(1, 0), LIMITS(0),
    MOTOR(0, "maxMotorForce"), SERVO(0),   {"translation", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_translation},
};
static const Property wheel[] = {
    JOINT_PROPERTIES, AXIS(0, 1),
    LIMITS(0),        FREQUENCY(.initial = {.number = 4}),
    DAMPING(0.7),     MOTOR(PROPERTY_HANDED, "maxMotorTorque"),
};
static const Property distance[] = {
    JOINT_PROPERTIES,
    LENGTH,
    {"slack", PROPERTY_BOOLEAN, .initial = {.boolean = false}, SETTING(slack)},
};
static const Property spring[] = {JOINT_PROPERTIES, LENGTH, FREQUENCY(.initial = {.number = 2}), DAMPING(0.1)};
static const Property target[] = {
    JOINT_PROPERTIES,
    FAR_ANCHOR("target", FIELD(target)),
    {"maxForce", PROPERTY_NUMBER, LEFT_OUT, .min = 0, .max = PHYSICS_MAX_FORCE, SETTING(max_motor)},
};

static const Property gear[] = {
    JOINT_PROPERTIES,
    {"ratio", PROPERTY_NUMBER, .initial = {.number = 1}, WITHIN(MAX_RATIO), SETTING(ratio)},
};
static const Property pulley[] = {
    JOINT_PROPERTIES,
    PULLEY("pulley", pulley),
    PULLEY("connectedPulley", connected_pulley),
    {"ratio", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 1 / MAX_RATIO, .max = MAX_RATIO, SHARED(ratio),
     .apply = apply_length},
    LENGTH,
};

const ComponentType joint_base_type = {.name = "Joint2D"};
const ComponentType hinge_joint_type = JOINT_TYPE("HingeJoint2D", JOINT_HINGE, hinge);
const ComponentType fixed_joint_type = JOINT_TYPE("FixedJoint2D", JOINT_FIXED, fixed);
const ComponentType slider_joint_type = JOINT_TYPE("SliderJoint2D", JOINT_SLIDER, slider);
const ComponentType wheel_joint_type = JOINT_TYPE("WheelJoint2D", JOINT_WHEEL, wheel);
const ComponentType distance_joint_type = JOINT_TYPE("DistanceJoint2D", JOINT_DISTANCE, distance);
const ComponentType spring_joint_type = JOINT_TYPE("SpringJoint2D", JOINT_SPRING, spring);
const ComponentType target_joint_type = JOINT_TYPE("TargetJoint2D", JOINT_TARGET, target);
const ComponentType gear_joint_type = JOINT_TYPE("GearJoint2D", JOINT_GEAR, gear);
const ComponentType pulley_joint_type = JOINT_TYPE("PulleyJoint2D", JOINT_PULLEY, pulley);

static void destroy_family(Scene *scene) { array_free(scene->arena, joint_family_state(scene)->broken); }

const ComponentFamily family_joints = {
    .types = FAMILY_TYPES(&joint_base_type, &hinge_joint_type, &fixed_joint_type, &slider_joint_type, &wheel_joint_type,
                          &distance_joint_type, &spring_joint_type, &target_joint_type, &gear_joint_type,
                          &pulley_joint_type),
    .state_size = sizeof(JointFamilyState),
    .destroy = destroy_family,
    .after_step = joints_take_breaks,
    .report_step = joints_deliver_breaks,
    .draw_default = joints_draw_default,
    .hash = joints_hash,
};
