#include "stage.h"

#define NAMED(name) KEYS({"name", STRING(name)})

SCENE_TEST(world_poses_compose_position_rotation_and_scale) {
  ObjectId parent =
      spawn(stage, NO_OBJECT, KEYS({"position", VECTOR(10, 0)}, {"rotation", NUMBER(PI / 2)}, {"scale", VECTOR(2, 3)}));
  ObjectId child = spawn(stage, parent, KEYS({"position", VECTOR(1, 1)}, {"rotation", NUMBER(PI / 2)}));
  assert_at(get(stage, child, "worldPosition").vector, 7, 2, 1e-12);
  assert_near(get(stage, child, "worldRotation").number, PI, 1e-12);
  assert_at(object_to_world(stage->scene, child, (Vec2){1, 0}), 4, 2, 1e-12);
  assert_at(object_to_local(stage->scene, child, (Vec2){4, 2}), 1, 0, 1e-12);
  set(stage, child, "worldPosition", VECTOR(10, 4));
  assert_at(get(stage, child, "position").vector, 2, 0, 1e-12);
}

SCENE_TEST(a_mirror_reverses_turns) {
  ObjectId mirror = spawn(stage, NO_OBJECT, KEYS({"scale", VECTOR(-1, 1)}));
  ObjectId arm = spawn(stage, mirror, KEYS({"position", VECTOR(1, 0)}, {"rotation", NUMBER(0.5)}));
  assert_near(get(stage, arm, "worldRotation").number, -0.5, 0);
  assert_at(object_to_world(stage->scene, arm, (Vec2){1, 0}), -1 - cos(0.5), sin(0.5), 1e-12);
  set(stage, arm, "worldRotation", NUMBER(1));
  assert_near(get(stage, arm, "rotation").number, -1, 0);
}

SCENE_TEST(reparenting_keeps_the_world_pose_and_size) {
  ObjectId parent =
      spawn(stage, NO_OBJECT, KEYS({"position", VECTOR(3, 4)}, {"rotation", NUMBER(1)}, {"scale", VECTOR(-2, 2)}));
  ObjectId object =
      spawn(stage, NO_OBJECT, KEYS({"position", VECTOR(1, 2)}, {"rotation", NUMBER(0.3)}, {"scale", VECTOR(1, 5)}));
  Vec2 corner = object_to_world(stage->scene, object, (Vec2){1, 1});
  set(stage, object, "parent", OBJECT(parent));
  assert_same(object_first_child(stage->scene, parent), object);
  assert_near(get(stage, object, "worldRotation").number, 0.3, 1e-12);
  assert_at(object_to_world(stage->scene, object, (Vec2){1, 1}), corner.x, corner.y, 1e-12);
  set(stage, object, "parent", NIL);
  assert_true(get(stage, object, "parent").is_nil);
  assert_at(get(stage, object, "position").vector, 1, 2, 1e-12);
  assert_at(get(stage, object, "scale").vector, 1, 5, 1e-12);
}

SCENE_TEST(cycles_and_dead_parents_are_refused) {
  ObjectId top = spawn(stage, NO_OBJECT, NULL), bottom = spawn(stage, spawn(stage, top, NULL), NULL);
  assert_refused(stage, try_set(stage, top, "parent", OBJECT(bottom)), "cycle");
  assert_refused(stage, try_set(stage, top, "parent", OBJECT(top)), "cycle");
  object_destroy(stage->scene, bottom);
  assert_refused(stage, try_set(stage, top, "parent", OBJECT(bottom)), "destroyed");
  assert_true(get(stage, top, "parent").is_nil);
}

SCENE_TEST(a_scale_that_a_descendant_cannot_take_changes_nothing) {
  ObjectId top = spawn(stage, NO_OBJECT, NULL), child = spawn(stage, top, AT(1, 0));
  ComponentId box = add(stage, child, &box_collider_type, KEYS({"size", VECTOR(10, 10)}));
  assert_refused(stage, try_set(stage, top, "scale", VECTOR(0, 1)), "scale cannot be zero");
  assert_refused(stage, try_set(stage, top, "scale", VECTOR(1e6, 1)), "across");
  assert_refused(stage, try_set(stage, top, "scale", VECTOR(1, 1e-6)), "thinner");
  assert_at(get(stage, top, "scale").vector, 1, 1, 0);
  assert_at(look(stage, box, "bounds").bounds.max, 6, 5, 0);
  ObjectId huge = spawn(stage, NO_OBJECT, KEYS({"scale", VECTOR(1e6, 1e6)})), refused;
  assert_refused(stage, try_spawn(stage, huge, KEYS({"scale", VECTOR(10, 10)}), &refused), "scale");
  assert_int_equal(scene_object_count(stage->scene), 3);
}

SCENE_TEST(the_deepest_hierarchy_works_and_a_deeper_one_is_refused) {
  ObjectId top = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0}, NULL), bottom = top, refused;
  for (int depth = 1; depth < SCENE_MAX_DEPTH; depth++) bottom = spawn(stage, bottom, AT(0.001, 0));
  assert_refused(stage, try_spawn(stage, bottom, NULL, &refused), "deep");
  assert_refused(stage, try_set(stage, top, "parent", OBJECT(spawn(stage, NO_OBJECT, NULL))), "deep");
  add(stage, bottom, &box_collider_type, NULL);
  assert_near(look(stage, component_first(stage->scene, top), "mass").number, 2, 1e-5);
  set(stage, top, "position", VECTOR(0, 5));
  assert_at(get(stage, bottom, "worldPosition").vector, 9.999, 5, 1e-6);
  object_destroy(stage->scene, top);
  run_ticks(stage, 1);
  assert_int_equal(stage->released_objects, SCENE_MAX_DEPTH);
}

SCENE_TEST(a_destroyed_object_can_be_read_until_the_tick_ends) {
  ObjectId carrier = spawn_crate(stage, NO_OBJECT, (Vec2){5, 0}, NULL);
  ObjectId crate = spawn_crate(stage, carrier, (Vec2){0, 3}, KEYS({"velocity", VECTOR(2, 0)}));
  ObjectId flag = spawn(stage, crate, KEYS({"name", STRING("flag")}, {"position", VECTOR(1, 0)}));
  ComponentId body = component_first(stage->scene, crate);
  object_destroy(stage->scene, crate);
  object_destroy(stage->scene, crate);
  component_destroy(stage->scene, component_first(stage->scene, carrier));
  assert_false(object_alive(stage->scene, flag) || component_alive(stage->scene, body));
  assert_true(id_is_none(object_first_child(stage->scene, carrier)));
  assert_same(object_parent(stage->scene, crate), carrier);
  assert_string_equal(object_name(stage->scene, flag), "flag");
  assert_at(get(stage, flag, "worldPosition").vector, 6, 3, 1e-9);
  assert_at(look(stage, body, "velocity").vector, 2, 0, 0);
  assert_at(look(stage, body, "centerOfMass").vector, 5, 3, 1e-9);
  run_ticks(stage, 1);
  ObjectId successor = spawn(stage, NO_OBJECT, NULL);
  assert_int_equal(successor.index, flag.index);
  assert_false(object_exists(stage->scene, flag) || component_exists(stage->scene, body));
  assert_int_equal(object_serial(stage->scene, successor), 4);
}

SCENE_TEST(paths_find_the_first_match_that_leads_on) {
  const Scene *scene = stage->scene;
  ObjectId garage = spawn(stage, NO_OBJECT, NAMED("garage"));
  ObjectId wreck = spawn(stage, garage, NAMED("car")), car = spawn(stage, garage, NAMED("car"));
  ObjectId wheel = spawn(stage, car, NAMED("wheel")), seat = spawn(stage, car, NAMED("seat"));
  assert_same(object_find_anywhere(scene, "car"), wreck);
  assert_same(object_find_anywhere(scene, "car/wheel"), wheel);
  assert_same(object_find(scene, garage, "car/wheel"), wheel);
  assert_same(object_find(scene, wheel, "../seat"), seat);
  assert_same(object_find(scene, wheel, "/garage/./car"), wreck);
  const char *misses[] = {"", "/", "/car", "whee", "wheels", "../../..", "wheel/spoke"};
  for (size_t i = 0; i < COUNT_OF(misses); i++) assert_true(id_is_none(object_find(scene, car, misses[i])));
  object_destroy(stage->scene, wreck);
  assert_same(object_find_anywhere(scene, "car"), car);
  assert_same(object_next_created(scene, garage), car);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(world_poses_compose_position_rotation_and_scale),
      STAGED(a_mirror_reverses_turns),
      STAGED(reparenting_keeps_the_world_pose_and_size),
      STAGED(cycles_and_dead_parents_are_refused),
      STAGED(a_scale_that_a_descendant_cannot_take_changes_nothing),
      STAGED(the_deepest_hierarchy_works_and_a_deeper_one_is_refused),
      STAGED(a_destroyed_object_can_be_read_until_the_tick_ends),
      STAGED(paths_find_the_first_match_that_leads_on),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
