// A GameObject's properties, and the methods that work on its transform.
#include "core/object_fields.h"
#include "transform.h"

#define MAX_ROTATION 1e9
#define ROTATION_RANGE .min = -MAX_ROTATION, .max = MAX_ROTATION

static Value get_position(Scene *scene, void *object) {
  return (Value){.vector = transform_local_pose(scene, object).position};
}

static Value get_rotation(Scene *scene, void *object) {
  return (Value){.number = transform_local_pose(scene, object).rotation};
}

static Value get_world_position(Scene *scene, void *object) {
  return (Value){.vector = transform_world_pose(scene, object).position};
}

static Value get_world_rotation(Scene *scene, void *object) {
  return (Value){.number = transform_world_pose(scene, object).rotation};
}

static const char *move(Scene *scene, Object *object, Vec2 position, BodyMove moved_bodies) {
  LocalTransform local = transform_local(scene, object);
  local.pose.position = position;
  return transform_edit(scene, object, local, moved_bodies);
}

static Pose from_world(const Scene *scene, const Object *object, Pose pose) {
  const Object *parent = object->parent;
  return transform_pose_in(parent, transform_world_pose(scene, parent), pose);
}

static const char *set_position(Scene *scene, void *object, Value value) {
  return move(scene, object, value.vector, MOVE_TOP_BODY);
}

static const char *set_world_position(Scene *scene, void *object, Value value) {
  return move(scene, object, from_world(scene, object, (Pose){value.vector, 0}).position, MOVE_TOP_BODY);
}

static const char *set_rotation(Scene *scene, void *object, Value value) {
  LocalTransform local = transform_local(scene, object);
  local.pose.rotation = local.shape_angle = value.number;
  return transform_edit(scene, object, local, MOVE_TOP_BODY);
}

static const char *set_world_rotation(Scene *scene, void *object, Value value) {
  value.number = from_world(scene, object, (Pose){.rotation = value.number}).rotation;
  return set_rotation(scene, object, value);
}

static const char *set_scale(Scene *scene, void *object, Value value) {
  LocalTransform local = transform_local(scene, object);
  local.scale = value.vector;
  return transform_edit(scene, object, local, MOVE_NO_BODIES);
}

static const Property properties[] = {
    OBJECT_NAME_PROPERTIES,
    {"position", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, POSITION_RANGE,
     .field = offsetof(Object2D, transform.local.pose.position), .get = get_position, .set = set_position},
    {"rotation", PROPERTY_NUMBER, .initial = {.number = 0}, ROTATION_RANGE,
     .field = offsetof(Object2D, transform.local.pose.rotation), .get = get_rotation, .set = set_rotation},
    {"scale", PROPERTY_SCALE, .initial = {.vector = {1, 1}}, .min = 1e-6, .max = 1e6,
     .field = offsetof(Object2D, transform.local.scale), .set = set_scale},
    OBJECT_ACTIVE_PROPERTY,
    {"worldPosition", PROPERTY_VECTOR, PROPERTY_LIVE_ONLY, POSITION_RANGE, .get = get_world_position,
     .set = set_world_position},
    {"worldRotation", PROPERTY_NUMBER, PROPERTY_LIVE_ONLY, ROTATION_RANGE, .get = get_world_rotation,
     .set = set_world_rotation},
    OBJECT_PARENT_PROPERTY(0),
    OBJECT_ID_PROPERTY,
};

const PropertyTable object_properties = TABLE_OF(properties);

Pose object_world_pose(const Scene *scene, ObjectId id) { return transform_world_pose(scene, object_at(scene, id)); }

Pose object_pose_out(const Scene *scene, ObjectId id, Pose pose, Pose local) {
  return transform_pose_out(object_at(scene, id), pose, local);
}

Vec2 object_to_world(const Scene *scene, ObjectId id, Vec2 local_point) {
  return object_pose_out(scene, id, object_world_pose(scene, id), (Pose){local_point, 0}).position;
}

Vec2 object_to_local(const Scene *scene, ObjectId id, Vec2 world_point) {
  return transform_pose_in(object_at(scene, id), object_world_pose(scene, id), (Pose){world_point, 0}).position;
}

bool object_teleport(Scene *scene, ObjectId id, Vec2 world_position, Problem *problem) {
  Object *top = object_for_edit(scene, id);
  const Property *position = property_find(object_properties, "position");
  if (!property_check(position, (Value){.vector = world_position}, problem)) return false;
  const char *reason = move(scene, top, from_world(scene, top, (Pose){world_position, 0}).position, MOVE_ALL_BODIES);
  if (reason) return refuse(problem, "%s", reason);
  subtree_each (object, top) object->teleported_in = scene_coming_tick(scene);
  return true;
}
