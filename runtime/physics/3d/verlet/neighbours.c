// Particles against each other, by a list of near pairs that is found in a hashed grid (Verlet's neighbour list).
#include "3d/verlet/particle_solver.h"
#include "core/particle_contact.h"
#include "hash.h"

// In radii: how far a particle may move before the list is made again.
#define SKIN 0.5
// In metres per second. A pile needs its overlaps to push, but particles that start inside each other must not be
// flung.
#define MAX_SPRINGBACK 1.5
// In a crowd that is denser than any packing, a particle looks at no more than this many others in each cell.
enum { MAX_IN_CELL = 24 };

typedef struct Cell {
  int64_t x, y, z;
} Cell;

static Cell cell_of(Vec3 point, double per_size) {
  return (Cell){(int64_t)floor(point.x * per_size), (int64_t)floor(point.y * per_size),
                (int64_t)floor(point.z * per_size)};
}

// Cells that follow each other along x have buckets that do, which keeps a search in few cache lines.
static int bucket_of(Cell cell, int buckets) {
  return (int)((hash_u64((uint64_t)cell.y, (uint64_t)cell.z * 0x9e3779b1U) + (uint64_t)cell.x) &
               (uint64_t)(buckets - 1));
}

static bool can_meet(const ParticleScratch *scratch, int a, int b) {
  int first = scratch->points.items[a].cluster, second = scratch->points.items[b].cluster;
  const Verlet3 *own = scratch->clusters.items[first].verlet;
  const VerletSettings3 *other = &scratch->clusters.items[second].verlet->settings;
  if (first == second) return own->settings.self_collision && (own->links.count == 0 || a - b > 1);
  return !((own->settings.ignored_layers >> other->layer | other->ignored_layers >> own->settings.layer) & 1);
}

static void list_in_bucket(ParticleScratch *scratch, int index, int bucket) {
  const Point *points = scratch->points.items, *own = &points[index];
  int seen = 0;
  for (int other = scratch->cell_heads.items[bucket] - 1; other != NONE && seen < MAX_IN_CELL;
       other = scratch->cell_nexts.items[other] - 1, seen++) {
    Vec3 apart = vec3_sub(points[other].position, own->position);
    double reach = (own->radius + points[other].radius) * (1 + SKIN);
    if (vec3_dot(apart, apart) < reach * reach && can_meet(scratch, index, other))
      array_push(HEAP, scratch->pairs, {{other, index}});
  }
}

// Each particle looks among those before it, and is then put into the grid itself.
static void list_pairs(ParticleScratch *scratch) {
  int buckets = 64;
  double largest = 0;
  while (buckets < 4 * scratch->points.count) buckets *= 2;
  array_each (point, scratch->points) largest = MAX(largest, point->radius);
  scratch->pairs.count = 0;
  array_resize(HEAP, scratch->cell_heads, buckets);
  array_resize(HEAP, scratch->cell_nexts, scratch->points.count);
  memset(scratch->cell_heads.items, 0, (size_t)buckets * sizeof(int));
  for (int index = 0; index < scratch->points.count; index++) {
    Point *point = &scratch->points.items[index];
    point->listed = point->position;
    Cell cell = cell_of(point->position, 1 / (2 * largest * (1 + SKIN)));
    for (int row = 0; row < 9; row++) {
      int first = bucket_of((Cell){cell.x - 1, cell.y + row % 3 - 1, cell.z + row / 3 - 1}, buckets);
      for (int step = 0; step < 3; step++) list_in_bucket(scratch, index, (first + step) & (buckets - 1));
    }
    int *head = &scratch->cell_heads.items[bucket_of(cell, buckets)];
    scratch->cell_nexts.items[index] = *head;
    *head = index + 1;
  }
  scratch->work += 2 * scratch->points.count;
}

static bool is_out_of_date(const ParticleScratch *scratch) {
  array_each (point, scratch->points)
    if (vec3_distance(point->position, point->listed) > SKIN * point->radius) return true;
  return false;
}

static void collide(const ParticleScratch *scratch, Point *a, Point *b, double per_h) {
  Vec3 apart = vec3_sub(b->position, a->position), relative = vec3_sub(b->velocity, a->velocity);
  double distance = vec3_length(apart), gap = distance - a->radius - b->radius;
  // Along an axis, a stack of particles that coincide would never spread.
  Vec3 normal = distance > 0 ? vec3_scale(apart, 1 / distance) : (Vec3){0.48, 0.8, 0.36};
  double normal_speed = vec3_dot(relative, normal), inverse_mass = a->inverse_mass + b->inverse_mass;
  double pressing = MIN(-gap * per_h, MAX_SPRINGBACK) - normal_speed;
  if (pressing <= 0 || inverse_mass == 0) return;
  if (gap < 0) pressing = particle_overlap_response(pressing, normal_speed);
  Vec3 slip = vec3_scale(vec3_across(relative, normal), PARTICLE_FRICTION_RELAXATION);
  double speed = vec3_length(slip);
  double most = pressing * sqrt(scratch->clusters.items[a->cluster].verlet->settings.friction *
                                scratch->clusters.items[b->cluster].verlet->settings.friction);
  Vec3 change = vec3_along(vec3_scale(slip, speed > most ? -most / speed : -1), normal, pressing);
  a->velocity = vec3_along(a->velocity, change, -a->inverse_mass / inverse_mass);
  b->velocity = vec3_along(b->velocity, change, b->inverse_mass / inverse_mass);
}

void neighbours_solve(ParticleScratch *scratch, double h, bool is_first) {
  if (scratch->clusters.count == 1 && !scratch->clusters.items[0].verlet->settings.self_collision) return;
  if (is_first || is_out_of_date(scratch)) list_pairs(scratch);
  array_each (pair, scratch->pairs)
    collide(scratch, &scratch->points.items[pair->points[0]], &scratch->points.items[pair->points[1]], 1 / h);
}
