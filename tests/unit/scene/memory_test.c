// What things cost in the arena, and that sharing their settings cannot be seen.
#include "stage.h"

enum { CRATES = 5000 };

static Vec2 place_of(int crate) { return (Vec2){2 * (crate % 100), 2 * floor(crate / 100.0)}; }

static size_t bytes_of_crates_in_physics_alone(void) {
  Arena *arena = arena_create((size_t)1 << 28);
  WorldSettings world_settings = physics_world_defaults();
  PhysicsWorld *world = physics_world_create(arena, &world_settings);
  size_t empty = arena_live_bytes(arena);
  BodySettings body_settings = physics_body_defaults();
  ColliderSettings material = physics_collider_defaults();
  for (int i = 0; i < CRATES; i++) {
    BodyId body = physics_body_create(world, &body_settings, (Pose){place_of(i), 0});
    physics_collider_create(world, body, &material, &(Outline){.kind = OUTLINE_BOX, .size = {1, 1}}, AFFINE_IDENTITY,
                            0);
  }
  size_t bytes = arena_live_bytes(arena) - empty;
  arena_destroy(arena);
  return bytes;
}

SCENE_TEST(a_crate_costs_little_beyond_its_physics) {
  size_t empty = arena_live_bytes(stage->arena);
  for (int i = 0; i < CRATES; i++) {
    ObjectId crate = spawn(stage, NO_OBJECT, KEYS({"name", STRING("crate")}, {"position", {.vector = place_of(i)}}));
    add(stage, crate, &rigidbody_type, KEYS({"linearDamping", NUMBER(0.1)}));
    add(stage, crate, &box_collider_type, KEYS({"friction", NUMBER(0.2)}, {"layer", STRING("cargo")}));
  }
  size_t own = arena_live_bytes(stage->arena) - empty - bytes_of_crates_in_physics_alone();
  assert_in_range(own / CRATES, 1, 535);
}

SCENE_TEST(an_edit_reaches_only_one_of_two_things_that_were_alike) {
  ComponentId bodies[2], boxes[2];
  for (int i = 0; i < 2; i++) {
    bodies[i] = component_first(stage->scene, spawn_crate(stage, NO_OBJECT, place_of(i), NULL));
    boxes[i] = component_next(stage->scene, bodies[i]);
  }
  edit(stage, bodies[0], "gravityScale", NUMBER(3));
  edit(stage, boxes[0], "friction", NUMBER(0.25));
  edit(stage, boxes[0], "layer", STRING("ice"));
  assert_true(look(stage, bodies[0], "gravityScale").number == 3);
  assert_true(look(stage, boxes[0], "friction").number == 0.25);
  assert_string_equal(look(stage, boxes[0], "layer").string, "ice");
  object_destroy(stage->scene, component_object(stage->scene, boxes[0]));
  run_ticks(stage, 1);
  assert_true(look(stage, bodies[1], "gravityScale").number == 1);
  assert_true(look(stage, boxes[1], "friction").number == 0.6);
  assert_string_equal(look(stage, boxes[1], "layer").string, "default");
}

SCENE_TEST(old_values_are_not_kept) {
  ObjectId crate = spawn_crate(stage, NO_OBJECT, place_of(0), NULL);
  ComponentId body = component_first(stage->scene, crate);
  size_t before = arena_live_bytes(stage->arena);
  for (int i = 0; i < 1000; i++) edit(stage, body, "linearDamping", NUMBER(i));
  assert_int_equal(arena_live_bytes(stage->arena), before);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(a_crate_costs_little_beyond_its_physics),
      STAGED(an_edit_reaches_only_one_of_two_things_that_were_alike),
      STAGED(old_values_are_not_kept),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
