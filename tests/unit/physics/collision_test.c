// Manifolds, sweeps and the broad phase, against brute force.
#include "2d/collision/narrow_phase.h"
#include "2d/world/world.h"
#include "core/tree_walk.h"
#include "reference.h"
#include "rig.h"

typedef struct Mover {
  Piece piece;
  Pose pose;
  Vec2 velocity;
  double angular_velocity;
} Mover;

static Mover random_mover(Random *random, double range) {
  Mover mover = {.piece = random_piece(random, 1)};
  mover.pose.position.x = roll(random, -range, range);
  mover.pose.position.y = roll(random, -range, range);
  mover.pose.rotation = roll(random, -PI, PI);
  return mover;
}

static double distance_at(const Mover movers[2], double time) {
  Piece placed[2];
  for (int i = 0; i < 2; i++)
    placed[i] =
        piece_at(movers[i].piece, (Pose){vec2_add(movers[i].pose.position, vec2_scale(movers[i].velocity, time)),
                                         movers[i].pose.rotation + movers[i].angular_velocity * time});
  return piece_distance(&placed[0], &placed[1]);
}

static ManifoldResult input(const Mover movers[2]) {
  Corner corners[2][HULL_MAX_CORNERS];
  Hull hulls[2];
  ShapePose poses[2];
  for (int i = 0; i < 2; i++) {
    hulls[i] = hull_from_piece(&movers[i].piece, (Vec2){0, 0}, corners[i]);
    Vec2 turn = vec2_from_angle(movers[i].pose.rotation);
    poses[i] = (ShapePose){.center = movers[i].pose.position,
                           .cosine = (float)turn.x,
                           .sine = (float)turn.y,
                           .velocity_x = (float)movers[i].velocity.x,
                           .velocity_y = (float)movers[i].velocity.y,
                           .angular_velocity = (float)movers[i].angular_velocity,
                           .sweeps = 1};
  }
  ManifoldResult result;
  collide_pairs(kernels_for(physics_simd_best()),
                &(PairInput){.hull = {&hulls[0], &hulls[1]}, .pose = {&poses[0], &poses[1]}}, &result, 1, 1);
  return result;
}

TEST(a_manifold_gives_the_depth_and_the_way_out) {
  Random random = random_seeded(1);
  int checked = 0;
  for (int round = 0; round < 40000; round++) {
    Mover movers[2] = {random_mover(&random, 1), random_mover(&random, 1)};
    double distance = distance_at(movers, 0);
    if (distance > -0.01 || distance < -0.1) continue;
    checked++;
    ManifoldResult result = input(movers);
    if (result.gap == NO_POINT) fail_msg("round %d: an overlap of %g was missed", round, -distance);
    assert_near(result.gap, distance, 0.002);
    movers[1].velocity = (Vec2){result.manifold.normal_x, result.manifold.normal_y};
    assert_near(distance_at(movers, -distance), 0, 0.002);
  }
  assert_in_range(checked, 1000, 40000);
}

TEST(a_sweep_finds_the_first_hit_and_no_other) {
  enum { SAMPLES = 400 };
  Random random = random_seeded(2);
  int hits = 0, misses = 0;
  for (int round = 0; round < 1500; round++) {
    Mover movers[2] = {random_mover(&random, 1), random_mover(&random, 4)};
    movers[1].velocity = vec2_scale(movers[1].pose.position, -roll(&random, 0, 3));
    for (int i = 0; i < 2; i++) movers[i].angular_velocity = round % 2 ? roll(&random, -6, 6) : 0;
    if (distance_at(movers, 0) < 0.05) continue;
    // Turning hulls may brush each other unseen, by a tenth of their thickness.
    double depth = round % 2 ? 0.2 : 0.005, nearest = INFINITY, deep_at = INFINITY;
    for (int sample = 0; sample <= SAMPLES && deep_at > 1; sample++) {
      double distance = distance_at(movers, (double)sample / SAMPLES);
      nearest = MIN(nearest, distance);
      if (distance < -depth) deep_at = (double)sample / SAMPLES;
    }
    ManifoldResult result = input(movers);
    bool hit = result.gap < CONTACT_MARGIN && result.time_of_impact < 1;
    if (deep_at <= 1 && !(hit && result.time_of_impact <= deep_at))
      fail_msg("round %d: the hit at %g was missed", round, deep_at);
    if (hit) assert_near(distance_at(movers, result.time_of_impact), 0, depth);
    hits += hit;
    misses += nearest > 0.01;
  }
  assert_in_range(hits, 200, 1500);
  assert_in_range(misses, 200, 1500);
}

static bool was_solved_directly(const PhysicsWorld *world, int shape) {
  return world->shapes.items[shape].hull.count && world->broad_phase.changes.items[shape] &&
         world->bodies.items[world->shapes.items[shape].body].solved_directly;
}

static void check_no_pair_is_missing(const PhysicsWorld *world, const bool *was_awake) {
  KeyMap listed = {0};
  array_each (pair, world->broad_phase.candidates) {
    if (pair->a == NONE) continue;
    assert_int_equal(key_map_get(&listed, key_of_pair(pair->a, pair->b)), KEY_MAP_ABSENT);
    const uint8_t *changes = world->broad_phase.changes.items;
    assert_true(changes[pair->a] || changes[pair->b] || pair_is_candidate(world, pair->a, pair->b));
    key_map_set(HEAP, &listed, key_of_pair(pair->a, pair->b), 0);
  }
  // The direct solver finds its own pairs, and marks its shapes for the next step's broad phase.
  for (int a = 0; a < world->shapes.count; a++)
    for (int b = 0; was_awake[a] && b < world->shapes.count; b++)
      if (!was_solved_directly(world, a) && !was_solved_directly(world, b) && world->shapes.items[b].hull.count &&
          world->shapes.items[a].tree == TREE_AWAKE &&
          aabb_overlaps(world->poses.items[a].aabb, world->poses.items[b].aabb) && pair_is_candidate(world, a, b))
        assert_int_equal(key_map_get(&listed, key_of_pair(a, b)), 0);
  key_map_free(HEAP, &listed);
}

TEST(the_broad_phase_lists_each_pair_once_through_any_edits) {
  enum { BODIES = 700 };
  Rig rig = rig_open(10);
  rig_floor(&rig);
  Random random = random_seeded(3);
  BodyId bodies[BODIES] = {0};
  for (int step = 0; step < 150; step++) {
    for (int edit = 0; edit < (step % 50 ? 3 : BODIES); edit++) {
      BodyId *body = &bodies[(int)roll(&random, 0, BODIES)];
      double x = roll(&random, -150, 150), y = roll(&random, 0, 6), size = roll(&random, 0.2, 2);
      if (physics_body_valid(rig.world, *body) && edit % 2) {
        physics_body_set_pose(rig.world, *body, (Pose){{x, y}, size});
        continue;
      }
      if (physics_body_valid(rig.world, *body)) physics_body_destroy(rig.world, *body);
      *body = rig_add(&rig, (BodyType)roll(&random, 0, 3), box_outline(edit % 97 == 5 ? 40 : size, size), x, y);
      if (size < 0.5) physics_body_set_sleeping(rig.world, *body, true);
    }
    bool was_awake[BODIES + 1] = {0};
    for (int shape = 0; shape < rig.world->shapes.count; shape++)
      was_awake[shape] = rig.world->shapes.items[shape].hull.count && rig.world->shapes.items[shape].tree == TREE_AWAKE;
    rig_step(&rig, 1);
    rig_validate(&rig);
    check_no_pair_is_missing(rig.world, was_awake);
  }
  rig_close(&rig);
}

// Absurd forces can take a particle to infinity within a step.
TEST(an_infinite_search_of_a_tree_finds_only_its_items) {
  Tree tree = {0};
  for (int item = 0; item < 20; item++) tree_insert(HEAP, &tree, item, (Aabb){(float)item, 0, (float)item + 1, 1});
  TreeWalk walk = tree_walk(&tree, (Aabb){-INFINITY, -INFINITY, INFINITY, INFINITY}, 0);
  for (int slot = 0; slot < 20; slot++) assert_int_equal(tree_walk_next(&walk), slot);
  assert_int_equal(tree_walk_next(&walk), NONE);
  tree_free(HEAP, &tree);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_manifold_gives_the_depth_and_the_way_out),
      cmocka_unit_test(a_sweep_finds_the_first_hit_and_no_other),
      cmocka_unit_test(the_broad_phase_lists_each_pair_once_through_any_edits),
      cmocka_unit_test(an_infinite_search_of_a_tree_finds_only_its_items),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
