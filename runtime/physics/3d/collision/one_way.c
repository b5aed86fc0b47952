#include "3d/collision/one_way.h"

#include "3d/collision/pair_motion.h"

// A one-way collider holds what is this nearly above it, as a cosine. Something that has been passing through it must
// be clear by the second, in margins, before it can land.
#define ONE_WAY_FACING 0.3
#define ONE_WAY_CLEARANCE 0.25F
// One-way colliders are joined by a point this far past an edge being this near another, both in margins.
#define SEAM_REACH 0.5
#define SEAM_WIDTH 0.1
// The sine of the tilt below which a normal at such an edge holds a body anyway.
#define MIN_SEAM_RISE 0.05

void one_way_judge(const World3 *world, const Pair3 *pair, Contact3 *contact, bool is_new) {
  for (int side = 0; side < 2; side++) {
    const Collider3 *collider = &world->colliders.items[pair->collider[side]];
    if (!collider->settings.one_way) continue;
    double facing = quat_unrotate(collider->pose.rotation, vec3_load(contact->normal)).y * (side ? -1 : 1);
    if (facing < ONE_WAY_FACING || (is_new && contact->end_separation < -contact->margin)) {
      contact->passes = true;
      return;
    }
    if (contact->end_separation > ONE_WAY_CLEARANCE * contact->margin) contact->passes = false;
  }
}

bool one_way_is_at_seam(const World3 *world, const Pair3 *pair, const Contact3 *contact) {
  if (!contact->is_on_edge || !world->colliders.items[pair->collider[0]].settings.one_way) return false;
  Vec3 up = quat_rotate(world->colliders.items[pair->collider[0]].pose.rotation, (Vec3){0, 1, 0});
  Vec3 normal = vec3_load(contact->normal), outwards = vec3_across(normal, up);
  if (vec3_length(outwards) < MIN_SEAM_RISE) return false;
  Vec3 edge = vec3_along(vec3_add(contact3_arm(contact, 0), vec3_load(contact->shift)), normal, -contact->gap[0]);
  Convex probe = {.pose = {vec3_along(edge, vec3_normalized(outwards), SEAM_REACH * contact->margin), QUAT_IDENTITY}};
  EACH_PAIR_END(world, pair->collider[1], end) {
    const Pair3 *other = &world->pairs.items[end / 2];
    if (other == pair || end % 2 == 0 || other->is_trigger ||
        !world->colliders.items[other->collider[0]].settings.one_way)
      continue;
    PairPaths paths;
    pair_paths_begin(&paths, world, other);
    if (convex_separation(&paths.pieces[0].convex, &probe).gap < SEAM_WIDTH * contact->margin) return true;
  }
  return false;
}
