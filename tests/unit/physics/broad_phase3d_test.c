// In a crowd, the 3D broad phase leaves out the pairs whose trajectories stay apart. It must miss none that can meet.
#include "3d/collision/pairs.h"
#include "random.h"
#include "unit.h"

#define RADIUS 0.2
#define DT (1.0 / 60)
enum { SIDE = 7, BODIES = SIDE * SIDE * SIDE, STEPS = 60, EDITS_PER_STEP = 3 };

static Vec3 within(Random *random, double reach) {
  double x = random_fraction(random), y = random_fraction(random), z = random_fraction(random);
  return vec3_scale((Vec3){x - 0.5, y - 0.5, z - 0.5}, 2 * reach);
}

static BodyId add_ball(World3 *world, Vec3 position, Vec3 velocity) {
  BodySettings3 settings = physics3_body_defaults();
  ColliderSettings material = physics_collider_defaults();
  BodyId body = physics3_body_create(world, &settings, (Pose3){position, QUAT_IDENTITY});
  physics3_collider_create(world, body, &material, &(Solid){SOLID_SPHERE, .radius = RADIUS}, PLACEMENT3_IDENTITY, 0);
  physics3_body_set_velocity(world, body, velocity);
  return body;
}

static void edit(World3 *world, Random *random, BodyId body, Vec3 common) {
  Vec3 position = physics3_body_pose(world, body).position;
  switch (random_up_to(random, 3)) {
  case 0: physics3_body_set_pose(world, body, (Pose3){vec3_add(position, within(random, 0.2)), QUAT_IDENTITY}); break;
  case 1: physics3_body_set_sleeping(world, body, true); break;
  default: physics3_body_set_velocity(world, body, vec3_add(common, within(random, 8)));
  }
}

// Along the paths that they are expected to take in the coming step.
static double least_gap(const Collider3 *a, const Collider3 *b) {
  Vec3 apart = vec3_sub(b->center, a->center),
       closing = vec3_sub(vec3_load(a->expected.shift), vec3_load(b->expected.shift));
  double time = vec3_is_zero(closing) ? 0 : CLAMP(vec3_dot(apart, closing) / vec3_dot(closing, closing), 0, 1);
  return vec3_length(vec3_along(apart, closing, -time)) - 2 * RADIUS;
}

// Returns how many overlapping fat AABBs have no pair.
static int check_pairs(World3 *world, PhysicsStepper *shared, int step) {
  Stepper3 *stepper = stepper_for_3d(shared);
  stepper->dt = DT;
  assert_true(pairs3_update(stepper));
  const Collider3 *colliders = world->colliders.items;
  int left_out = 0;
  for (int a = 0; a < BODIES; a++) {
    for (int b = 0; b < a; b++) {
      if (key_map_get(&world->pair_of_key, pair3_key(a, b, NONE)) != KEY_MAP_ABSENT) continue;
      if (least_gap(&colliders[a], &colliders[b]) < colliders[a].margin)
        fail_msg("step %d: %d and %d have no pair", step, a, b);
      left_out += aabb3_overlaps(colliders[a].fat, colliders[b].fat);
    }
  }
  return left_out;
}

TEST(no_pair_is_missed_in_a_flying_crowd_whose_bodies_are_kicked_moved_and_put_to_sleep) {
  for (int seed = 0; seed < 6; seed++) {
    Random random = random_seeded((uint64_t)seed);
    Arena *arena = arena_create(1 << 26);
    WorldSettings3 settings = physics3_world_defaults();
    World3 *world = physics3_world_create(arena, &settings);
    PhysicsStepper *stepper = physics_stepper_create(1, SIMD_SCALAR);
    Vec3 common = within(&random, 8);
    BodyId bodies[BODIES];
    for (int i = 0; i < BODIES; i++) {
      int column = i % SIDE, row = i / SIDE % SIDE, layer = i / SIDE / SIDE;
      bodies[i] = add_ball(world, vec3_scale((Vec3){column, row, layer}, 0.6), vec3_add(common, within(&random, 0.3)));
    }
    int left_out = 0;
    for (int step = 0; step < STEPS; step++) {
      for (int i = 0; step > 8 && i < EDITS_PER_STEP; i++)
        edit(world, &random, bodies[random_up_to(&random, BODIES - 1)], common);
      assert_true(physics3_world_step(world, stepper, DT));
      assert_null(physics3_world_validate(world));
      left_out += check_pairs(world, stepper, step);
    }
    assert_true(left_out > BODIES);
    physics_stepper_destroy(stepper);
    arena_destroy(arena);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_pair_is_missed_in_a_flying_crowd_whose_bodies_are_kicked_moved_and_put_to_sleep)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
