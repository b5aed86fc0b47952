#include "2d/dynamics/settling.h"

#include "2d/world/world.h"
#include "core/settling.h"

static bool is_limb(const PhysicsWorld *world, int body) {
  EACH_BODY_JOINT(world, body, end) {
    const Joint *joint = &world->joints.joints.items[end / 2];
    if (joint->kind == JOINT_HINGE && !joint->broken && isfinite(joint->settings.upper - joint->settings.lower))
      return true;
  }
  return false;
}

void settling_damp_limbs(PhysicsWorld *world, const Island *island, const int *bodies, double dt) {
  if (!island_may_settle(island)) return;
  RestTally tally = {0};
  for (int i = 0; i < island->bodies.count; i++) rest_tally_add(&tally, world->bodies.items[bodies[i]].still_time);
  unsigned stage = settling_stage(tally, island->bodies.count);
  if (stage == 0) return;
  double kept = settling_kept(stage, dt);
  for (int i = 0; i < island->bodies.count; i++) {
    Body *body = &world->bodies.items[bodies[i]];
    bool is_pushed = body->acceleration.x != 0 || body->acceleration.y != 0 || body->angular_acceleration != 0;
    if (is_pushed || !is_limb(world, bodies[i])) continue;
    body->settling = stage;
    body->velocity = vec2_scale(body->velocity, kept);
    body->angular_velocity *= kept;
  }
}
