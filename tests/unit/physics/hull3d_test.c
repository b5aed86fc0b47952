// Hulls of random and degenerate clouds, and the mass of solids.
#include "solids.h"
#include "unit.h"

typedef ARRAY(Vec3) Cloud;

static void scatter(Cloud *cloud, Random *random) {
  double scale = pow(10, solid_between(random, -3, 3));
  Pose3 pose = {vec3_scale(solid_direction(random), 10 * scale), QUAT_IDENTITY};
  if (random_fraction(random) < 0.7) pose.rotation = solid_rotation(random);
  array_each (point, *cloud) *point = pose3_point(pose, vec3_scale(*point, scale));
  for (int i = cloud->count - 1; i > 0; i--) {
    Vec3 *other = &cloud->items[(int)solid_between(random, 0, i + 1)], swapped = *other;
    *other = cloud->items[i];
    cloud->items[i] = swapped;
  }
}

// `slack` is the fraction of the extent by which a point may be outside.
static void assert_hull_of(const Polyhedron *hull, const Cloud *cloud, double slack) {
  double extent = cloud_extent(cloud->items, cloud->count), tolerance = 3 * FACE_TOLERANCE * extent;
  Convex convex = {{{0, 0, 0}, QUAT_IDENTITY}, .polyhedron = hull};
  array_each (point, *cloud) assert_true(solid_height_above(&convex, *point) <= tolerance + slack * extent);
  array_each (vertex, hull->vertices) {
    bool is_given = false;
    array_each (point, *cloud) is_given |= vec3_equal(*point, *vertex);
    assert_true(is_given);
  }
  array_each (face, hull->faces) {
    assert_near(vec3_length(face->normal), 1, 1e-12);
    for (int i = 0; i < face->count; i++) {
      Vec3 from = face_corner(hull, face, i), to = face_corner(hull, face, (i + 1) % face->count);
      assert_near(vec3_dot(from, face->normal), face->offset, tolerance);
      Vec3 outwards = vec3_normalized(vec3_cross(vec3_sub(to, from), face->normal));
      for (int other = 0; other < face->count; other++)
        assert_true(vec3_dot(vec3_sub(face_corner(hull, face, other), from), outwards) <= tolerance);
    }
  }
  array_each (edge, hull->edges) {
    for (int i = 0; i < 4; i++) {
      const PolyhedronFace *face = &hull->faces.items[edge->faces[i / 2]];
      assert_near(vec3_dot(hull->vertices.items[edge->vertices[i % 2]], face->normal), face->offset, tolerance);
    }
  }
  assert_true(hull->mass.volume > 0 && solid_height_above(&convex, hull->mass.center) < 0);
}

static Polyhedron hull_of(Cloud *cloud, double slack) {
  Polyhedron hull = {0};
  assert_null(polyhedron_from_points(HEAP, &hull, cloud->items, cloud->count));
  assert_hull_of(&hull, cloud, slack);
  return hull;
}

static void assert_counts(Cloud *cloud, int vertices, int edges, int faces) {
  Polyhedron hull = hull_of(cloud, 0);
  assert_int_equal(hull.vertices.count, vertices);
  assert_int_equal(hull.edges.count, edges);
  assert_int_equal(hull.faces.count, faces);
  polyhedron_free(HEAP, &hull);
  array_free(HEAP, *cloud);
}

TEST(a_random_cloud_is_inside_its_hull) {
  Random random = random_seeded(1);
  for (int trial = 0; trial < 600; trial++) {
    Cloud cloud = {0};
    Vec3 shape = {1, pow(10, solid_between(&random, -2, 0)), pow(10, solid_between(&random, -2, 0))};
    for (int count = (int)solid_between(&random, 12, 200); count > 0; count--) {
      Vec3 point = solid_direction(&random);
      if (trial % 3 == 1) point = vec3_scale(point, random_fraction(&random));
      if (trial % 3 == 2) point = (Vec3){round(3 * point.x), round(3 * point.y), round(3 * point.z)};
      array_push(HEAP, cloud, vec3_times(point, shape));
    }
    scatter(&cloud, &random);
    Polyhedron hull = hull_of(&cloud, 0);
    polyhedron_free(HEAP, &hull);
    array_free(HEAP, cloud);
  }
}

TEST(a_block_of_repeated_and_rounded_points_has_six_faces) {
  Random random = random_seeded(2);
  for (int trial = 0; trial < 200; trial++) {
    Cloud cloud = {0};
    int side = 2 + trial % 7;
    for (int i = 0; i < 2 * side * side * side; i++) {
      int x = i % side, y = i / side % side, z = i / (side * side) % side;
      array_push(HEAP, cloud, (Vec3){x, 0.3 * y, 2 * z});
    }
    scatter(&cloud, &random);
    array_each (point, cloud) *point = (Vec3){(float)point->x, (float)point->y, (float)point->z};
    assert_counts(&cloud, 8, 12, 6);
  }
}

TEST(prisms_and_cones_keep_their_whole_faces) {
  Random random = random_seeded(3);
  for (int sides = 3; sides <= 100; sides++) {
    Cloud prism = {0}, cone = {0};
    array_push(HEAP, cone, (Vec3){0, 2, 0});
    for (int i = 0; i < sides; i++) {
      Vec2 spoke = vec2_from_angle(2 * PI * i / sides);
      for (int level = 0; level < 3; level++) array_push(HEAP, prism, (Vec3){spoke.x, level, spoke.y});
      array_push(HEAP, cone, (Vec3){spoke.x, 0, spoke.y});
    }
    scatter(&prism, &random);
    scatter(&cone, &random);
    assert_counts(&prism, 2 * sides, 3 * sides, sides + 2);
    assert_counts(&cone, sides + 1, 2 * sides, sides + 1);
  }
}

TEST(a_cloud_with_too_many_corners_gets_a_close_fit) {
  Random random = random_seeded(4);
  Cloud cloud = {0};
  for (int i = 0; i < 20000; i++) array_push(HEAP, cloud, solid_direction(&random));
  Polyhedron hull = hull_of(&cloud, 0.015);
  assert_int_equal(hull.vertices.count, MAX_HULL_VERTICES);
  assert_near(hull.mass.volume, 4 * PI / 3, 0.15);
  polyhedron_free(HEAP, &hull);
  array_free(HEAP, cloud);
}

TEST(a_cloud_with_no_volume_is_refused) {
  Random random = random_seeded(5);
  for (int trial = 0; trial < 400; trial++) {
    Cloud cloud = {0};
    Vec3 shape = {trial % 4 > 0, trial % 4 > 1, trial % 4 > 2 ? 1e-5 : 0};
    for (int i = 0; i < 4 + trial % 50; i++) array_push(HEAP, cloud, vec3_times(solid_direction(&random), shape));
    scatter(&cloud, &random);
    Polyhedron hull = {0};
    assert_non_null(polyhedron_from_points(HEAP, &hull, cloud.items, cloud.count));
    assert_non_null(polyhedron_from_points(HEAP, &hull, cloud.items, trial % 4));
    assert_int_equal(hull.vertices.count, 0);
    array_free(HEAP, cloud);
  }
}

static double moment_about(Mat3 inertia, Vec3 axis) {
  return vec3_dot(axis, (Vec3){vec3_dot(inertia.x, axis), vec3_dot(inertia.y, axis), vec3_dot(inertia.z, axis)});
}

TEST(the_mass_of_each_solid_is_what_counting_points_finds) {
  enum { SAMPLES = 400000 };
  Random random = random_seeded(6);
  for (int trial = 0; trial < 2 * SOLID_KINDS; trial++) {
    Solid solid;
    solid_create(&solid, trial % SOLID_KINDS, 1, &random);
    Convex *convex = &solid.convex;
    convex->pose = (Pose3){{0, 0, 0}, QUAT_IDENTITY};
    MassProperties3 mass = convex->polyhedron           ? convex->polyhedron->mass
                           : convex_is_cylinder(convex) ? mass_of_cylinder(convex->core_radius, convex->half_height)
                                                        : mass_of_capsule(convex->radius, convex->half_height);
    Vec3 axis = solid_direction(&random), low, size, sum = {0, 0, 0};
    low = (Vec3){-solid_reach_along(convex, (Vec3){-1, 0, 0}), -solid_reach_along(convex, (Vec3){0, -1, 0}),
                 -solid_reach_along(convex, (Vec3){0, 0, -1})};
    size = vec3_sub((Vec3){solid_reach_along(convex, (Vec3){1, 0, 0}), solid_reach_along(convex, (Vec3){0, 1, 0}),
                           solid_reach_along(convex, (Vec3){0, 0, 1})},
                    low);
    double volume = 0, moment = 0, cell = size.x * size.y * size.z / SAMPLES;
    for (int i = 0; i < SAMPLES; i++) {
      // These three steps spread points evenly through a cube.
      Vec3 point = vec3_add(low, vec3_times(size, (Vec3){fmod(i * 0.8191725134, 1), fmod(i * 0.6710436067, 1),
                                                         fmod(i * 0.5497004779, 1)}));
      if (solid_height_above(convex, point) > 0) continue;
      Vec3 arm = vec3_cross(vec3_sub(point, mass.center), axis);
      volume += cell;
      sum = vec3_along(sum, point, cell);
      moment += cell * vec3_dot(arm, arm);
    }
    assert_near(mass.volume / volume, 1, 0.005);
    assert_near(vec3_distance(mass.center, vec3_scale(sum, 1 / volume)), 0, 0.002);
    assert_near(moment_about(mass.inertia, axis) / moment, 1, 0.01);
    solid_free(&solid);
  }
}

TEST(the_hull_of_a_turned_box_has_the_inertia_of_the_box) {
  Random random = random_seeded(7);
  Pose3 pose = {{100, -50, 3}, solid_rotation(&random)};
  Cloud cloud = {0};
  for (int i = 0; i < 8; i++)
    array_push(HEAP, cloud, pose3_point(pose, (Vec3){i & 1 ? 0.5 : -0.5, i & 2 ? 1 : -1, i & 4 ? 1.5 : -1.5}));
  Polyhedron hull = hull_of(&cloud, 0);
  assert_near(hull.mass.volume, 6, 1e-12);
  assert_near(vec3_distance(hull.mass.center, pose.position), 0, 1e-12);
  for (int i = 0; i < 20; i++) {
    Vec3 axis = solid_direction(&random);
    assert_near(moment_about(hull.mass.inertia, quat_rotate(pose.rotation, axis)),
                vec3_dot(vec3_times(axis, axis), (Vec3){6.5, 5, 2.5}), 1e-11);
  }
  polyhedron_free(HEAP, &hull);
  array_free(HEAP, cloud);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_random_cloud_is_inside_its_hull),
      cmocka_unit_test(a_block_of_repeated_and_rounded_points_has_six_faces),
      cmocka_unit_test(prisms_and_cones_keep_their_whole_faces),
      cmocka_unit_test(a_cloud_with_too_many_corners_gets_a_close_fit),
      cmocka_unit_test(a_cloud_with_no_volume_is_refused),
      cmocka_unit_test(the_mass_of_each_solid_is_what_counting_points_finds),
      cmocka_unit_test(the_hull_of_a_turned_box_has_the_inertia_of_the_box),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
