// Moves static and kinematic bodies along with a moving body above them in the hierarchy. A parent at rest takes
// constant time however many children it has, and bodies that are neither parent nor child take none.
#include "2d/transform/transform.h"
#include "rigidbody_state.h"
#include "stable_sort.h"

static void add_child(Scene *scene, Rigidbody *child, Rigidbody *parent_body) {
  RigidbodyFamilyState *state = rigidbody_family_state(scene);
  KinematicState *kinematic = rigidbody_kinematic_state(scene, parent_body);
  rigidbody_kinematic_state(scene, child)->parent_body = parent_body;
  list_append(kinematic->child_bodies, child, kinematic->child_link);
  if (kinematic->parent_slot) return;
  // It may become a parent in onPreCollision, after child_bodies_before_step.
  kinematic->before_step = kinematic->expected = transform_world_pose(scene, parent_body->base.object);
  array_push(scene->arena, state->parent_bodies, parent_body);
  kinematic->parent_slot = state->parent_bodies.count;
  state->parents_unsorted = true;
}

static void remove_child(Scene *scene, Rigidbody *child) {
  RigidbodyFamilyState *state = rigidbody_family_state(scene);
  KinematicState *kinematic = child->kinematic->parent_body->kinematic;
  child->kinematic->parent_body = NULL;
  list_remove(kinematic->child_bodies, child, kinematic->child_link);
  if (kinematic->child_bodies.first) return;
  Rigidbody *last = array_pop(state->parent_bodies);
  state->parent_bodies.items[kinematic->parent_slot - 1] = last;
  last->kinematic->parent_slot = kinematic->parent_slot;
  kinematic->parent_slot = 0;
  state->parents_unsorted = true;
}

void child_bodies_set_parent(Scene *scene, Rigidbody *rigidbody, Rigidbody *parent_body) {
  RigidbodyFamilyState *state = rigidbody_family_state(scene);
  const KinematicState *kinematic = rigidbody->kinematic;
  if (kinematic && kinematic->parent_slot) state->parents_unsorted = true; // its depth may have changed
  const Rigidbody *former = kinematic ? kinematic->parent_body : NULL;
  if (parent_body == former) return;
  if (former) remove_child(scene, rigidbody);
  if (parent_body) add_child(scene, rigidbody, parent_body);
}

static int parents_first(const void *left, const void *right) {
  const Object *a = (*(Rigidbody *const *)left)->base.object, *b = (*(Rigidbody *const *)right)->base.object;
  return a->depth != b->depth ? a->depth - b->depth : (a->serial > b->serial) - (a->serial < b->serial);
}

// Where the coming step will leave a body, if nothing acts on it.
static Pose expected_pose(Scene *scene, const Rigidbody *rigidbody, double dt) {
  if (rigidbody_has_goal(scene, rigidbody)) return rigidbody->kinematic->goal;
  Pose pose = physics_body_pose(world_of(scene), rigidbody->body);
  double angle_delta = physics_body_angular_velocity(world_of(scene), rigidbody->body) * dt;
  Vec2 position_delta = vec2_scale(physics_body_velocity(world_of(scene), rigidbody->body), dt);
  if (angle_delta != 0) {
    Vec2 arm = vec2_sub(pose.position, rigidbody_mass(scene, rigidbody).world_center);
    position_delta = vec2_add(position_delta, vec2_sub(vec2_rotated(arm, angle_delta), arm));
  }
  return (Pose){vec2_add(pose.position, position_delta), pose.rotation + angle_delta};
}

static Pose parent_pose_on(const Rigidbody *child, Pose parent_body) {
  return transform_pose_on(child->base.object->parent, parent_body);
}

// Whether the child follows its parent by velocity, during the step, so that it carries whatever stands on it.
static bool is_driven_with_parent(const Rigidbody *child, const KinematicState *parent_body) {
  return child->type == BODY_KINEMATIC &&
         !pose_equal(parent_pose_on(child, parent_body->expected), parent_pose_on(child, parent_body->before_step));
}

static void drive_with_parent(Scene *scene, Rigidbody *child, const KinematicState *parent_body, double dt) {
  LocalTransform *local = &transform_of(child->base.object)->local;
  const Object *parent = child->base.object->parent;
  Pose parent_after = parent_pose_on(child, parent_body->expected);
  // The child's own velocity adds to its parent's motion, but a goal is a fixed pose in the world.
  Pose own = expected_pose(scene, child, dt);
  if (rigidbody_has_goal(scene, child)) {
    local->pose = transform_pose_in(parent, parent_after, own);
    return;
  }
  if (!pose_equal(own, child->kinematic->placed))
    local->pose = transform_pose_in(parent, parent_pose_on(child, parent_body->before_step), own);
  rigidbody_set_goal(scene, child, pose_within_limits(transform_pose_out(parent, parent_after, local->pose)));
}

void child_bodies_before_step(Scene *scene, double dt) {
  RigidbodyFamilyState *state = rigidbody_family_state(scene);
  if (state->parents_unsorted && state->parent_bodies.count > 1) {
    stable_sort((void *)state->parent_bodies.items, (size_t)state->parent_bodies.count, sizeof(Rigidbody *),
                parents_first);
  }
  state->parents_unsorted = false;
  for (int i = 0; i < state->parent_bodies.count; i++) {
    const Rigidbody *parent_body = state->parent_bodies.items[i];
    KinematicState *kinematic = parent_body->kinematic;
    kinematic->parent_slot = i + 1;
    kinematic->before_step = physics_body_pose(world_of(scene), parent_body->body);
    kinematic->expected = expected_pose(scene, parent_body, dt);
    if (pose_equal(kinematic->expected, kinematic->before_step)) continue;
    list_each (child, kinematic->child_bodies, kinematic->child_link) {
      if (is_driven_with_parent(child, kinematic)) drive_with_parent(scene, child, kinematic, dt);
    }
  }
}

// Moves a child after the step: one that is static, or whose parent was not expected to move.
static void place_with_parent(Scene *scene, Rigidbody *child, const KinematicState *parent_body) {
  LocalTransform *local = &transform_of(child->base.object)->local;
  const Object *parent = child->base.object->parent;
  Pose parent_before = parent_pose_on(child, parent_body->before_step);
  if (pose_equal(transform_world_pose(scene, parent), parent_before)) return;
  // The distance that a kinematic child moved by its own velocity adds to its parent's motion.
  Pose pose = physics_body_pose(world_of(scene), child->body);
  if (!pose_equal(pose, child->kinematic->placed)) local->pose = transform_pose_in(parent, parent_before, pose);
  rigidbody_place(scene, child);
}

static bool is_at_rest(const Scene *scene, const Rigidbody *parent_body) {
  Pose before = parent_body->kinematic->before_step;
  return pose_equal(parent_body->kinematic->expected, before) &&
         pose_equal(physics_body_pose(world_of(scene), parent_body->body), before);
}

void child_bodies_after_step(Scene *scene) {
  RigidbodyFamilyState *state = rigidbody_family_state(scene);
  array_each (parent_body, state->parent_bodies) {
    if (is_at_rest(scene, *parent_body)) continue;
    const KinematicState *kinematic = (*parent_body)->kinematic;
    list_each (child, kinematic->child_bodies, kinematic->child_link) {
      if (is_driven_with_parent(child, kinematic)) {
        rigidbody_place(scene, child); // a dynamic parent does not end quite where it was expected
      } else {
        place_with_parent(scene, child, kinematic);
      }
    }
  }
}
