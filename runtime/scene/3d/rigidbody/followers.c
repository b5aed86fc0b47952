// Moves static and kinematic bodies along with a moving body above them. A kinematic one goes by velocity, during the
// step, so that it carries whatever stands on it.
#include "rigidbody_state.h"
#include "sorter.h"

static Rigidbody3FamilyState *state_of(const Scene *scene) { return FAMILY_STATE(scene, rigidbody3); }

void follower_set(Scene *scene, Rigidbody3 *rigidbody, bool follows) {
  Rigidbody3FamilyState *state = state_of(scene);
  if (follows && !rigidbody->follower) {
    rigidbody->follower = arena_alloc(scene->arena, sizeof(Follower));
    rigidbody->follower->rigidbody = rigidbody;
    list_append(state->followers, rigidbody->follower, link);
  } else if (!follows && rigidbody->follower) {
    list_remove(state->followers, rigidbody->follower, link);
    arena_free(scene->arena, rigidbody->follower, sizeof(Follower));
    rigidbody->follower = NULL;
  }
  if (!follows) return;
  // This may be in onPreCollision, after followers_before_step.
  rigidbody->follower->parent_before = transform3_world_pose(scene, rigidbody->base.object->parent);
  state->unsorted = true;
}

static void sort_by_depth(Rigidbody3FamilyState *state) {
  ARRAY(Follower *) all = {0};
  Sorter sorter = {0};
  list_each (follower, state->followers, link) {
    sorter_add(&sorter, follower->rigidbody->base.object->depth, all.count);
    array_push(HEAP, all, follower);
  }
  sorter_sort(&sorter);
  array_each (entry, sorter.entries) {
    list_remove(state->followers, all.items[entry->value], link);
    list_append(state->followers, all.items[entry->value], link);
  }
  sorter_free(&sorter);
  array_free(HEAP, all);
  state->unsorted = false;
}

// The child's own velocity adds to its parent's motion, but a goal is a fixed pose in the world.
void followers_before_step(Scene *scene, double dt) {
  Rigidbody3FamilyState *state = state_of(scene);
  World3 *world = world3_of(scene);
  if (state->unsorted) sort_by_depth(state);
  list_each (follower, state->followers, link) {
    Rigidbody3 *child = follower->rigidbody;
    const Object *parent = child->base.object->parent;
    LocalTransform3 *local = &transform3_of(child->base.object)->local;
    *local = transform3_local(scene, child->base.object);
    child->placed = physics3_body_pose(world, child->body);
    follower->parent_before = transform3_world_pose(scene, parent);
    Pose3 after =
        transform3_pose_on(parent, physics3_body_expected_pose(world, transform3_of(parent)->attached_body->body, dt));
    follower->is_driven = child->type == BODY_KINEMATIC && !pose3_equal(after, follower->parent_before);
    if (!follower->is_driven) continue;
    Pose3 own = physics3_body_expected_pose(world, child->body, dt);
    if (physics3_body_has_goal(world, child->body)) {
      local->pose = transform3_pose_in(parent, after, own);
      continue;
    }
    if (!pose3_equal(own, child->placed)) local->pose = transform3_pose_in(parent, follower->parent_before, own);
    physics3_body_move_to(world, child->body, pose3_within_limits(transform3_pose_out(parent, after, local->pose)));
  }
}

// A dynamic parent does not end quite where it was expected.
void followers_after_step(Scene *scene) {
  list_each (follower, state_of(scene)->followers, link) {
    Rigidbody3 *child = follower->rigidbody;
    Pose3 pose = physics3_body_pose(world3_of(scene), child->body);
    if (!follower->is_driven && !pose3_equal(pose, child->placed))
      transform3_of(child->base.object)->local.pose =
          transform3_pose_in(child->base.object->parent, follower->parent_before, pose);
    if (follower->is_driven ||
        !pose3_equal(transform3_world_pose(scene, child->base.object->parent), follower->parent_before))
      rigidbody3_place(scene, child);
  }
}
