// Separations, manifolds and casts of random pairs of convex shapes, against searches that share no code with them.
#include "3d/collision/cast.h"
#include "3d/collision/manifold.h"
#include "3d/collision/separation.h"
#include "solids.h"
#include "unit.h"

enum { PAIR_KINDS = SOLID_KINDS * SOLID_KINDS };

typedef struct Pair {
  Random random;
  double size;
  Solid solids[2];
  Convex *first, *second;
} Pair;

static void pair_create(Pair *pair, int seed) {
  pair->random = random_seeded((uint64_t)seed);
  pair->size = pow(10, solid_between(&pair->random, -2, 2));
  solid_create(&pair->solids[0], seed % SOLID_KINDS, pair->size, &pair->random);
  solid_create(&pair->solids[1], seed / SOLID_KINDS % SOLID_KINDS, pair->size, &pair->random);
  pair->first = &pair->solids[0].convex;
  pair->second = &pair->solids[1].convex;
}

static void pair_free(Pair *pair) {
  for (int i = 0; i < 2; i++) solid_free(&pair->solids[i]);
}

static double gap_along(const Pair *pair, Vec3 axis) {
  return -solid_reach_along(pair->second, vec3_negated(axis)) - solid_reach_along(pair->first, axis);
}

// The real gap is the greatest along any axis. This finds nearly that, by trying many and then climbing from the best.
static double searched_gap(Pair *pair) {
  Vec3 best = {1, 0, 0};
  double most = gap_along(pair, best), step = 0.1;
  for (int i = 0; i < 1500; i++) {
    Vec3 axis = solid_direction(&pair->random);
    if (i >= 600) axis = vec3_normalized(vec3_along(best, axis, step *= 0.985));
    double gap = gap_along(pair, axis);
    if (gap <= most) continue;
    most = gap;
    best = axis;
  }
  return most;
}

// Moves the second to that gap from the first, along the line between their closest points from afar.
static void bring_to(Pair *pair, double gap) {
  Vec3 *position = &pair->second->pose.position, away = solid_direction(&pair->random);
  *position = vec3_along(*position, away, 0.05 * pair->size - gap_along(pair, away));
  Separation3 apart = convex_separation(pair->first, pair->second);
  *position = vec3_along(*position, apart.normal, gap - apart.gap);
}

#define assert_of_pair(condition)                                                                                      \
  if (!(condition)) fail_msg("seed %d: %s", seed, #condition)

TEST(no_axis_separates_better_than_the_one_that_is_found) {
  static const double gaps[] = {0.01, 1e-5, 1e-9, 0, -1e-5, -0.002, NAN, NAN};
  for (int seed = 0; seed < 40 * (int)COUNT_OF(gaps) * PAIR_KINDS; seed++) {
    Pair pair;
    pair_create(&pair, seed);
    double wanted = gaps[seed / PAIR_KINDS % (int)COUNT_OF(gaps)], size = pair.size;
    if (!isnan(wanted)) bring_to(&pair, wanted * size);
    Separation3 found = convex_separation(pair.first, pair.second);
    assert_near(vec3_length(found.normal), 1, 1e-12);
    assert_of_pair(fabs(gap_along(&pair, found.normal) - found.gap) <= 2e-5 * size);
    if (!isnan(wanted)) assert_of_pair(found.gap >= (wanted - 2e-5) * size);
    bool is_round = convex_is_cylinder(pair.first) || convex_is_cylinder(pair.second);
    assert_of_pair(found.gap >= searched_gap(&pair) - 2e-5 * size + (is_round ? MIN(found.gap, 0) / 4 : 0));
    assert_of_pair(fabs(solid_height_above(pair.first, found.points[0])) <= 1e-4 * size);
    assert_of_pair(fabs(solid_height_above(pair.second, found.points[1])) <= 1e-4 * size);
    pair_free(&pair);
  }
}

TEST(a_manifold_has_the_deepest_point_and_lies_on_both_shapes) {
  static const double gaps[] = {0.03, 0.005, 0, -0.002};
  for (int seed = 0; seed < 100 * (int)COUNT_OF(gaps) * PAIR_KINDS; seed++) {
    Pair pair;
    pair_create(&pair, seed);
    double size = pair.size, gap = gaps[seed / PAIR_KINDS % (int)COUNT_OF(gaps)] * size, margin = 0.01 * size;
    bring_to(&pair, gap);
    Manifold3 manifold = convex_manifold(pair.first, pair.second, margin);
    assert_of_pair((manifold.count > 0) == (gap < margin));
    if (manifold.count > 0)
      assert_of_pair(fabs(manifold.points[0].gap - gap_along(&pair, manifold.normal)) <= 2e-4 * size);
    for (const ManifoldPoint3 *point = manifold.points; point < manifold.points + manifold.count; point++) {
      Vec3 on_second = vec3_along(point->position, manifold.normal, point->gap);
      assert_of_pair(point->gap < margin && point->gap >= manifold.points[0].gap - 2e-4 * size);
      // Along a tilted capsule, the points are on the side that faces the other shape, and so a little inside it.
      assert_of_pair(fabs(solid_height_above(pair.first, point->position)) <=
                     (pair.first->radius > 0 ? margin - gap : 1e-3 * size));
      assert_of_pair(fabs(solid_height_above(pair.second, on_second)) <=
                     (pair.second->radius > 0 ? margin - gap : 1e-3 * size));
    }
    pair_free(&pair);
  }
}

static double area_of(const Manifold3 *manifold) {
  const ManifoldPoint3 *p = manifold->points;
  double most = 0;
  for (int i = 1; i < 4; i++) {
    Vec3 diagonal = vec3_sub(p[i].position, p[0].position),
         other = vec3_sub(p[i % 3 + 1].position, p[(i + 1) % 3 + 1].position);
    most = MAX(most, vec3_length(vec3_cross(diagonal, other)) / 2);
  }
  return most;
}

TEST(what_rests_on_a_floor_is_held_over_its_whole_base) {
  Random random = random_seeded(1);
  Polyhedron slab = {0}, cube = {0};
  polyhedron_from_box(HEAP, &slab, (Vec3){20, 1, 20});
  polyhedron_from_box(HEAP, &cube, (Vec3){1, 1, 1});
  Quat lying = quat_around((Vec3){0, 0, 1}, PI / 2);
  const struct {
    Convex shape;
    int count;
    double span; // the area of four points, or the distance of two
  } cases[] = {{{{.rotation = QUAT_IDENTITY}, .polyhedron = &cube}, 4, 1},
               {{{.rotation = QUAT_IDENTITY}, .half_height = 0.5, .core_radius = 0.5}, 4, 0.5},
               {{{.rotation = lying}, .half_height = 0.7, .core_radius = 0.5}, 2, 1.4},
               {{{.rotation = lying}, .half_height = 0.7, .radius = 0.5}, 2, 1.4},
               {{{.rotation = QUAT_IDENTITY}, .radius = 0.5}, 1, 0}};
  for (int seed = 0; seed < 2000; seed++) {
    Quat world = seed % 2 ? solid_rotation(&random) : QUAT_IDENTITY;
    Quat heading = quat_around((Vec3){0, 1, 0}, solid_between(&random, 0, 7));
    double gap = (const double[]){0.001, 0, -0.001}[seed % 3];
    Convex floor = {{{0, 0, 0}, world}, .polyhedron = &slab}, shape = cases[seed % 5].shape;
    shape.pose.position = quat_rotate(world, (Vec3){solid_between(&random, -9, 9), 1 + gap, 3});
    shape.pose.rotation = quat_compose(world, quat_compose(heading, shape.pose.rotation));
    bool is_swapped = seed / 30 % 2;
    Manifold3 manifold = convex_manifold(is_swapped ? &shape : &floor, is_swapped ? &floor : &shape, 0.02);
    assert_of_pair(manifold.count == cases[seed % 5].count);
    assert_near(vec3_distance(manifold.normal, quat_rotate(world, (Vec3){0, is_swapped ? -1 : 1, 0})), 0, 1e-6);
    for (int i = 0; i < manifold.count; i++) assert_near(manifold.points[i].gap, gap, 1e-6);
    if (manifold.count == 4) assert_near(area_of(&manifold), cases[seed % 5].span, 1e-6);
    if (manifold.count == 2)
      assert_near(vec3_distance(manifold.points[0].position, manifold.points[1].position), cases[seed % 5].span, 1e-6);
  }
  polyhedron_free(HEAP, &slab);
  polyhedron_free(HEAP, &cube);
}

// Steps along the ray, and then halves the step in which it entered. Returns infinity if it never does.
static double marched_distance(const Convex *target, Vec3 origin, Vec3 direction, double length) {
  enum { STEPS = 2000 };
  for (int i = 1; i <= STEPS; i++) {
    double inside = length * i / STEPS, outside = inside - length / STEPS;
    if (solid_height_above(target, vec3_along(origin, direction, inside)) > 0) continue;
    for (int halving = 0; halving < 40; halving++) {
      double middle = (inside + outside) / 2;
      *(solid_height_above(target, vec3_along(origin, direction, middle)) > 0 ? &outside : &inside) = middle;
    }
    return inside;
  }
  return INFINITY;
}

TEST(a_ray_stops_where_marching_along_it_enters) {
  int hits = 0;
  for (int seed = 0; seed < 4000; seed++) {
    Pair pair;
    pair_create(&pair, seed);
    double size = pair.size;
    Vec3 origin = vec3_scale(solid_direction(&pair.random), 3 * size);
    Vec3 direction = vec3_normalized(
        vec3_sub(vec3_along(pair.first->pose.position, solid_direction(&pair.random), 0.3 * size), origin));
    double expected = marched_distance(pair.first, origin, direction, 6 * size);
    CastResult3 hit;
    if (convex_cast(&(Convex){.pose = {origin, QUAT_IDENTITY}}, direction, 6 * size, pair.first, &hit)) {
      hits++;
      assert_of_pair(hit.distance <= expected && vec3_dot(hit.normal, direction) < 0);
      assert_of_pair(vec3_distance(hit.point, vec3_along(origin, direction, hit.distance)) <= 1e-6 * size);
      assert_of_pair(fabs(solid_height_above(pair.first, hit.point)) <= 1e-4 * size);
      assert_of_pair(solid_reach_along(pair.first, hit.normal) - vec3_dot(hit.point, hit.normal) <= 1e-3 * size);
      assert_false(
          convex_cast(&(Convex){.pose = {origin, QUAT_IDENTITY}}, direction, 0.999 * hit.distance, pair.first, &hit));
    } else {
      assert_of_pair(isinf(expected));
    }
    pair_free(&pair);
  }
  assert_in_range(hits, 1000, 3500);
}

TEST(a_cast_shape_stops_at_its_first_touch) {
  int hits = 0;
  for (int seed = 0; seed < 120 * PAIR_KINDS; seed++) {
    Pair pair;
    pair_create(&pair, seed);
    Vec3 direction = solid_direction(&pair.random), *position = &pair.second->pose.position;
    Vec3 start = *position = vec3_along(*position, direction, -4 * pair.size);
    CastResult3 hit = {.distance = 8 * pair.size}, found;
    bool meets = convex_cast(pair.second, direction, hit.distance, pair.first, &found);
    if (meets) hit = found;
    for (int i = 0; i <= 40; i++) {
      *position = vec3_along(start, direction, hit.distance * i / 40);
      assert_of_pair(convex_separation(pair.first, pair.second).gap >= -2e-5 * pair.size);
    }
    if (meets)
      assert_of_pair(fabs(solid_height_above(pair.first, hit.point)) <= 1e-4 * pair.size &&
                     fabs(solid_height_above(pair.second, hit.point)) <= 1e-4 * pair.size);
    hits += meets;
    pair_free(&pair);
  }
  assert_in_range(hits, 1000, 2900);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_axis_separates_better_than_the_one_that_is_found),
      cmocka_unit_test(a_manifold_has_the_deepest_point_and_lies_on_both_shapes),
      cmocka_unit_test(what_rests_on_a_floor_is_held_over_its_whole_base),
      cmocka_unit_test(a_ray_stops_where_marching_along_it_enters),
      cmocka_unit_test(a_cast_shape_stops_at_its_first_touch),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
