#include "transform.h"

// Twice as wide as the range of one object's scale, so that rounding never refuses a value at its edge.
#define MIN_WORLD_SCALE 0.5e-6
#define MAX_WORLD_SCALE 2e6

// Shared by the root and by every unscaled object that has a body. Other objects allocate their own.
static const RelativeTransform identity_transform = {.scale = {.x_axis = {1, 0}, .y_axis = {0, 1}}};

// Returns -1 for a mirrored transform, which reverses the direction of rotations, and 1 otherwise.
static double handedness(Affine scale) { return affine_determinant(scale) < 0 ? -1 : 1; }

Pose transform_pose_out(const Object *parent, Pose parent_pose, Pose local) {
  Vec2 arm = rotated(affine_vector(transform_of(parent)->relative->scale, local.position), parent_pose.rotation);
  return (Pose){vec2_add(parent_pose.position, arm),
                parent_pose.rotation + handedness(transform_of(parent)->relative->scale) * local.rotation};
}

Pose transform_pose_in(const Object *parent, Pose parent_pose, Pose outer) {
  Vec2 arm = rotated(vec2_sub(outer.position, parent_pose.position), -parent_pose.rotation);
  return (Pose){affine_vector(affine_inverse(transform_of(parent)->relative->scale), arm),
                handedness(transform_of(parent)->relative->scale) * (outer.rotation - parent_pose.rotation)};
}

Pose transform_pose_on(const Object *object, Pose body) {
  const Transform2D *transform = transform_of(object);
  if (transform->attached_body == transform->rigidbody) return body;
  return (Pose){vec2_add(body.position, rotated(transform->relative->offset.position, body.rotation)),
                body.rotation + transform->relative->offset.rotation};
}

Pose transform_world_pose(const Scene *scene, const Object *object) {
  const Transform2D *transform = transform_of(object);
  if (!transform->attached_body) return transform->relative->offset;
  if (transform->attached_body == transform->rigidbody)
    return physics_body_pose(world_of(scene), transform->attached_body->body);
  return transform_pose_on(object, physics_body_pose(world_of(scene), transform->attached_body->body));
}

Affine transform_to_world(const Scene *scene, const Object *object) {
  return affine_from_pose(transform_world_pose(scene, object), transform_of(object)->relative->scale);
}

Vec2 transform_between(const Scene *scene, const Object *from, const Object *to, Vec2 point) {
  return affine_point(affine_inverse(transform_to_world(scene, to)),
                      affine_point(transform_to_world(scene, from), point));
}

Pose transform_local_pose(const Scene *scene, const Object *object) {
  const Transform2D *transform = transform_of(object);
  const Rigidbody *rigidbody = transform->rigidbody;
  if (!rigidbody || id_is_none(rigidbody->body)) return transform->local.pose;
  const Object *parent = object->parent;
  Pose pose = physics_body_pose(world_of(scene), rigidbody->body);
  if (parent == scene->root) return pose;
  if (rigidbody->follows_parent && pose_equal(pose, rigidbody->kinematic->placed)) return transform->local.pose;
  return transform_pose_in(parent, transform_world_pose(scene, parent), pose);
}

// A parent's scale, expressed along the axes of a child that is rotated by `angle`.
static Affine inherited_scale(Affine scale, double angle) {
  bool even = scale.x_axis.y == 0 && scale.y_axis.x == 0 && fabs(scale.x_axis.x) == fabs(scale.y_axis.y);
  if (even || angle == 0) return scale;
  Affine rotation = affine_from_pose((Pose){.rotation = angle}, AFFINE_IDENTITY);
  return affine_from_pose((Pose){.rotation = -handedness(scale) * angle}, affine_compose(scale, rotation));
}

LocalTransform transform_local(const Scene *scene, const Object *object) {
  LocalTransform local = transform_of(object)->local;
  local.pose = transform_local_pose(scene, object);
  return local;
}

// The local transform under another parent that keeps the object's world pose, and its shape as far as a scale can.
static LocalTransform local_under(const Scene *scene, const Object *object, Object *parent) {
  Pose pose = transform_pose_in(parent, transform_world_pose(scene, parent), transform_world_pose(scene, object));
  Affine inherited = inherited_scale(transform_of(parent)->relative->scale, pose.rotation),
         wanted = transform_of(object)->relative->scale;
  double x_sign = vec2_dot(inherited.x_axis, wanted.x_axis) < 0 ? -1 : 1;
  double y_sign = x_sign * handedness(inherited) * handedness(wanted);
  Vec2 scale = {x_sign * vec2_length(wanted.x_axis) / vec2_length(inherited.x_axis),
                y_sign * vec2_length(wanted.y_axis) / vec2_length(inherited.y_axis)};
  return (LocalTransform){pose, scale, pose.rotation};
}

static void release(Scene *scene, Object *object) {
  Transform2D *transform = transform_of(object);
  if (transform->relative != &identity_transform)
    arena_free(scene->arena, (void *)transform->relative, sizeof(RelativeTransform));
  transform->relative = &identity_transform;
}

static void set_relative(Scene *scene, Object *object, RelativeTransform relative) {
  Transform2D *transform = transform_of(object);
  if (pose_equal(relative.offset, identity_transform.offset) &&
      affine_equal(relative.scale, identity_transform.scale)) {
    release(scene, object);
    return;
  }
  RelativeTransform *own = transform->relative == &identity_transform ? arena_alloc(scene->arena, sizeof *own)
                                                                      : (RelativeTransform *)transform->relative;
  *own = relative;
  transform->relative = own;
}

static void derive(Scene *scene, Object *object) {
  Transform2D *transform = transform_of(object);
  const Object *parent = object->parent;
  Rigidbody *own = transform->rigidbody;
  object_inherit(object);
  bool has_body = own && object->active_in_hierarchy && own->base.enabled && !own->base.destroyed;
  transform->movable = transform_of(parent)->movable || (has_body && own->type != BODY_STATIC);
  transform->attached_body = has_body ? own : transform_of(parent)->attached_body;
  Pose offset = has_body ? (Pose){{0, 0}, 0}
                         : transform_pose_out(parent, transform_of(parent)->relative->offset, transform->local.pose);
  Affine inherited = inherited_scale(transform_of(parent)->relative->scale, transform->local.shape_angle);
  Affine scale = {.x_axis = vec2_scale(inherited.x_axis, transform->local.scale.x),
                  .y_axis = vec2_scale(inherited.y_axis, transform->local.scale.y)};
  set_relative(scene, object, (RelativeTransform){offset, scale});
}

static const char *check_limits(const Object *object) {
  const Transform2D *transform = transform_of(object);
  if (object->depth > SCENE_MAX_DEPTH) return "the hierarchy would be more than 10,000 deep";
  Affine scale = transform->relative->scale;
  double longest = sqrt(MAX(vec2_dot(scale.x_axis, scale.x_axis), vec2_dot(scale.y_axis, scale.y_axis)));
  if (longest > MAX_WORLD_SCALE || fabs(affine_determinant(scale)) < MIN_WORLD_SCALE * longest) {
    return "an object's scale, with those above it, would be outside 1e-06 to 1e+06";
  }
  if (MAX(fabs(transform->relative->offset.position.x), fabs(transform->relative->offset.position.y)) >
      PHYSICS_MAX_POSITION) {
    return "an object's position would be more than 1e+09 m from the origin";
  }
  list_each (component, object->components, sibling) {
    const char *reason = component->type->hooks->check_fit ? component->type->hooks->check_fit(component) : NULL;
    if (reason) return reason;
  }
  return NULL;
}

static const char *start(Scene *scene, Object *created) {
  Transform2D *transform = transform_of(created);
  transform->relative = &identity_transform;
  transform->local.shape_angle = transform->local.pose.rotation;
  if (!created->parent) return NULL;
  derive(scene, created);
  return check_limits(created);
}

// Copies the bodies' current poses into the local transforms. It must run before the derived fields change.
static void capture_poses(const Scene *scene, Object *top) {
  subtree_each (object, top) {
    if (transform_of(object)->rigidbody) transform_of(object)->local.pose = transform_local_pose(scene, object);
  }
}

static const char *derive_checked(Scene *scene, Object *top) {
  subtree_each (object, top) {
    derive(scene, object);
    const char *reason = check_limits(object);
    if (reason) return reason;
  }
  return NULL;
}

void transform_sync_connections(Scene *scene, const Object *object) {
  connections_sync(scene, object, &transform_of(object)->connections);
}

static void sync_components(Scene *scene, Object *top, BodyMove moved_bodies) {
  // The bodies go first, because colliders and joints anywhere among these objects are about to attach to them.
  subtree_each (object, top) {
    Rigidbody *rigidbody = transform_of(object)->rigidbody;
    if (!rigidbody) continue;
    bool moves = moved_bodies == MOVE_ALL_BODIES || (moved_bodies == MOVE_TOP_BODY && object == top);
    ((const RigidbodyHooks *)rigidbody->base.type->hooks)->sync_body(scene, rigidbody, moves);
  }
  subtree_each (object, top) {
    list_each (component, object->components, sibling) component_sync(scene, component);
    transform_sync_connections(scene, object);
  }
  world_destroy_retired_bodies(scene);
}

static const char *edit(Scene *scene, Object *top, Object *parent, LocalTransform local, BodyMove moved_bodies) {
  Transform2D *transform = transform_of(top);
  capture_poses(scene, top);
  Object *old_parent = top->parent;
  LocalTransform old_local = transform->local;
  top->parent = parent;
  transform->local = local;
  const char *reason = derive_checked(scene, top);
  if (reason) {
    top->parent = old_parent;
    transform->local = old_local;
    subtree_each (object, top) derive(scene, object);
    return reason;
  }
  if (parent != old_parent) {
    list_remove(old_parent->children, top, sibling);
    list_append(parent->children, top, sibling);
  }
  sync_components(scene, top, moved_bodies);
  return NULL;
}

const char *transform_edit(Scene *scene, Object *top, LocalTransform local, BodyMove moved_bodies) {
  return edit(scene, top, top->parent, local, moved_bodies);
}

static const char *reparent(Scene *scene, Object *top, Object *parent) {
  return edit(scene, top, parent, local_under(scene, top, parent), MOVE_NO_BODIES);
}

void transform_refresh(Scene *scene, Object *top) {
  capture_poses(scene, top);
  subtree_each (object, top) derive(scene, object);
  sync_components(scene, top, MOVE_NO_BODIES);
}

// A destroyed subtree stays where it is, whatever happens to its former ancestors in the rest of the tick.
static void freeze(Scene *scene, Object *top) {
  capture_poses(scene, top);
  set_relative(scene, top, (RelativeTransform){transform_world_pose(scene, top), transform_of(top)->relative->scale});
  transform_of(top)->attached_body = NULL;
  top->active_in_hierarchy = false;
  subtree_each (object, top) {
    if (object != top) derive(scene, object);
  }
  sync_components(scene, top, MOVE_NO_BODIES);
}

static const char *validate(const Scene *scene, const Object *object) {
  Pose pose = transform_world_pose(scene, object);
  return isfinite(pose.position.x + pose.position.y + pose.rotation) ? NULL : "an object's pose is not finite";
}

const ObjectType object_2d_type = {
    .size = sizeof(Object2D),
    .properties = &object_properties,
    .start = start,
    .reparent = reparent,
    .active_changed = transform_refresh,
    .destroyed = freeze,
    .release = release,
    .validate = validate,
};
