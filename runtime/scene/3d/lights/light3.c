// Light3D. A light does nothing in a tick; it is only drawn.
#include "3d/presenter/presenter3.h"
#include "core/fields.h"

typedef struct Light3 {
  Component base;
  int kind; // a LightKind
  Color color;
  double intensity, radius, cone;
  Vec3 offset, direction; // the direction may be NaN
  bool shadows;
} Light3;

static Pose3 shining_pose(const Light3 *light, Pose3 object_pose) {
  Vec3 usual = light->kind == LIGHT_SUN ? USUAL_SUN_DIRECTION : (Vec3){0, 0, -1};
  Quat aim = quat_look_along(vec3_direction(isnan(light->direction.x) ? usual : light->direction), (Vec3){0, 1, 0});
  return (Pose3){transform3_point_out(light->base.object, object_pose, light->offset),
                 quat_compose(object_pose.rotation, aim)};
}

static void draw(const Scene *scene, Presenter3 *presenter, DrawList *list, const Component *component) {
  const Light3 *light = (const Light3 *)component;
  const PoseHistory3 *poses = presenter3_poses(scene, presenter, component->object);
  array_push(HEAP, list->world3.lights,
             {(LightKind)light->kind, shining_pose(light, poses->previous), shining_pose(light, poses->current),
              light->color, light->intensity, light->radius, light->cone, light->shadows});
}

static const char *check_direction(Value value) { return vec3_is_zero(value.vector3) ? "it must not be zero" : NULL; }

static const char *const kind_names[] = {[LIGHT_POINT] = "point", [LIGHT_SPOT] = "spot", [LIGHT_SUN] = "sun", NULL};

#define FIELD(name) .field = offsetof(Light3, name)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"type", PROPERTY_CHOICE, .initial = {.choice = LIGHT_POINT}, .choices = kind_names, FIELD(kind)},
    {"color", PROPERTY_COLOR, .initial = {.color = {1, 1, 1, 1}}, FIELD(color)},
    {"intensity", CLAMPED_NUMBER(1, 100), FIELD(intensity)},
    {"radius", CLAMPED_NUMBER(10, PHYSICS_MAX_SIZE), FIELD(radius)},
    {"cone", CLAMPED_NUMBER(1, 2 * PI), FIELD(cone)},
    {"offset", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 0, 0}}, WORLD_RANGE, FIELD(offset)},
    {"direction", PROPERTY_VECTOR3, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, WORLD_RANGE, FIELD(direction),
     .check = check_direction},
    {"shadows", PROPERTY_BOOLEAN, .initial = {.boolean = true}, FIELD(shadows)},
};

static const ComponentType light3_type = {
    .name = "Light3D",
    .listed = true,
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Light3), .draw3 = draw},
    .space = SPACE_3D,
};

const ComponentFamily family_lights3 = {.types = FAMILY_TYPES(&light3_type)};
