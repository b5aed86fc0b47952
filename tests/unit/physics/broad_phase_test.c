// The broad phase remembers pairs from step to step, and must miss none whatever the bodies do.
#include "2d/world/world.h"
#include "random.h"
#include "rig.h"

enum { BODIES = 400, STEPS = 150, EDITS_PER_STEP = 6 };

static double between(Random *random, double low, double high) { return low + (high - low) * random_fraction(random); }
static Vec2 within(Random *random, double reach) {
  double x = between(random, -reach, reach);
  return (Vec2){x, between(random, -reach, reach)};
}

static BodyId add_anywhere(Rig *rig, Random *random) {
  Vec2 at = within(random, 12);
  double size = between(random, 0.1, 1);
  Outline outline = random_up_to(random, 1) ? circle_outline(size / 2) : box_outline(2 * size, size / 3);
  return rig_add(rig, random_up_to(random, 7) ? BODY_DYNAMIC : BODY_STATIC, outline, at.x, at.y);
}

static void edit(Rig *rig, Random *random, BodyId *body) {
  switch (random_up_to(random, 5)) {
  case 0: physics_body_set_pose(rig->world, *body, (Pose){.position = within(random, 12)}); break;
  case 1: physics_body_set_sleeping(rig->world, *body, true); break;
  case 2: physics_body_destroy(rig->world, *body), *body = add_anywhere(rig, random); break;
  case 3: physics_body_set_angular_velocity(rig->world, *body, between(random, -20, 20)); break;
  default: physics_body_set_velocity(rig->world, *body, within(random, 30));
  }
}

static bool is_listed(const BroadPhase *broad_phase, int a, int b) {
  array_each (pair, broad_phase->candidates)
    if ((pair->a == a && pair->b == b) || (pair->a == b && pair->b == a)) return true;
  return false;
}

// Compares every pair of shapes, and returns how many had to be known.
static int assert_no_pair_is_missed(const PhysicsWorld *world) {
  const BroadPhase *broad_phase = &world->broad_phase;
  int known = 0;
  array_each (a, broad_phase->trees[TREE_AWAKE].items) {
    if (*a == NONE || broad_phase->changes.items[*a]) continue;
    for (int kind = 0; kind < TREE_KINDS; kind++) {
      array_each (b, broad_phase->trees[kind].items) {
        if (*b == NONE || *b == *a || broad_phase->changes.items[*b] ||
            !aabb_overlaps(broad_phase->fat_aabbs.items[*a], broad_phase->fat_aabbs.items[*b]))
          continue;
        assert_true(!pair_is_candidate(world, *a, *b) || is_listed(broad_phase, *a, *b));
        known++;
      }
    }
  }
  return known;
}

TEST(no_pair_is_missed_among_bodies_that_move_sleep_and_are_replaced) {
  for (int threads = 1; threads <= 3; threads++) {
    Rig rig = rig_open_with(0, threads, physics_simd_best());
    Random random = random_seeded((uint64_t)threads);
    BodyId bodies[BODIES];
    for (int i = 0; i < BODIES; i++) bodies[i] = add_anywhere(&rig, &random);
    int known = 0;
    for (int step = 0; step < STEPS; step++) {
      for (int i = 0; i < EDITS_PER_STEP; i++) edit(&rig, &random, &bodies[random_up_to(&random, BODIES - 1)]);
      rig_step(&rig, 1);
      known += assert_no_pair_is_missed(rig.world);
    }
    assert_true(known > STEPS * BODIES / 10);
    rig_close(&rig);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(no_pair_is_missed_among_bodies_that_move_sleep_and_are_replaced)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
