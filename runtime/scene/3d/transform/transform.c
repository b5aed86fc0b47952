#include "transform.h"

// Twice as wide as the range of one object's scale, so that rounding never refuses a value at its edge.
#define MIN_WORLD_SCALE 0.5e-6
#define MAX_WORLD_SCALE 2e6

const Transform3D root_transform3 = {.relative = {{{0, 0, 0}, {0, 0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

Vec3 transform3_point_out(const Object *object, Pose3 pose, Vec3 local) {
  return pose3_point(pose, mat3_vector(transform3_of(object)->relative.stretch, local));
}

Pose3 transform3_pose_out(const Object *parent, Pose3 parent_pose, Pose3 local) {
  if (!parent->is_3d) return local;
  return (Pose3){transform3_point_out(parent, parent_pose, local.position),
                 quat_normalized(quat_compose(parent_pose.rotation, local.rotation))};
}

Pose3 transform3_pose_in(const Object *parent, Pose3 parent_pose, Pose3 outer) {
  if (!parent->is_3d) return outer;
  Pose3 local = pose3_relative(parent_pose, outer);
  return (Pose3){mat3_vector(mat3_inverse(transform3_of(parent)->relative.stretch), local.position),
                 quat_normalized(local.rotation)};
}

Pose3 transform3_pose_on(const Object *object, Pose3 body) {
  const Transform3D *transform = transform3_of(object);
  return transform->attached_body == transform->rigidbody ? body : pose3_compose(body, transform->relative.pose);
}

Pose3 transform3_world_pose(const Scene *scene, const Object *object) {
  const Transform3D *transform = transform3_of(object);
  if (!transform->attached_body) return transform->relative.pose;
  return transform3_pose_on(object, physics3_body_pose(world3_of(scene), transform->attached_body->body));
}

LocalTransform3 transform3_local(const Scene *scene, const Object *object) {
  LocalTransform3 local = transform3_of(object)->local;
  const Rigidbody3 *rigidbody = transform3_of(object)->rigidbody;
  if (!rigidbody || id_is_none(rigidbody->body)) return local;
  Pose3 pose = physics3_body_pose(world3_of(scene), rigidbody->body);
  if (rigidbody->type == BODY_DYNAMIC || !pose3_equal(pose, rigidbody->placed))
    local.pose = transform3_pose_in(object->parent, transform3_world_pose(scene, object->parent), pose);
  return local;
}

// A parent's stretch, along the axes of a child that is turned like that.
static Mat3 inherited_stretch(Mat3 stretch, Quat rotation) {
  bool is_even = mat3_equal(stretch, mat3_scale(MAT3_IDENTITY, stretch.x.x));
  return is_even ? stretch : mat3_turned(stretch, quat_inverse(rotation));
}

static double signed_ratio(Vec3 wanted, Vec3 inherited) {
  return vec3_length(wanted) / vec3_length(inherited) * (vec3_dot(wanted, inherited) < 0 ? -1 : 1);
}

// The local transform under another parent that keeps the object's world pose, and its shape as far as a scale can.
static LocalTransform3 local_under(const Scene *scene, const Object *object, const Object *parent) {
  Pose3 pose = transform3_pose_in(parent, transform3_world_pose(scene, parent), transform3_world_pose(scene, object));
  Mat3 inherited = inherited_stretch(transform3_of(parent)->relative.stretch, pose.rotation),
       wanted = transform3_of(object)->relative.stretch;
  Vec3 scale = {signed_ratio(wanted.x, inherited.x), signed_ratio(wanted.y, inherited.y),
                signed_ratio(wanted.z, inherited.z)};
  return (LocalTransform3){pose, scale, pose.rotation};
}

static void derive(Object *object) {
  Transform3D *transform = transform3_of(object);
  const Transform3D *above = transform3_of(object->parent);
  Rigidbody3 *own = transform->rigidbody;
  object_inherit(object);
  bool has_body = own && object->active_in_hierarchy && own->base.enabled && !own->base.destroyed;
  transform->movable = above->movable || (has_body && own->type != BODY_STATIC);
  transform->attached_body = has_body ? own : above->attached_body;
  transform->relative.pose =
      has_body ? POSE3_IDENTITY : transform3_pose_out(object->parent, above->relative.pose, transform->local.pose);
  transform->relative.stretch =
      mat3_compose(inherited_stretch(above->relative.stretch, transform->local.shape_rotation),
                   mat3_diagonal(transform->local.scale));
}

static const char *check_limits(const Object *object) {
  const Placement3 *relative = &transform3_of(object)->relative;
  if (object->depth > SCENE_MAX_DEPTH) return "the hierarchy would be more than 10,000 deep";
  Mat3 stretch = relative->stretch, inverse = mat3_inverse(stretch);
  double most = vec3_largest((Vec3){vec3_length(stretch.x), vec3_length(stretch.y), vec3_length(stretch.z)});
  double shrinking = vec3_length(inverse.x) + vec3_length(inverse.y) + vec3_length(inverse.z);
  if (!(most <= MAX_WORLD_SCALE && shrinking <= 3 / MIN_WORLD_SCALE))
    return "an object's scale, with those above it, would be outside 1e-06 to 1e+06";
  if (vec3_largest(relative->pose.position) > PHYSICS_MAX_POSITION)
    return "an object's position would be more than 1e+09 m from the origin";
  const char *reason = NULL;
  list_each (component, object->components, sibling)
    if (!reason && component->type->hooks->check_fit) reason = component->type->hooks->check_fit(component);
  return reason;
}

static const char *start(Scene *scene, Object *created) {
  scene_world3(scene);
  transform3_of(created)->local.shape_rotation = transform3_of(created)->local.pose.rotation;
  derive(created);
  return check_limits(created);
}

// Copies the bodies' current poses into the local transforms. It must run before the derived fields change.
static void capture_poses(const Scene *scene, Object *top) {
  subtree_each (object, top)
    if (transform3_of(object)->rigidbody) transform3_of(object)->local = transform3_local(scene, object);
}

// The bodies go first, because colliders and joints anywhere among these objects are about to attach to them.
static void sync_components(Scene *scene, Object *top, BodyMove3 moved_bodies) {
  subtree_each (object, top) {
    Rigidbody3 *rigidbody = transform3_of(object)->rigidbody;
    bool moves = moved_bodies == MOVE3_ALL_BODIES || (moved_bodies == MOVE3_TOP_BODY && object == top);
    if (rigidbody) ((const Rigidbody3Hooks *)rigidbody->base.type->hooks)->sync_body(scene, rigidbody, moves);
  }
  subtree_each (object, top) {
    list_each (component, object->components, sibling) component_sync(scene, component);
    connections_sync(scene, object, &transform3_of(object)->connections);
  }
  world3_destroy_retired_bodies(scene);
}

static const char *edit(Scene *scene, Object *top, Object *parent, LocalTransform3 local, BodyMove3 moved_bodies) {
  capture_poses(scene, top);
  Object *old_parent = top->parent;
  LocalTransform3 old_local = transform3_of(top)->local;
  top->parent = parent;
  transform3_of(top)->local = local;
  const char *reason = NULL;
  for (Object *object = top; object && !reason; object = subtree_next(top, object)) {
    derive(object);
    reason = check_limits(object);
  }
  if (reason) {
    top->parent = old_parent;
    transform3_of(top)->local = old_local;
    subtree_each (object, top) derive(object);
    return reason;
  }
  if (parent != old_parent) {
    list_remove(old_parent->children, top, sibling);
    list_append(parent->children, top, sibling);
  }
  sync_components(scene, top, moved_bodies);
  return NULL;
}

const char *transform3_edit(Scene *scene, Object *top, LocalTransform3 local, BodyMove3 moved_bodies) {
  return edit(scene, top, top->parent, local, moved_bodies);
}

const char *transform3_place(Scene *scene, Object *top, Pose3 pose, BodyMove3 moved_bodies) {
  LocalTransform3 local = transform3_local(scene, top);
  Pose3 wanted = transform3_pose_in(top->parent, transform3_world_pose(scene, top->parent), pose);
  local.pose.position = wanted.position;
  if (!quat_equal(pose.rotation, transform3_world_pose(scene, top).rotation))
    local.pose.rotation = local.shape_rotation = wanted.rotation;
  return transform3_edit(scene, top, local, moved_bodies);
}

static const char *reparent(Scene *scene, Object *top, Object *parent) {
  return edit(scene, top, parent, local_under(scene, top, parent), MOVE3_NO_BODIES);
}

void transform3_refresh(Scene *scene, Object *top) {
  capture_poses(scene, top);
  subtree_each (object, top) derive(object);
  sync_components(scene, top, MOVE3_NO_BODIES);
}

// A destroyed subtree stays where it is, whatever happens to its former ancestors in the rest of the tick.
static void freeze(Scene *scene, Object *top) {
  capture_poses(scene, top);
  transform3_of(top)->relative.pose = transform3_world_pose(scene, top);
  transform3_of(top)->attached_body = NULL;
  top->active_in_hierarchy = false;
  subtree_each (object, top)
    if (object != top) derive(object);
  sync_components(scene, top, MOVE3_NO_BODIES);
}

static const char *validate(const Scene *scene, const Object *object) {
  Pose3 pose = transform3_world_pose(scene, object);
  return isfinite(pose.position.x + pose.position.y + pose.position.z + pose.rotation.w)
             ? NULL
             : "an object's pose is not finite";
}

const ObjectType object_3d_type = {
    .size = sizeof(Object3D),
    .properties = &object3_properties,
    .start = start,
    .reparent = reparent,
    .active_changed = transform3_refresh,
    .destroyed = freeze,
    .validate = validate,
};
