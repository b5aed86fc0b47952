#include "3d/collision/pairs.h"

#include "core/tree_walk3.h"

// A new fat AABB covers this many steps of a body's present motion, but reaches no further ahead than its own size.
#define STEPS_AHEAD 4.0
// A collider is crowded if its fat AABB overlaps this many of other bodies.
enum { CROWD = 12 };
enum { COLLIDERS_PER_BLOCK = 128, SEARCHES_PER_BLOCK = 32, LOOK_AHEAD = 4, OVERLAP_BATCH = 64, BURST = 4096 };

ALWAYS_INLINE Bounds3 swept_bounds(const Collider3 *collider) {
  const ColliderMotion *motion = &collider->expected;
  return bounds3_grown(bounds3_swept(collider->bounds, vec3_load(motion->shift)), motion->swing);
}

ALWAYS_INLINE bool has_left_aabb(const Collider3 *collider, Bounds3 bounds) {
  return !aabb3_contains(collider->fat, aabb3_of(bounds3_grown(bounds, collider->margin)));
}

// Its path through the step is nearly straight, so it is enough to test both ends.
static bool leaves_trajectory(const Collider3 *collider) {
  const Trajectory *trajectory = &collider->trajectory;
  Vec3 start = vec3_sub(collider->center, vec3_load(trajectory->center));
  Vec3 end = vec3_add(start, vec3_sub(vec3_load(collider->expected.shift), vec3_load(trajectory->shift)));
  double room = trajectory->radius - collider3_reach(collider) - collider->expected.bend;
  return trajectory->steps < 1 || !(MAX(vec3_dot(start, start), vec3_dot(end, end)) < room * fabs(room));
}

// In two stages, since a body tells where its first collider is.
ALWAYS_INLINE void prefetch_ahead(const World3 *world, const int *bodies, int count) {
  if (count <= 2 * LOOK_AHEAD) return;
  prefetch_bytes(&world->bodies.items[bodies[LOOK_AHEAD + LOOK_AHEAD]], offsetof(Body3, mass));
  int collider = world->bodies.items[bodies[LOOK_AHEAD]].first_collider;
  if (collider != NONE) prefetch_bytes(&world->colliders.items[collider], offsetof(Collider3, first_pair));
}

// Gravity and forces count only for a body that is falling.
static void expect_motion(void *context, int begin, int end, int thread) {
  Stepper3 *stepper = context;
  World3 *world = stepper->world;
  double dt = stepper->dt;
  for (const int *index = stepper3_bodies(stepper).items + begin; begin < end; begin++, index++) {
    prefetch_ahead(world, index, end - begin);
    Body3 *body = &world->bodies.items[*index];
    Vec3 acceleration = body->constrained ? (Vec3){0} : body3_total_acceleration(body, world->settings.gravity);
    Vec3 shift = body->expected.shift = vec3_scale(vec3_along(body->velocity, acceleration, dt / 2), dt);
    Vec3 turn = body->expected.turn = vec3_scale(body->angular_velocity, dt);
    if (!body3_is_dynamic(body) && body->first_joint != NONE && body3_moves(body))
      stepper3_note(&stepper->scratch[thread], FOUND_DRIVERS, *index);
    EACH_BODY3_COLLIDER(world, *index, each) {
      Collider3 *collider = &world->colliders.items[each];
      collider3_set_motion(collider, &collider->expected, vec3_sub(collider->center, body->center), shift, turn);
      // A mesh that moves brings other triangles near, even within its fat AABB.
      if (has_left_aabb(collider, swept_bounds(collider)) || (collider->is_mesh && body3_moves(body)) ||
          (collider->has_trajectory && (stepper->scope || leaves_trajectory(collider))))
        stepper3_note(&stepper->scratch[thread], FOUND_LEFT_AABB, each);
    }
  }
}

static void refit_colliders(Stepper3 *stepper) {
  World3 *world = stepper->world;
  IntArray left = stepper3_gather(stepper, FOUND_LEFT_AABB);
  array_each (index, left) {
    Collider3 *collider = &world->colliders.items[*index];
    Vec3 shift = vec3_load(collider->expected.shift);
    double steps =
        MIN(STEPS_AHEAD - 1, (collider->core_reach + collider->shape->convex.radius) / MAX(vec3_length(shift), 1e-9));
    broad_phase3_move(world, *index, bounds3_swept(swept_bounds(collider), vec3_scale(shift, steps)));
    // A trajectory counts whole steps, and is not worth renewing for what is slow.
    if (collider->is_crowded && !stepper->scope && vec3_size(shift) > collider->margin)
      broad_phase3_set_trajectory(collider, STEPS_AHEAD + 1);
  }
}

// Where a collider may be during the step, in a mesh's frame.
ALWAYS_INLINE Aabb3 aabb_in_mesh(const Collider3 *mesh, const Collider3 *other) {
  const ColliderMotion *motion = &mesh->expected;
  Bounds3 bounds = aabb3_bounds(other->fat);
  if (!mesh->is_awake && quat_equal(mesh->pose.rotation, QUAT_IDENTITY))
    return aabb3_of((Bounds3){vec3_sub(bounds.min, mesh->pose.position), vec3_sub(bounds.max, mesh->pose.position)});
  double distance = vec3_distance(bounds3_center(bounds), mesh->center) + vec3_length(bounds3_size(bounds)) / 2;
  double travel =
      vec3_length(vec3_load(motion->shift)) + MIN(vec3_length(vec3_load(motion->turn)), 2) * distance + motion->bend;
  return aabb3_of(bounds3_posed(bounds3_grown(bounds, travel), pose3_relative(mesh->pose, POSE3_IDENTITY)));
}

bool triangle_is_near(const Collider3 *mesh, int triangle, const Collider3 *other) {
  return aabb3_overlaps(aabb3_of(triangle_bounds(mesh->shape->mesh, triangle)), aabb_in_mesh(mesh, other));
}

// Pairs that may be new. They are looked up a batch at a time, so that the table's entries can be fetched ahead.
typedef struct Overlaps {
  NewPair pairs[OVERLAP_BATCH];
  uint64_t keys[OVERLAP_BATCH];
  int count;
} Overlaps;

static void keep_new_pairs(const World3 *world, ThreadScratch3 *scratch, Overlaps *overlaps) {
  int unknown[OVERLAP_BATCH], count = 0;
  for (int i = 0; i < overlaps->count; i++) {
    unknown[count] = i;
    count += key_map_get(&world->pair_of_key, overlaps->keys[i]) == KEY_MAP_ABSENT;
  }
  for (int i = 0; i < count; i++) {
    const NewPair *pair = &overlaps->pairs[unknown[i]];
    if (pair->triangle != NONE || pair3_is_allowed(world, pair->collider[0], pair->collider[1]))
      array_push(HEAP, scratch->new_pairs, *pair);
  }
  overlaps->count = 0;
}

static inline void add_overlap(const World3 *world, ThreadScratch3 *scratch, Overlaps *overlaps, NewPair pair) {
  uint64_t key = overlaps->keys[overlaps->count] = pair3_key(pair.collider[0], pair.collider[1], pair.triangle);
  key_map_prefetch(&world->pair_of_key, key);
  overlaps->pairs[overlaps->count++] = pair;
  if (overlaps->count == OVERLAP_BATCH) keep_new_pairs(world, scratch, overlaps);
}

static void add_triangles(const Stepper3 *stepper, ThreadScratch3 *scratch, Overlaps *overlaps, int a, int b) {
  const World3 *world = stepper->world;
  const Collider3 *colliders = world->colliders.items;
  if (!pair3_is_allowed(world, a, b)) return;
  const Collider3 *mesh = &colliders[colliders[a].is_mesh ? a : b], *other = &colliders[colliders[a].is_mesh ? b : a];
  Aabb3 aabb = aabb_in_mesh(mesh, other);
  for (int count = stepper->kernels[0]->search_tree(&mesh->shape->mesh->tree, &aabb, &scratch->searched); count--;)
    add_overlap(world, scratch, overlaps, (NewPair){{a, b}, array_pop(scratch->searched)});
}

// Keeps those of a search's colliders that it is this one's turn to consider. Returns how many are on other bodies.
static int sift(const Collider3 *colliders, int index, IntArray *found) {
  const Collider3 *own = &colliders[index];
  int others = 0, kept = 0, *items = found->items;
  for (int i = 0; i < found->count; i++)
    prefetch_line(&colliders[items[i]].fat_changed), prefetch_line(&colliders[items[i]].trajectory.steps);
  for (int i = 0; i < found->count; i++) {
    const Collider3 *other = &colliders[items[i]];
    bool is_wanted = (other->body != own->body) & (!other->fat_changed | (items[i] > index));
    if (own->has_trajectory)
      is_wanted &= !(other->has_trajectory & trajectories_miss(&own->trajectory, &other->trajectory));
    others += other->body != own->body;
    items[kept] = items[i];
    kept += is_wanted;
  }
  found->count = kept;
  return others;
}

static void find_pairs(void *context, int begin, int end, int thread) {
  Stepper3 *stepper = context;
  const World3 *world = stepper->world;
  ThreadScratch3 *scratch = &stepper->scratch[thread];
  Collider3 *colliders = world->colliders.items;
  Overlaps overlaps;
  overlaps.count = 0;
  for (; begin < end; begin++) {
    int index = world->broad_phase.changed.items[begin];
    Collider3 *own = &colliders[index];
    if (!own->generation) continue;
    for (int tree = 0; tree < 2; tree++)
      stepper->kernels[0]->search_tree(&world->broad_phase.trees[tree], &own->fat, &scratch->searched);
    // A trigger judges the path that a body really took, so it keeps every pair.
    own->is_crowded = sift(colliders, index, &scratch->searched) >= CROWD && !own->settings.is_trigger && !own->is_mesh;
    while (scratch->searched.count) {
      int other = array_pop(scratch->searched);
      if (own->is_mesh | colliders[other].is_mesh) {
        add_triangles(stepper, scratch, &overlaps, index, other);
      } else {
        add_overlap(world, scratch, &overlaps, (NewPair){{index, other}, NONE});
      }
    }
  }
  keep_new_pairs(world, scratch, &overlaps);
}

// They are made in the order of their keys, whichever thread found them.
static bool create_pairs(Stepper3 *stepper) {
  World3 *world = stepper->world;
  ThreadScratch3 *all = &stepper->scratch[0];
  for (int thread = 1; thread < stepper->threads; thread++) {
    array_each (pair, stepper->scratch[thread].new_pairs) array_push(HEAP, all->new_pairs, *pair);
    stepper->scratch[thread].new_pairs.count = 0;
  }
  sorter_clear(&stepper->sorter);
  array_each (pair, all->new_pairs)
    sorter_add(&stepper->sorter, pair3_key(pair->collider[0], pair->collider[1], pair->triangle),
               (int)(pair - all->new_pairs.items));
  sorter_sort(&stepper->sorter);
  all->new_pairs.count = 0;
  const KeyedArray *sorted = &stepper->sorter.entries;
  stepper->pairs_jumped = sorted->count > world->active_pairs.count + BURST;
  if (stepper->pairs_jumped) pairs3_reserve(world, sorted->count);
  array_each (entry, *sorted) {
    if (arena_exhausted(world->arena)) return false;
    if (entry + LOOK_AHEAD <= &array_last(*sorted)) key_map_prefetch(&world->pair_of_key, entry[LOOK_AHEAD].key);
    const NewPair *pair = &all->new_pairs.items[entry->value];
    pair3_create(world, pair->collider[0], pair->collider[1], pair->triangle);
  }
  if (stepper->pairs_jumped) array_free(HEAP, all->new_pairs);
  return true;
}

bool pairs3_update(Stepper3 *stepper) {
  World3 *world = stepper->world;
  workers_run(stepper->workers, stepper3_bodies(stepper).count, stepper3_bodies_with(stepper, COLLIDERS_PER_BLOCK),
              expect_motion, stepper);
  IntArray drivers = stepper3_gather(stepper, FOUND_DRIVERS);
  array_each (body, drivers) sleep3_wake_neighbours(world, *body);
  refit_colliders(stepper);
  broad_phase3_tidy(world, &stepper->sorter);
  workers_run(stepper->workers, world->broad_phase.changed.count, SEARCHES_PER_BLOCK, find_pairs, stepper);
  return create_pairs(stepper);
}

static void advance_trajectory(Trajectory *trajectory, bool is_part_of_step) {
  for (int axis = 0; axis < 3; axis++) trajectory->center[axis] += trajectory->shift[axis];
  trajectory->steps = is_part_of_step ? 0 : trajectory->steps - 1;
}

static void follow_bodies(void *context, int begin, int end, int thread) {
  Stepper3 *stepper = context;
  World3 *world = stepper->world;
  for (const int *index = stepper3_bodies(stepper).items + begin; begin < end; begin++, index++) {
    prefetch_ahead(world, index, end - begin);
    const Body3 *body = &world->bodies.items[*index];
    EACH_BODY3_COLLIDER(world, *index, each) {
      Collider3 *collider = &world->colliders.items[each];
      Vec3 before = collider->center;
      collider3_follow(collider, body);
      collider3_set_motion(collider, &collider->moved, (Vec3){0}, vec3_sub(collider->center, before), body->moved.turn);
      if (collider->has_trajectory) advance_trajectory(&collider->trajectory, stepper->scope || body->is_subcycled);
      if (has_left_aabb(collider, collider->bounds)) stepper3_note(&stepper->scratch[thread], FOUND_LEFT_AABB, each);
    }
  }
}

void pairs3_follow_bodies(Stepper3 *stepper) {
  World3 *world = stepper->world;
  workers_run(stepper->workers, stepper3_bodies(stepper).count, stepper3_bodies_with(stepper, COLLIDERS_PER_BLOCK),
              follow_bodies, stepper);
  IntArray left = stepper3_gather(stepper, FOUND_LEFT_AABB);
  array_each (index, left) broad_phase3_move(world, *index, world->colliders.items[*index].bounds);
}
