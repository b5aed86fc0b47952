// Carries static and kinematic bodies along with a moving body above them. No other body costs anything here.
#include <stdlib.h>

#include "rigidbody_state.h"
#include "transform.h"

void carry_enlist(Scene *scene, Rigidbody *rigidbody, bool carried) {
  if (carried && !rigidbody->carried_slot) {
    array_push(scene->arena, scene->carried, rigidbody);
    rigidbody->carried_slot = scene->carried.count;
  } else if (!carried && rigidbody->carried_slot) {
    Rigidbody *last = array_pop(scene->carried);
    scene->carried.items[rigidbody->carried_slot - 1] = last;
    last->carried_slot = rigidbody->carried_slot;
    rigidbody->carried_slot = 0;
  } else if (!carried) {
    return;
  }
  scene->carried_unsorted = true; // also for one that stays, whose depth may have changed
}

static int parents_first(const void *left, const void *right) {
  const Object *a = (*(Rigidbody *const *)left)->base.object, *b = (*(Rigidbody *const *)right)->base.object;
  return a->depth != b->depth ? a->depth - b->depth : (a->serial > b->serial) - (a->serial < b->serial);
}

void carry_before_step(Scene *scene) {
  if (scene->carried_unsorted && scene->carried.count > 1) {
    qsort((void *)scene->carried.items, (size_t)scene->carried.count, sizeof(Rigidbody *), parents_first);
  }
  scene->carried_unsorted = false;
  for (int i = 0; i < scene->carried.count; i++) {
    Rigidbody *rigidbody = scene->carried.items[i];
    rigidbody->carried_slot = i + 1;
    rigidbody->parent_before_step = transform_world_pose(scene, rigidbody->base.object->local.parent);
  }
}

static void carry(Scene *scene, Rigidbody *rigidbody) {
  Placement *local = &rigidbody->base.object->local;
  if (pose_equal(transform_world_pose(scene, local->parent), rigidbody->parent_before_step)) return;
  // What a kinematic body did by its own velocity adds to the ride.
  Pose pose = physics_body_pose(scene->world, rigidbody->body);
  if (!pose_equal(pose, rigidbody->placed)) {
    local->pose = transform_pose_in(local->parent, rigidbody->parent_before_step, pose);
  }
  rigidbody_place(scene, rigidbody);
}

void carry_after_step(Scene *scene) {
  array_each (rigidbody, scene->carried) carry(scene, *rigidbody);
}
