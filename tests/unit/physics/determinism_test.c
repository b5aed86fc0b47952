// The same bits for every vector width and thread count, and after a snapshot is restored.
#include "rig.h"

// One island large enough to be shared between threads, many small ones, and quick, bouncy bodies.
static void fill(Rig *rig) {
  rig_floor(rig);
  const Vec2 pentagon[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.2}, {0, 0.5}, {-0.5, 0.2}};
  const Outline outlines[] = {
      box_outline(1, 1), circle_outline(0.5), {.kind = OUTLINE_POLYGON, .points = pentagon, .point_count = 5}};
  for (int row = 0; row < 16; row++)
    for (int column = 0; column < 120; column++)
      rig_add(rig, BODY_DYNAMIC, outlines[(row + column) % 17 ? 0 : 1 + row % 2], column - 190 + row % 2 * 0.5,
              row + 0.5);
  for (int i = 0; i < 300; i++) {
    rig->material.restitution = i % 4 * 0.3;
    BodyId body = rig_add(rig, BODY_DYNAMIC, outlines[i % 3], i % 100 * 2.0 - 60, 0.6 + i * 0.013);
    physics_body_set_velocity(rig->world, body, (Vec2){i % 7 * -9.0, i % 5 * -3.0});
    physics_body_set_angular_velocity(rig->world, body, i % 11 * 3.0);
  }
}

static uint64_t hash_after(Rig *rig, int steps) {
  rig_step(rig, steps);
  return physics_world_hash(rig->world, 0);
}

static uint64_t run(int threads, SimdLevel level) {
  Rig rig = rig_open_with(10, threads, level);
  fill(&rig);
  uint64_t hash = hash_after(&rig, 25);
  rig_close(&rig);
  return hash;
}

TEST(widths_and_threads_agree) {
  uint64_t expected = run(1, SIMD_SCALAR);
  for (SimdLevel level = SIMD_SCALAR + 1; level < SIMD_LEVEL_COUNT; level++)
    if (physics_simd_supported(level)) assert_int_equal(run(1, level), expected);
  assert_int_equal(run(2, physics_simd_best()), expected);
  assert_int_equal(run(5, physics_simd_best()), expected);
}

TEST(a_restored_world_runs_the_same) {
  Rig rig = rig_open(10);
  fill(&rig);
  uint64_t before = hash_after(&rig, 10);
  ArenaSnapshot snapshot = {0};
  assert_true(arena_snapshot_take(rig.arena, &snapshot));
  uint64_t after = hash_after(&rig, 10);
  assert_int_not_equal(after, before);
  arena_snapshot_restore(rig.arena, &snapshot);
  assert_int_equal(hash_after(&rig, 10), after);
  arena_snapshot_free(&snapshot);
  rig_close(&rig);
}

static uint64_t hash_after_edit(Rig *rig, const ArenaSnapshot *start, const BodyId *tops, int removed) {
  arena_snapshot_restore(rig->arena, start);
  physics_body_destroy(rig->world, tops[removed]);
  return hash_after(rig, 5);
}

// Both futures have as many edits, bodies and contacts, and the stepper has the other's islands in hand.
TEST(islands_are_not_kept_from_another_future) {
  Rig rig = rig_open(10);
  rig_floor(&rig);
  BodyId tops[2];
  for (int i = 0; i < 2; i++) {
    rig_add(&rig, BODY_DYNAMIC, box_outline(1, 1), i * 3, 0.5);
    tops[i] = rig_add(&rig, BODY_DYNAMIC, box_outline(1, 1), i * 3 + 0.2, 1.5);
  }
  rig_step(&rig, 3);
  ArenaSnapshot start = {0};
  assert_true(arena_snapshot_take(rig.arena, &start));
  hash_after_edit(&rig, &start, tops, 0);
  uint64_t with_used_stepper = hash_after_edit(&rig, &start, tops, 1);
  physics_stepper_destroy(rig.stepper);
  rig.stepper = physics_stepper_create(1, physics_simd_best());
  assert_int_equal(hash_after_edit(&rig, &start, tops, 1), with_used_stepper);
  arena_snapshot_free(&start);
  rig_close(&rig);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(widths_and_threads_agree),
                                     cmocka_unit_test(a_restored_world_runs_the_same),
                                     cmocka_unit_test(islands_are_not_kept_from_another_future)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
