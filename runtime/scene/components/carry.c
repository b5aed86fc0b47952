// Carries static and kinematic bodies along with a moving body above them. No other body costs anything here.
#include <stdlib.h>

#include "rigidbody_state.h"
#include "transform.h"

void carry_enlist(Scene *scene, Rigidbody *rigidbody, bool carried) {
  bool listed = rigidbody->steering && rigidbody->steering->carried_slot;
  if (carried && !listed) {
    array_push(scene->arena, scene->carried, rigidbody);
    rigidbody->steering->carried_slot = scene->carried.count;
  } else if (!carried && listed) {
    Rigidbody *last = array_pop(scene->carried);
    scene->carried.items[rigidbody->steering->carried_slot - 1] = last;
    last->steering->carried_slot = rigidbody->steering->carried_slot;
    rigidbody->steering->carried_slot = 0;
  } else if (!carried) {
    return;
  }
  scene->carried_unsorted = true; // also for one that stays, whose depth may have changed
}

static int parents_first(const void *left, const void *right) {
  const Object *a = (*(Rigidbody *const *)left)->base.object, *b = (*(Rigidbody *const *)right)->base.object;
  return a->depth != b->depth ? a->depth - b->depth : (a->serial > b->serial) - (a->serial < b->serial);
}

// Where the coming step will leave a body, if nothing acts on it.
static Pose expected_pose(Scene *scene, const Rigidbody *rigidbody) {
  if (rigidbody_has_goal(scene, rigidbody)) return rigidbody->steering->goal;
  double dt = scene_time(scene).dt;
  Pose pose = physics_body_pose(scene->world, rigidbody->body);
  double turn = physics_body_angular_velocity(scene->world, rigidbody->body) * dt;
  Vec2 shift = vec2_scale(physics_body_velocity(scene->world, rigidbody->body), dt);
  if (turn != 0) {
    Vec2 arm = vec2_sub(pose.position, rigidbody_mass(scene, rigidbody).world_center);
    shift = vec2_add(shift, vec2_sub(vec2_rotated(arm, turn), arm));
  }
  return (Pose){vec2_add(pose.position, shift), pose.rotation + turn};
}

// Has the step itself move a kinematic body with its parent, so that it takes along what stands on it. The parent is
// on a body, since a step can move it.
static void ride(Scene *scene, Rigidbody *rigidbody) {
  Placement *local = &rigidbody->base.object->local;
  Pose parent_after = transform_pose_on(local->parent, expected_pose(scene, local->parent->anchor));
  rigidbody->steering->riding =
      rigidbody->type == BODY_KINEMATIC && !pose_equal(parent_after, rigidbody->steering->parent_before_step);
  if (!rigidbody->steering->riding) return;
  // What it does by its own velocity adds to the ride, but a goal is a place in the world.
  Pose own = expected_pose(scene, rigidbody);
  if (rigidbody_has_goal(scene, rigidbody)) {
    local->pose = transform_pose_in(local->parent, parent_after, own);
    return;
  }
  if (!pose_equal(own, rigidbody->steering->placed))
    local->pose = transform_pose_in(local->parent, rigidbody->steering->parent_before_step, own);
  rigidbody_set_goal(scene, rigidbody,
                     pose_within_limits(transform_pose_out(local->parent, parent_after, local->pose)));
}

void carry_before_step(Scene *scene) {
  if (scene->carried_unsorted && scene->carried.count > 1) {
    qsort((void *)scene->carried.items, (size_t)scene->carried.count, sizeof(Rigidbody *), parents_first);
  }
  scene->carried_unsorted = false;
  for (int i = 0; i < scene->carried.count; i++) {
    Rigidbody *rigidbody = scene->carried.items[i];
    rigidbody->steering->carried_slot = i + 1;
    rigidbody->steering->parent_before_step = transform_world_pose(scene, rigidbody->base.object->local.parent);
    ride(scene, rigidbody);
  }
}

// For a body whose parent moved unforeseen.
static void carry(Scene *scene, Rigidbody *rigidbody) {
  Placement *local = &rigidbody->base.object->local;
  if (pose_equal(transform_world_pose(scene, local->parent), rigidbody->steering->parent_before_step)) return;
  // What a kinematic body did by its own velocity adds to the ride.
  Pose pose = physics_body_pose(scene->world, rigidbody->body);
  if (!pose_equal(pose, rigidbody->steering->placed)) {
    local->pose = transform_pose_in(local->parent, rigidbody->steering->parent_before_step, pose);
  }
  rigidbody_place(scene, rigidbody);
}

void carry_after_step(Scene *scene) {
  array_each (rigidbody, scene->carried) {
    if ((*rigidbody)->steering->riding) {
      rigidbody_place(scene, *rigidbody); // a dynamic parent does not end quite where it was expected
    } else {
      carry(scene, *rigidbody);
    }
  }
}
