// The quick methods of the narrow phase, against the general one that collision3d_test.c checks by brute force.
#include "3d/collision/proximity.h"
#include "random.h"
#include "unit.h"

#define MARGIN 0.02

extern const Kernels3 kernels3_scalar;

static Vec3 point_in_cube(Random *random) {
  double x = random_fraction(random), y = random_fraction(random), z = random_fraction(random);
  return (Vec3){x - 0.5, y - 0.5, z - 0.5};
}

// A third of them are turned only by right angles, which makes for ties.
static Shape3 *random_piece(Arena *arena, Piece *piece, SolidKind kind, Random *random) {
  Vec3 size = vec3_add(point_in_cube(random), (Vec3){0.7, 0.7, 0.7}), points[12],
       angles = vec3_scale(point_in_cube(random), 4);
  for (size_t i = 0; i < COUNT_OF(points); i++) points[i] = point_in_cube(random);
  Solid solid = {
      kind, .size = size, .radius = size.x / 3, .height = size.y, .points = points, .point_count = COUNT_OF(points)};
  Shape3 *shape = shape3_create(arena, &solid, MAT3_IDENTITY);
  if (random_fraction(random) < 1.0 / 3) angles = (Vec3){round(angles.x), round(angles.y), round(angles.z)};
  piece_of(piece, shape, NONE,
           (Pose3){vec3_scale(point_in_cube(random), 0.2), quat_from_euler(vec3_scale(angles, PI / 2))});
  return shape;
}

TEST(every_quick_method_finds_the_gap_of_touching_pieces) {
  static const SolidKind kinds[] = {SOLID_BOX, SOLID_SPHERE, SOLID_CAPSULE, SOLID_CYLINDER, SOLID_HULL};
  Arena *arena = arena_create(1 << 24);
  for (int seed = 0; seed < 15000; seed++) {
    Random random = random_seeded((uint64_t)seed);
    Piece first, second;
    Shape3 *shapes[2] = {random_piece(arena, &first, kinds[seed % 5], &random), NULL};
    shapes[1] = random_piece(arena, &second, kinds[seed / 5 % 5], &random);
    Vec3 *position = &second.convex.pose.position, away = vec3_normalized(point_in_cube(&random));
    *position = vec3_along(*position, away, 0.05 - convex_gap_along(&first.convex, &second.convex, away));
    Separation3 expected = convex_separation(&first.convex, &second.convex);
    *position = vec3_along(*position, expected.normal, -0.004 * random_fraction(&random) - expected.gap);
    expected = convex_separation(&first.convex, &second.convex);

    Vec3 guess = seed / 25 % 2 ? vec3_normalized(vec3_along(expected.normal, point_in_cube(&random), 0.01)) : (Vec3){0};
    Proximity found = pieces_proximity(&kernels3_scalar, &first, &second, MARGIN, INFINITY, guess);
    // A face is preferred to a better axis by a little, which keeps resting contacts from flickering.
    double allowed = first.packed && second.packed ? 0.06 * MARGIN : 2e-4, gap = found.separation.gap;
    if (gap < expected.gap - allowed ||
        fabs(convex_gap_along(&first.convex, &second.convex, found.separation.normal) - gap) > 1e-4)
      fail_msg("seed %d: a gap of %g, for %g", seed, gap, expected.gap);
    Manifold3 manifold = pieces_manifold(&first, &second, &found, MARGIN, 0);
    assert_true(manifold.count > 0);
    if (fabs(manifold.points[0].gap - expected.gap) > allowed + 2e-4)
      fail_msg("seed %d: the deepest point's gap is %g, for %g", seed, manifold.points[0].gap, expected.gap);
    for (int side = 0; side < 2; side++) shape3_destroy(arena, shapes[side]);
  }
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_quick_method_finds_the_gap_of_touching_pieces)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
