// A GameObject3D's properties, and the methods that work on its transform.
#include "core/object_fields.h"
#include "transform.h"

static Value get_position(Scene *scene, void *object) {
  return (Value){.vector3 = transform3_local(scene, object).pose.position};
}
static Value get_rotation(Scene *scene, void *object) {
  return (Value){.rotation = transform3_local(scene, object).pose.rotation};
}
static Value get_world_position(Scene *scene, void *object) {
  return (Value){.vector3 = transform3_world_pose(scene, object).position};
}
static Value get_world_rotation(Scene *scene, void *object) {
  return (Value){.rotation = transform3_world_pose(scene, object).rotation};
}

static Value direction_of(const Scene *scene, const Object *object, Vec3 local) {
  return (Value){.vector3 = vec3_add(quat_rotate(transform3_world_pose(scene, object).rotation, local), (Vec3){0})};
}

static Value get_forward(Scene *scene, void *object) { return direction_of(scene, object, (Vec3){0, 0, -1}); }
static Value get_right(Scene *scene, void *object) { return direction_of(scene, object, (Vec3){1, 0, 0}); }
static Value get_up(Scene *scene, void *object) { return direction_of(scene, object, (Vec3){0, 1, 0}); }

static const char *set_position(Scene *scene, void *object, Value value) {
  LocalTransform3 local = transform3_local(scene, object);
  local.pose.position = value.vector3;
  return transform3_edit(scene, object, local, MOVE3_TOP_BODY);
}

static const char *set_rotation(Scene *scene, void *object, Value value) {
  LocalTransform3 local = transform3_local(scene, object);
  local.pose.rotation = local.shape_rotation = value.rotation;
  return transform3_edit(scene, object, local, MOVE3_TOP_BODY);
}

static const char *set_scale(Scene *scene, void *object, Value value) {
  LocalTransform3 local = transform3_local(scene, object);
  local.scale = value.vector3;
  return transform3_edit(scene, object, local, MOVE3_NO_BODIES);
}

static const char *set_world_position(Scene *scene, void *object, Value value) {
  return transform3_place(scene, object, (Pose3){value.vector3, transform3_world_pose(scene, object).rotation},
                          MOVE3_TOP_BODY);
}

static const char *set_world_rotation(Scene *scene, void *owner, Value value) {
  const Object *parent = ((Object *)owner)->parent;
  value.rotation =
      transform3_pose_in(parent, transform3_world_pose(scene, parent), (Pose3){.rotation = value.rotation}).rotation;
  return set_rotation(scene, owner, value);
}

#define FIELD(name) .field = offsetof(Object3D, transform.local.name)

static const Property properties[] = {
    OBJECT_NAME_PROPERTIES,
    {"position", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 0, 0}}, WORLD_RANGE, FIELD(pose.position),
     .get = get_position, .set = set_position},
    {"rotation", PROPERTY_ROTATION, .initial = {.rotation = {0, 0, 0, 1}}, FIELD(pose.rotation), .get = get_rotation,
     .set = set_rotation},
    {"scale", PROPERTY_SCALE3, .initial = {.vector3 = {1, 1, 1}}, .min = 1e-6, .max = 1e6, FIELD(scale),
     .set = set_scale},
    OBJECT_ACTIVE_PROPERTY,
    {"worldPosition", PROPERTY_VECTOR3, PROPERTY_LIVE_ONLY, WORLD_RANGE, .get = get_world_position,
     .set = set_world_position},
    {"worldRotation", PROPERTY_ROTATION, PROPERTY_LIVE_ONLY, .get = get_world_rotation, .set = set_world_rotation},
    {"forward", PROPERTY_VECTOR3, PROPERTY_READ_ONLY, .get = get_forward},
    {"right", PROPERTY_VECTOR3, PROPERTY_READ_ONLY, .get = get_right},
    {"up", PROPERTY_VECTOR3, PROPERTY_READ_ONLY, .get = get_up},
    OBJECT_PARENT_PROPERTY(PROPERTY_OF_3D),
    OBJECT_ID_PROPERTY,
};

const PropertyTable object3_properties = TABLE_OF(properties);

Pose3 object3_world_pose(const Scene *scene, ObjectId id) { return transform3_world_pose(scene, object_at(scene, id)); }

Pose3 object3_pose_out(const Scene *scene, ObjectId id, Pose3 pose, Pose3 local) {
  return transform3_pose_out(object_at(scene, id), pose, local);
}

Vec3 object3_to_world(const Scene *scene, ObjectId id, Vec3 local_point) {
  return transform3_point_out(object_at(scene, id), object3_world_pose(scene, id), local_point);
}

Vec3 object3_to_local(const Scene *scene, ObjectId id, Vec3 world_point) {
  return transform3_pose_in(object_at(scene, id), object3_world_pose(scene, id), (Pose3){world_point, QUAT_IDENTITY})
      .position;
}

bool object3_teleport(Scene *scene, ObjectId id, Pose3 pose, Problem *problem) {
  Object *top = object_for_edit(scene, id);
  if (!property_check(property_find(object3_properties, "position"), (Value){.vector3 = pose.position}, problem))
    return false;
  const char *reason = transform3_place(scene, top, pose, MOVE3_ALL_BODIES);
  if (reason) return refuse(problem, "%s", reason);
  subtree_each (object, top) object->teleported_in = scene_coming_tick(scene);
  return true;
}
