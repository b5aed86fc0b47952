#include "3d/collision/supports.h"

// A body rests if it is slower than this fraction of the impact.
#define RESTING_SPEED 0.05
// The cosine within which two contacts have the same normal.
#define LEVEL 0.999
enum { MAX_POINTS = 32, MAX_STACK = 8 };

// The points at which a body is held, seen along the line of an impact, which is at their origin.
typedef struct Footprint {
  int count;
  Vec3 points[MAX_POINTS];
} Footprint;

// The origin is outside their hull if all are on one side of the line to some one of them.
static bool surrounds_origin(const Footprint *footprint, Vec3 direction) {
  for (int i = 0; i < footprint->count; i++) {
    Vec3 across = vec3_cross(direction, footprint->points[i]);
    bool has_other_side = false;
    for (int j = 0; j < footprint->count; j++) has_other_side |= j != i && vec3_dot(across, footprint->points[j]) < 0;
    if (!has_other_side) return false;
  }
  return footprint->count >= 3;
}

// Returns false if the body would slide or tip. Otherwise `under` is the dynamic body that bears it, or NONE.
static bool is_braced(const World3 *world, int body, Vec3 point, Vec3 direction, int *under) {
  Footprint footprint = {0};
  *under = NONE;
  EACH_BODY3_COLLIDER(world, body, collider) EACH_PAIR_END(world, collider, end) {
    const Pair3 *pair = &world->pairs.items[end / 2];
    const Contact3 *contact = pair->contact == NONE ? NULL : &world->contacts.items[pair->contact];
    if (!contact || !(contact3_load(contact) > 0)) continue;
    double facing = vec3_dot(vec3_load(contact->normal), direction) * (end % 2 ? -1 : 1);
    if (facing < MIN(LEVEL, 1 / sqrtf(1 + contact->friction * contact->friction))) continue;
    int other = world->colliders.items[pair->collider[!(end % 2)]].body;
    if (world->bodies.items[other].settings.type != BODY_STATIC) {
      if (*under != NONE && *under != other) continue;
      *under = other;
    }
    Vec3 origin = vec3_sub(pair3_body(world, pair, 1)->center, point);
    for (int i = 0; i < contact->count && footprint.count < MAX_POINTS; i++)
      footprint.points[footprint.count++] = vec3_across(vec3_add(origin, contact3_arm(contact, i)), direction);
  }
  return surrounds_origin(&footprint, direction);
}

static bool is_supported(const World3 *world, int index, Vec3 point, Vec3 direction, double speed) {
  for (int depth = 0; depth < MAX_STACK && index != NONE; depth++) {
    const Body3 *body = &world->bodies.items[index];
    if (vec3_length(body->velocity) + vec3_length(body->angular_velocity) * body->reach > RESTING_SPEED * speed)
      return false;
    if (!body3_is_dynamic(body)) return true;
    if (!is_braced(world, index, point, direction, &index)) return false;
  }
  return index == NONE;
}

void support_judge(World3 *world, int index, double dt) {
  const Pair3 *pair = &world->pairs.items[index];
  Contact3 *contact = &world->contacts.items[pair->contact];
  Vec3 normal = vec3_load(contact->normal),
       point =
           vec3_add(pair3_body(world, pair, 1)->center, vec3_add(contact3_arm(contact, 0), vec3_load(contact->shift)));
  double speed = -vec3_dot(vec3_load(contact->approach), normal);
  bool bounces = contact->restitution > 0 && body3_is_dynamic(pair3_body(world, pair, 0)) &&
                 speed * dt > contact->separation[0] &&
                 speed > MIN_BOUNCE_SPEED + SETTLING_TIME * vec3_length(world->settings.gravity);
  contact->immovable_sides = 0;
  for (int side = 0; side < 2 && bounces && !contact->immovable_sides; side++)
    if (is_supported(world, world->colliders.items[pair->collider[side]].body, point,
                     side ? normal : vec3_negated(normal), speed))
      contact->immovable_sides = (uint8_t)(1 << side);
  contact3_sync(world, pair->contact);
}
