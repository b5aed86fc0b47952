#include "2d/collision/surfaces.h"

#include "2d/collision/ghost_corners.h"
#include "2d/world/world.h"

// How far a corner may rise above a surface, as a fraction of the contact margin, and still count as level with it.
#define FLUSH_TOLERANCE 0.25

enum { WALKS_AT_ONCE = 64 };

static bool contains_point(const Shape *shape, Vec2 point) {
  Vec2 local = vec2_sub(point, shape->local_center);
  for (const Corner *corner = shape->hull.corners; corner < shape->hull.corners + shape->hull.count; corner++)
    if ((local.x - corner->x) * corner->normal_x + (local.y - corner->y) * corner->normal_y > 0) return false;
  return shape->hull.count > 2;
}

// Whether the face or corner with this normal lies against another piece of the same collider.
static bool is_inside_collider(const PhysicsWorld *world, int index, Vec2 normal) {
  const Shape *shape = &world->shapes.items[index];
  const Corner *corners = shape->hull.corners;
  if (shape->hull.count < 3) return false;
  double farthest = -INFINITY, clearance = shape->hull.margin * FLUSH_TOLERANCE;
  for (int i = 0; i < shape->hull.count; i++)
    farthest = MAX(farthest, normal.x * corners[i].x + normal.y * corners[i].y);
  Vec2 sum = {0, 0};
  int count = 0;
  for (int i = 0; i < shape->hull.count; i++) {
    if (normal.x * corners[i].x + normal.y * corners[i].y < farthest - clearance / 2) continue;
    sum = vec2_add(sum, (Vec2){corners[i].x, corners[i].y});
    count++;
  }
  Vec2 beyond = vec2_add(vec2_add(shape->local_center, vec2_scale(sum, 1.0 / count)), vec2_scale(normal, clearance));
  EACH_COLLIDER_SHAPE(world, shape->collider, other) {
    if (other != index && contains_point(&world->shapes.items[other], beyond)) return true;
  }
  return false;
}

static bool is_internal(const PhysicsWorld *world, int index, Vec2 normal, int mover) {
  return is_inside_collider(world, index, normal) || corner_is_ghost(world, index, normal, mover);
}

bool side_is_inner(const PhysicsWorld *world, int index, Vec2 normal) {
  return is_internal(world, index, normal, NONE);
}

bool one_way_blocks(const PhysicsWorld *world, const int shapes[2], const Manifold *manifold, bool was_resting) {
  float margin = CONTACT_MARGIN;
  for (int side = 0; side < 2; side++) {
    const Shape *shape = &world->shapes.items[shapes[side]];
    const ShapePose *pose = &world->poses.items[shapes[side]];
    margin = MIN(margin, shape->hull.margin);
    if (!shape->one_way) continue;
    Vec2 outward = vec2_scale((Vec2){manifold->normal_x, manifold->normal_y}, side ? -1 : 1);
    Vec2 normal = vec2_rotated_by(outward, (Vec2){pose->cosine, -pose->sine});
    if (vec2_dot(collider_up(&world->colliders.items[shape->collider]), normal) < ONE_WAY_FACING) return false;
    if (!was_resting && is_internal(world, shapes[side], normal, shapes[!side])) return false;
  }
  return was_resting || manifold_gap(manifold) > -margin * ONE_WAY_DEPTH;
}

double support_distance(const PhysicsWorld *world, int index, Vec2 origin, Vec2 direction) {
  const Hull *hull = &world->shapes.items[index].hull;
  const ShapePose *pose = &world->poses.items[index];
  Vec2 local = vec2_rotated_by(direction, (Vec2){pose->cosine, -pose->sine});
  double farthest = -INFINITY;
  for (int i = 0; i < hull->count; i++)
    farthest = MAX(farthest, local.x * hull->corners[i].x + local.y * hull->corners[i].y);
  return vec2_dot(vec2_sub(pose->center, origin), direction) + farthest + hull->radius;
}

static Vec2 normal_towards(const Contact *contact, int side) {
  return vec2_scale((Vec2){contact->manifold.normal_x, contact->manifold.normal_y}, side ? 1 : -1);
}

// Whether `suspect` is a ghost collision with a corner. `end` is the moving shape's end of another of its contacts,
// whose face covers the corner if the moving shape is wholly above that face and the corner is not.
static bool is_ghost_contact(const PhysicsWorld *world, int end, const Contact *suspect, int corner_side) {
  const Contact *support = &world->contacts.items[end / 2];
  if (support->at_corner || support->is_sensor || support->dropping) return false;
  // If two faces could each cover the other, the one that is reached first is kept.
  if (support->is_speculative && !suspect->at_corner && support->time_of_impact >= suspect->time_of_impact)
    return false;
  int mover = support->shape[end % 2], floor = support->shape[!(end % 2)], corner = suspect->shape[corner_side];
  const Shape *shapes = world->shapes.items;
  if (shapes[floor].body != shapes[corner].body && (shapes[floor].dynamic || shapes[corner].dynamic)) return false;
  Vec2 up = normal_towards(support, end % 2), origin = world->poses.items[mover].center;
  // A rounded shape would be tipped by even a slightly different normal.
  if (vec2_dot(up, normal_towards(suspect, !corner_side)) > (shapes[mover].hull.radius > 0 ? 1 - 1e-7 : 0.99))
    return false;
  double level = support_distance(world, floor, origin, up);
  return support_distance(world, corner, origin, up) < level + suspect->margin * FLUSH_TOLERANCE &&
         -support_distance(world, mover, origin, vec2_scale(up, -1)) > level - 2 * suspect->margin;
}

// A search for a contact that shows `suspect` to be a ghost collision with its shape on `side`. It goes through the
// contacts of the other shape, and has got as far as `end`.
typedef struct SeamWalk {
  Contact *suspect;
  int side, end;
} SeamWalk;

// The walks take turns, so that each one's next contact has time to be fetched.
static void finish_walks(const PhysicsWorld *world, SeamWalk *walks, int count) {
  for (SeamWalk *walk = walks; walk < walks + count; walk++) {
    walk->end = world->shapes.items[walk->suspect->shape[!walk->side]].first_contact;
    PREFETCH(&world->contacts.items[walk->end / 2]);
  }
  while (count > 0) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      SeamWalk walk = walks[i];
      if (is_ghost_contact(world, walk.end, walk.suspect, walk.side)) {
        contact_suspend(walk.suspect);
        continue;
      }
      walk.end = world->contacts.items[walk.end / 2].next[walk.end % 2];
      PREFETCH(&world->contacts.items[MAX(walk.end, 0) / 2]);
      walks[kept] = walk;
      kept += walk.end != NONE;
    }
    count = kept;
  }
}

void seams_smooth(PhysicsWorld *world, IntArray *suspects) {
  SeamWalk walks[WALKS_AT_ONCE];
  for (int next = 0; next < suspects->count;) {
    int count = 0;
    for (; next < suspects->count && count + 2 <= WALKS_AT_ONCE; next++) {
      Contact *contact = &world->contacts.items[suspects->items[next]];
      for (int side = 0; side < 2; side++) {
        walks[count] = (SeamWalk){contact, side, NONE};
        count += contact->may_be_seam >> side & 1;
      }
    }
    finish_walks(world, walks, count);
  }
  suspects->count = 0;
}
