#include "transform.h"

#include "components/joints/joint_state.h"
#include "components/rigidbody/rigidbody_state.h"

// Twice as wide as the range of one object's scale, so that rounding never refuses a value at its edge.
#define MIN_WORLD_SCALE 0.5e-6
#define MAX_WORLD_SCALE 2e6

const Frame plain_frame = {.stretch = {.x_axis = {1, 0}, .y_axis = {0, 1}}};

// Seen in a mirror, an anticlockwise turn is a clockwise one.
static double handedness(Affine stretch) { return affine_determinant(stretch) < 0 ? -1 : 1; }

Pose transform_pose_out(const Object *parent, Pose parent_pose, Pose local) {
  Vec2 arm = turned(affine_vector(parent->frame->stretch, local.position), parent_pose.rotation);
  return (Pose){vec2_add(parent_pose.position, arm),
                parent_pose.rotation + handedness(parent->frame->stretch) * local.rotation};
}

Pose transform_pose_in(const Object *parent, Pose parent_pose, Pose outer) {
  Vec2 arm = turned(vec2_sub(outer.position, parent_pose.position), -parent_pose.rotation);
  return (Pose){affine_vector(affine_inverse(parent->frame->stretch), arm),
                handedness(parent->frame->stretch) * (outer.rotation - parent_pose.rotation)};
}

Pose transform_pose_on(const Object *object, Pose body) {
  if (object->anchor == object->rigidbody) return body;
  return (Pose){vec2_add(body.position, turned(object->frame->offset.position, body.rotation)),
                body.rotation + object->frame->offset.rotation};
}

Pose transform_world_pose(const Scene *scene, const Object *object) {
  if (!object->anchor) return object->frame->offset;
  if (object->anchor == object->rigidbody) return physics_body_pose(scene->world, object->anchor->body);
  return transform_pose_on(object, physics_body_pose(scene->world, object->anchor->body));
}

Affine transform_to_world(const Scene *scene, const Object *object) {
  return affine_from_pose(transform_world_pose(scene, object), object->frame->stretch);
}

Pose transform_local_pose(const Scene *scene, const Object *object) {
  const Rigidbody *rigidbody = object->rigidbody;
  if (!rigidbody || id_is_none(rigidbody->body)) return object->local.pose;
  const Object *parent = object->local.parent;
  Pose pose = physics_body_pose(scene->world, rigidbody->body);
  if (parent == &scene->root) return pose;
  if (rigidbody->follows_parent && pose_equal(pose, rigidbody->steering->placed)) return object->local.pose;
  return transform_pose_in(parent, transform_world_pose(scene, parent), pose);
}

// A parent's stretch along the axes of a child that is turned by `angle`.
static Affine inherited_stretch(Affine stretch, double angle) {
  bool even = stretch.x_axis.y == 0 && stretch.y_axis.x == 0 && fabs(stretch.x_axis.x) == fabs(stretch.y_axis.y);
  if (even || angle == 0) return stretch;
  Affine turn = affine_from_pose((Pose){.rotation = angle}, AFFINE_IDENTITY);
  return affine_from_pose((Pose){.rotation = -handedness(stretch) * angle}, affine_compose(stretch, turn));
}

Placement transform_placement(const Scene *scene, const Object *object) {
  Placement placement = object->local;
  placement.pose = transform_local_pose(scene, object);
  return placement;
}

Placement transform_placement_under(const Scene *scene, const Object *object, Object *parent) {
  Pose pose = transform_pose_in(parent, transform_world_pose(scene, parent), transform_world_pose(scene, object));
  Affine inherited = inherited_stretch(parent->frame->stretch, pose.rotation), wanted = object->frame->stretch;
  double x_sign = vec2_dot(inherited.x_axis, wanted.x_axis) < 0 ? -1 : 1;
  double y_sign = x_sign * handedness(inherited) * handedness(wanted);
  Vec2 scale = {x_sign * vec2_length(wanted.x_axis) / vec2_length(inherited.x_axis),
                y_sign * vec2_length(wanted.y_axis) / vec2_length(inherited.y_axis)};
  return (Placement){parent, pose, scale, pose.rotation, object->local.active};
}

void transform_release(Scene *scene, Object *object) {
  if (object->frame != &plain_frame) arena_free(scene->arena, (void *)object->frame, sizeof(Frame));
  object->frame = &plain_frame;
}

static void set_frame(Scene *scene, Object *object, Frame frame) {
  if (pose_equal(frame.offset, plain_frame.offset) && affine_equal(frame.stretch, plain_frame.stretch)) {
    transform_release(scene, object);
    return;
  }
  Frame *own = object->frame == &plain_frame ? arena_alloc(scene->arena, sizeof *own) : (Frame *)object->frame;
  *own = frame;
  object->frame = own;
}

static void derive(Scene *scene, Object *object) {
  const Object *parent = object->local.parent;
  Rigidbody *own = object->rigidbody;
  object->depth = parent->depth + 1;
  object->live = parent->live && object->local.active && !object->destroyed;
  bool anchors = own && object->live && own->base.enabled && !own->base.destroyed;
  object->mobile = parent->mobile || (anchors && own->type != BODY_STATIC);
  object->anchor = anchors ? own : parent->anchor;
  Pose offset = anchors ? (Pose){{0, 0}, 0} : transform_pose_out(parent, parent->frame->offset, object->local.pose);
  Affine inherited = inherited_stretch(parent->frame->stretch, object->local.shape_angle);
  Affine stretch = {.x_axis = vec2_scale(inherited.x_axis, object->local.scale.x),
                    .y_axis = vec2_scale(inherited.y_axis, object->local.scale.y)};
  set_frame(scene, object, (Frame){offset, stretch});
}

static const char *check_limits(const Object *object) {
  if (object->depth > SCENE_MAX_DEPTH) return "the hierarchy would be more than 10,000 deep";
  Affine stretch = object->frame->stretch;
  double longest = sqrt(MAX(vec2_dot(stretch.x_axis, stretch.x_axis), vec2_dot(stretch.y_axis, stretch.y_axis)));
  if (longest > MAX_WORLD_SCALE || fabs(affine_determinant(stretch)) < MIN_WORLD_SCALE * longest) {
    return "an object's scale, with those above it, would be outside 1e-06 to 1e+06";
  }
  if (MAX(fabs(object->frame->offset.position.x), fabs(object->frame->offset.position.y)) > PHYSICS_MAX_POSITION) {
    return "an object's position would be more than 1e+09 m from the origin";
  }
  list_each (component, object->components, sibling) {
    const char *reason = component->type->hooks->check_fit ? component->type->hooks->check_fit(component) : NULL;
    if (reason) return reason;
  }
  return NULL;
}

const char *transform_start(Scene *scene, Object *created) {
  created->frame = &plain_frame;
  created->local.shape_angle = created->local.pose.rotation;
  derive(scene, created);
  return check_limits(created);
}

// Folds what physics has done into the placements, while the derived fields still describe the world.
static void capture_poses(const Scene *scene, Object *top) {
  subtree_each (object, top) {
    if (object->rigidbody) object->local.pose = transform_local_pose(scene, object);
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

static void sync_components(Scene *scene, Object *top, Displace displace) {
  // The bodies go first, because colliders and joints anywhere among these objects are about to attach to them.
  subtree_each (object, top) {
    if (object->rigidbody) {
      rigidbody_sync(scene, object->rigidbody, displace == DISPLACE_ALL || (displace == DISPLACE_TOP && object == top));
    }
  }
  subtree_each (object, top) {
    list_each (component, object->components, sibling) component_sync(scene, component);
    joints_follow(scene, object);
  }
  rigidbodies_destroy_retired(scene);
}

const char *transform_edit(Scene *scene, Object *top, Placement placement, Displace displace) {
  capture_poses(scene, top);
  Placement old = top->local;
  top->local = placement;
  const char *reason = derive_checked(scene, top);
  if (reason) {
    top->local = old;
    subtree_each (object, top) derive(scene, object);
    return reason;
  }
  if (placement.parent != old.parent) {
    list_remove(old.parent->children, top, sibling);
    list_append(placement.parent->children, top, sibling);
  }
  sync_components(scene, top, displace);
  return NULL;
}

void transform_refresh(Scene *scene, Object *top) {
  capture_poses(scene, top);
  subtree_each (object, top) derive(scene, object);
  sync_components(scene, top, DISPLACE_NONE);
}

void transform_freeze(Scene *scene, Object *top) {
  capture_poses(scene, top);
  set_frame(scene, top, (Frame){transform_world_pose(scene, top), top->frame->stretch});
  top->anchor = NULL;
  top->live = false;
  subtree_each (object, top) {
    if (object != top) derive(scene, object);
  }
  sync_components(scene, top, DISPLACE_NONE);
}
