// Carries static and kinematic bodies along with a moving body above them. A carrier at rest costs the same whatever
// it carries, and no other body costs anything here.
#include <stdlib.h>

#include "rigidbody_state.h"
#include "transform.h"

static void board(Scene *scene, Rigidbody *passenger, Rigidbody *carrier) {
  Steering *steering = rigidbody_steering(scene, carrier);
  rigidbody_steering(scene, passenger)->carrier = carrier;
  list_append(steering->passengers, passenger, steering->aboard);
  if (steering->carrier_slot) return;
  array_push(scene->arena, scene->carriers, carrier);
  steering->carrier_slot = scene->carriers.count;
  scene->carriers_unsorted = true;
}

static void alight(Scene *scene, Rigidbody *passenger) {
  Steering *steering = passenger->steering->carrier->steering;
  passenger->steering->carrier = NULL;
  list_remove(steering->passengers, passenger, steering->aboard);
  if (steering->passengers.first) return;
  Rigidbody *last = array_pop(scene->carriers);
  scene->carriers.items[steering->carrier_slot - 1] = last;
  last->steering->carrier_slot = steering->carrier_slot;
  steering->carrier_slot = 0;
  scene->carriers_unsorted = true;
}

void carry_enlist(Scene *scene, Rigidbody *rigidbody, Rigidbody *carrier) {
  const Steering *steering = rigidbody->steering;
  if (steering && steering->carrier_slot) scene->carriers_unsorted = true; // its depth may have changed
  const Rigidbody *former = steering ? steering->carrier : NULL;
  if (carrier == former) return;
  if (former) alight(scene, rigidbody);
  if (carrier) board(scene, rigidbody, carrier);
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

static Pose parent_pose_on(const Rigidbody *passenger, Pose carrier) {
  return transform_pose_on(passenger->base.object->local.parent, carrier);
}

// Whether the step itself moves it with its parent, so that it takes along what stands on it.
static bool rides(const Rigidbody *passenger, const Steering *carrier) {
  return passenger->type == BODY_KINEMATIC &&
         !pose_equal(parent_pose_on(passenger, carrier->expected), parent_pose_on(passenger, carrier->before_step));
}

static void ride(Scene *scene, Rigidbody *passenger, const Steering *carrier) {
  Placement *local = &passenger->base.object->local;
  Pose parent_after = parent_pose_on(passenger, carrier->expected);
  // What it does by its own velocity adds to the ride, but a goal is a place in the world.
  Pose own = expected_pose(scene, passenger);
  if (rigidbody_has_goal(scene, passenger)) {
    local->pose = transform_pose_in(local->parent, parent_after, own);
    return;
  }
  if (!pose_equal(own, passenger->steering->placed))
    local->pose = transform_pose_in(local->parent, parent_pose_on(passenger, carrier->before_step), own);
  rigidbody_set_goal(scene, passenger,
                     pose_within_limits(transform_pose_out(local->parent, parent_after, local->pose)));
}

void carry_before_step(Scene *scene) {
  if (scene->carriers_unsorted && scene->carriers.count > 1) {
    qsort((void *)scene->carriers.items, (size_t)scene->carriers.count, sizeof(Rigidbody *), parents_first);
  }
  scene->carriers_unsorted = false;
  for (int i = 0; i < scene->carriers.count; i++) {
    const Rigidbody *carrier = scene->carriers.items[i];
    Steering *steering = carrier->steering;
    steering->carrier_slot = i + 1;
    steering->before_step = physics_body_pose(scene->world, carrier->body);
    steering->expected = expected_pose(scene, carrier);
    if (pose_equal(steering->expected, steering->before_step)) continue;
    list_each (passenger, steering->passengers, steering->aboard) {
      if (rides(passenger, steering)) ride(scene, passenger, steering);
    }
  }
}

// For a body whose parent moved unforeseen.
static void carry(Scene *scene, Rigidbody *passenger, const Steering *carrier) {
  Placement *local = &passenger->base.object->local;
  Pose parent_before = parent_pose_on(passenger, carrier->before_step);
  if (pose_equal(transform_world_pose(scene, local->parent), parent_before)) return;
  // What a kinematic body did by its own velocity adds to the ride.
  Pose pose = physics_body_pose(scene->world, passenger->body);
  if (!pose_equal(pose, passenger->steering->placed))
    local->pose = transform_pose_in(local->parent, parent_before, pose);
  rigidbody_place(scene, passenger);
}

static bool stood_still(const Scene *scene, const Rigidbody *carrier) {
  Pose before = carrier->steering->before_step;
  return pose_equal(carrier->steering->expected, before) &&
         pose_equal(physics_body_pose(scene->world, carrier->body), before);
}

void carry_after_step(Scene *scene) {
  array_each (carrier, scene->carriers) {
    if (stood_still(scene, *carrier)) continue;
    const Steering *steering = (*carrier)->steering;
    list_each (passenger, steering->passengers, steering->aboard) {
      if (rides(passenger, steering)) {
        rigidbody_place(scene, passenger); // a dynamic parent does not end quite where it was expected
      } else {
        carry(scene, passenger, steering);
      }
    }
  }
}
