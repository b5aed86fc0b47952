// The 3D joints' properties.
#include "joint_state.h"

static void apply(Scene *scene, void *joint) { joint3_sync_component(scene, joint); }

static void apply_connected(Scene *scene, void *owner) {
  Joint3Component *joint = owner;
  if (!id_equal(joint->connected, joint->other->id)) joint3_connect(scene, owner);
}

static void apply_anchor(Scene *scene, void *owner) {
  ((Joint3Component *)owner)->rest.connected_anchor = joint3_rest_now(scene, owner).connected_anchor;
  apply(scene, owner);
}

static void apply_length(Scene *scene, void *owner) {
  ((Joint3Component *)owner)->rest.length = joint3_rest_now(scene, owner).length;
  apply(scene, owner);
}

static Value get_connected_anchor(Scene *scene, void *joint) {
  (void)scene;
  return (Value){.vector3 = joint3_connected_anchor(joint)};
}

static Value get_length(Scene *scene, void *joint) {
  (void)scene;
  return (Value){.number = joint3_length(joint)};
}

static Value get_force(Scene *scene, void *owner) {
  const Joint3Component *joint = owner;
  return (Value){.vector3 = joint3_in_world(joint) ? physics3_joint_force(world3_of(scene), joint->handle)
                                                   : joint->breaking_force};
}

static Value get_torque(Scene *scene, void *owner) {
  const Joint3Component *joint = owner;
  return (Value){.vector3 =
                     joint3_in_world(joint) ? physics3_joint_torque(world3_of(scene), joint->handle) : (Vec3){0}};
}

static Value get_angle(Scene *scene, void *owner) {
  const Joint3Component *joint = owner;
  return (Value){.number = joint3_in_world(joint) ? physics3_joint_angle(world3_of(scene), joint->handle) : 0};
}

static Value get_translation(Scene *scene, void *owner) {
  const Joint3Component *joint = owner;
  return (Value){.number = joint3_in_world(joint) ? physics3_joint_translation(world3_of(scene), joint->handle) : 0};
}

static const char *check_axis(Value value) { return vec3_is_zero(value.vector3) ? "it has no direction" : NULL; }

static const char *check(const Scene *scene, const Component *component) {
  (void)scene;
  const Joint3Component *joint = (const Joint3Component *)component;
  return id_equal(joint->connected, component->object->id) ? "a joint cannot connect an object to itself" : NULL;
}

static const char *check_fit(const Component *component) {
  Vec3 anchor = mat3_vector(transform3_of(component->object)->relative.stretch,
                            ((const Joint3Component *)component)->settings->anchor);
  return vec3_largest(anchor) > PHYSICS_MAX_SIZE
             ? "with its scale, a joint's anchor would be more than 1e+06 m from its object"
             : NULL;
}

#define FIELD(name) .field = offsetof(Joint3Component, name)
#define SHARED(name) SHARED_FIELD(Joint3Component, Joint3Properties, name)
#define SETTING(name) SHARED(name), .apply = apply
#define WITHIN(limit) .min = -(limit), .max = (limit)
#define LEFT_OUT PROPERTY_OPTIONAL, .initial = {.is_nil = true}

// clang-format off
#define FAR_ANCHOR(name, field)                                                                                        \
  {name, PROPERTY_VECTOR3, LEFT_OUT, WORLD_RANGE, field, .get = get_connected_anchor, .apply = apply_anchor}
#define JOINT_PROPERTIES                                                                                               \
  ENABLED_PROPERTY,                                                                                                    \
  {"connected", PROPERTY_OBJECT, PROPERTY_OF_3D | LEFT_OUT, FIELD(connected), .apply = apply_connected},               \
  {"anchor", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 0, 0}}, SIZE_RANGE, SHARED(anchor), .apply = apply_anchor},  \
  FAR_ANCHOR("connectedAnchor", SHARED(connected_anchor)),                                                             \
  {"collideConnected", PROPERTY_BOOLEAN, .initial = {.boolean = false}, SETTING(collide_connected)},                   \
  {"breakForce", PROPERTY_NUMBER, LEFT_OUT, .min = 0, .max = PHYSICS_MAX_FORCE, SETTING(break_force)},                 \
  {"force", PROPERTY_VECTOR3, PROPERTY_READ_ONLY, .get = get_force},                                                   \
  {"torque", PROPERTY_VECTOR3, PROPERTY_READ_ONLY, .get = get_torque}
#define DIRECTION(name, x, y, z)                                                                                       \
  {#name, PROPERTY_VECTOR3, .initial = {.vector3 = {x, y, z}}, WORLD_RANGE, .check = check_axis, SETTING(name)}
#define LIMITS {"limits", PROPERTY_RANGE, LEFT_OUT, WORLD_RANGE, SETTING(limits)}
#define MOTOR(maximum)                                                                                                 \
  {"motorSpeed", PROPERTY_NUMBER, .initial = {.number = 0}, WITHIN(PHYSICS_MAX_SPEED), FIELD(motor_speed),             \
   .apply = apply},                                                                                                    \
  {maximum, PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = PHYSICS_MAX_FORCE, SETTING(max_motor)}
#define SPRING(ratio, ...)                                                                                             \
  {"frequency", PROPERTY_NUMBER, __VA_ARGS__, .min = 0, .max = PHYSICS_MAX_FREQUENCY, SETTING(frequency)},             \
  {"damping", PROPERTY_NUMBER, .initial = {.number = (ratio)}, .min = 0, .max = PHYSICS_MAX_FREQUENCY, SETTING(damping)}
#define LENGTH                                                                                                         \
  {"length", PROPERTY_NUMBER, LEFT_OUT, .min = 0, .max = PHYSICS_MAX_POSITION, SHARED(length), .get = get_length,      \
   .apply = apply_length}
#define SERVO                                                                                                          \
  {"target", PROPERTY_NUMBER, .initial = {.number = 0}, WORLD_RANGE, FIELD(servo_target), .apply = apply},             \
  SPRING(0.7, LEFT_OUT)
#define TRANSLATION {"translation", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_translation}
#define JOINT_TYPE(type_name, kind, table)                                                                             \
  {.name = (type_name), .base_type = &joint3_base_type, .properties = TABLE_OF(table), .space = SPACE_3D,              \
   .hooks = &(const Joint3Hooks){{sizeof(Joint3Component), .check = check, .check_fit = check_fit,                     \
                                  .sync = joint3_sync_component, .finish = joint3_connect}, kind}.base}
// clang-format on

static const Property ball[] = {
    JOINT_PROPERTIES,
    DIRECTION(axis, 0, 1, 0),
    {"coneLimit", PROPERTY_NUMBER, LEFT_OUT, .min = 0, .max = PI, SETTING(cone)},
    {"twistLimits", PROPERTY_RANGE, LEFT_OUT, WITHIN(PI), SETTING(limits)},
    {"target", PROPERTY_ROTATION, .initial = {.rotation = {0, 0, 0, 1}}, FIELD(servo_rotation), .apply = apply},
    SPRING(0.7, LEFT_OUT),
};
static const Property hinge[] = {
    JOINT_PROPERTIES,
    DIRECTION(axis, 0, 0, 1),
    LIMITS,
    MOTOR("maxMotorTorque"),
    SERVO,
    {"angle", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_angle},
};
static const Property slider[] = {JOINT_PROPERTIES, DIRECTION(axis, 1, 0, 0), LIMITS, MOTOR("maxMotorForce"), SERVO,
                                  TRANSLATION};
static const Property fixed[] = {JOINT_PROPERTIES, SPRING(0.7, LEFT_OUT)};
static const Property distance[] = {
    JOINT_PROPERTIES, LENGTH, {"slack", PROPERTY_BOOLEAN, .initial = {.boolean = false}, SETTING(slack)}};
static const Property spring[] = {JOINT_PROPERTIES, LENGTH, SPRING(0.1, .initial = {.number = 2})};
static const Property wheel[] = {
    JOINT_PROPERTIES,
    DIRECTION(axis, 0, 1, 0),
    DIRECTION(axle, 1, 0, 0),
    {"steering", PROPERTY_NUMBER, .initial = {.number = 0}, WITHIN(PI), FIELD(steering), .apply = apply},
    LIMITS,
    SPRING(0.7, .initial = {.number = 4}),
    MOTOR("maxMotorTorque"),
    TRANSLATION,
};
static const Property target[] = {
    JOINT_PROPERTIES,
    FAR_ANCHOR("target", FIELD(target)),
    {"maxForce", PROPERTY_NUMBER, LEFT_OUT, .min = 0, .max = PHYSICS_MAX_FORCE, SETTING(max_motor)},
};

const ComponentType joint3_base_type = {.name = "Joint3D", .space = SPACE_3D};

static const ComponentType types[] = {
    JOINT_TYPE("BallJoint3D", JOINT3_BALL, ball),
    JOINT_TYPE("HingeJoint3D", JOINT3_HINGE, hinge),
    JOINT_TYPE("SliderJoint3D", JOINT3_SLIDER, slider),
    JOINT_TYPE("FixedJoint3D", JOINT3_FIXED, fixed),
    JOINT_TYPE("DistanceJoint3D", JOINT3_DISTANCE, distance),
    JOINT_TYPE("SpringJoint3D", JOINT3_SPRING, spring),
    JOINT_TYPE("WheelJoint3D", JOINT3_WHEEL, wheel),
    JOINT_TYPE("TargetJoint3D", JOINT3_TARGET, target),
};

static void destroy_family(Scene *scene) { array_free(scene->arena, joint3_family_state(scene)->broken); }

const ComponentFamily family_joints3 = {
    .types = FAMILY_TYPES(&joint3_base_type, &types[0], &types[1], &types[2], &types[3], &types[4], &types[5],
                          &types[6], &types[7]),
    .state_size = sizeof(Joint3FamilyState),
    .destroy = destroy_family,
    .steps_in_3d = true,
    .after_step = joints3_take_breaks,
    .report_step = joints3_deliver_breaks,
};
