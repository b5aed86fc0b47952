#include "stage.h"

#define KINEMATIC                                                                                                      \
  { "type", CHOICE(BODY_KINEMATIC) }

static ComponentId body_of(const Stage *stage, ObjectId object) { return component_first(stage->scene, object); }
static double mass_of(Stage *stage, ObjectId object) { return look(stage, body_of(stage, object), "mass").number; }

SCENE_TEST(a_collider_belongs_to_the_nearest_enabled_body) {
  ObjectId outer = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0}, NULL);
  ObjectId inner = spawn_crate(stage, spawn(stage, outer, AT(1, 0)), (Vec2){1, 0}, NULL);
  ObjectId leaf = spawn(stage, spawn(stage, inner, NULL), AT(2, 0));
  ComponentId box = add(stage, leaf, &box_collider_type, KEYS({"density", NUMBER(2)}));
  assert_same(look(stage, box, "body").component, body_of(stage, inner));
  assert_near(mass_of(stage, inner), 3, 1e-5);

  edit(stage, body_of(stage, inner), "enabled", BOOLEAN(false));
  assert_same(look(stage, box, "body").component, body_of(stage, outer));
  assert_at(look(stage, body_of(stage, outer), "centerOfMass").vector, 2.5, 0, 1e-5);
  set(stage, leaf, "active", BOOLEAN(false));
  assert_near(mass_of(stage, outer), 2, 1e-5);
  set(stage, leaf, "active", BOOLEAN(true));

  component_destroy(stage->scene, body_of(stage, outer));
  assert_true(look(stage, box, "body").is_nil);
  run_ticks(stage, 10);
  assert_at(get(stage, leaf, "worldPosition").vector, 4, 0, 1e-9);
  edit(stage, body_of(stage, inner), "enabled", BOOLEAN(true));
  assert_near(mass_of(stage, inner), 3, 1e-5);
}

SCENE_TEST(mass_follows_scale_shape_and_reparenting_unless_it_is_set) {
  ObjectId crate = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0}, NULL), loose = spawn(stage, NO_OBJECT, AT(5, 0));
  ComponentId box = add(stage, loose, &box_collider_type, NULL);
  set(stage, crate, "scale", VECTOR(-2, 3));
  assert_near(mass_of(stage, crate), 6, 1e-5);
  set(stage, loose, "parent", OBJECT(crate));
  assert_near(mass_of(stage, crate), 7, 1e-5);
  edit(stage, box, "size", VECTOR(2, 2));
  assert_near(mass_of(stage, crate), 10, 1e-5);
  assert_at(look(stage, body_of(stage, crate), "localCenterOfMass").vector, -1, 0, 1e-5);
  edit(stage, body_of(stage, crate), "mass", NUMBER(0.1));
  edit(stage, box, "enabled", BOOLEAN(false));
  assert_near(mass_of(stage, crate), 0.1, 0);
  edit(stage, body_of(stage, crate), "mass", NIL);
  assert_near(mass_of(stage, crate), 6, 1e-5);
}

SCENE_TEST(a_spinning_body_under_an_uneven_scale_keeps_its_shape) {
  turn_gravity_off(stage);
  ObjectId parent = spawn(stage, NO_OBJECT, KEYS({"scale", VECTOR(4, 1)}));
  ObjectId crate = spawn_crate(stage, parent, (Vec2){0, 0}, KEYS({"angularVelocity", NUMBER(1)}));
  run_ticks(stage, 40);
  set(stage, crate, "position", VECTOR(1, 0));
  assert_near(vec2_distance(object_to_world(stage->scene, crate, (Vec2){1, 0}), (Vec2){4, 0}), 4, 1e-6);
}

SCENE_TEST(an_inactive_body_waits_and_then_goes_on) {
  turn_gravity_off(stage);
  ObjectId group = spawn(stage, NO_OBJECT, NULL);
  ObjectId crate = spawn_crate(stage, group, (Vec2){0, 0}, KEYS({"velocity", VECTOR(1, 0)}));
  run_ticks(stage, 60);
  set(stage, group, "active", BOOLEAN(false));
  assert_int_equal(physics_world_counts(scene_world(stage->scene)).bodies, 0);
  assert_true(id_is_none(rigidbody_body(stage->scene, body_of(stage, crate))));
  run_ticks(stage, 60);
  assert_at(rigidbody_position(stage->scene, body_of(stage, crate)), 1, 0, 1e-5);
  set(stage, group, "active", BOOLEAN(true));
  run_ticks(stage, 60);
  assert_at(get(stage, crate, "position").vector, 2, 0, 1e-5);
}

SCENE_TEST(a_dynamic_body_ignores_its_parent_but_for_a_teleport) {
  turn_gravity_off(stage);
  ObjectId ship = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0}, KEYS(KINEMATIC, {"velocity", VECTOR(1, 0)}));
  ObjectId crate = spawn_crate(stage, ship, (Vec2){0, 5}, NULL);
  run_ticks(stage, 60);
  assert_at(get(stage, crate, "position").vector, -1, 5, 1e-5);
  set(stage, ship, "position", VECTOR(3, 0));
  assert_at(get(stage, crate, "worldPosition").vector, 0, 5, 1e-9);
  assert_true(object_teleport(stage->scene, ship, (Vec2){13, 0}, &stage->problem));
  assert_at(get(stage, crate, "worldPosition").vector, 10, 5, 1e-6);
}

SCENE_TEST(static_and_kinematic_bodies_are_carried) {
  ObjectId cart = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0}, KEYS(KINEMATIC, {"angularVelocity", NUMBER(PI / 2)}));
  ObjectId tip = spawn_crate(stage, NO_OBJECT, (Vec2){4, 0}, KEYS({"type", CHOICE(BODY_STATIC)}));
  ObjectId arm = spawn_crate(stage, cart, (Vec2){2, 0}, KEYS(KINEMATIC));
  set(stage, tip, "parent", OBJECT(arm));
  run_ticks(stage, 60);
  assert_at(get(stage, tip, "worldPosition").vector, 0, 4, 1e-3);
  assert_at(get(stage, tip, "position").vector, 2, 0, 1e-9);

  edit(stage, body_of(stage, cart), "angularVelocity", NUMBER(0));
  edit(stage, body_of(stage, cart), "velocity", VECTOR(1, 0));
  edit(stage, body_of(stage, arm), "velocity", VECTOR(0, 2));
  run_ticks(stage, 60);
  assert_at(get(stage, tip, "worldPosition").vector, 1, 6, 1e-3);
  set(stage, cart, "position", VECTOR(11, 0));
  assert_at(get(stage, tip, "worldPosition").vector, 11, 6, 1e-3);
}

SCENE_TEST(moving_a_parent_moves_scenery_from_under_a_sleeper) {
  ObjectId level = spawn(stage, NO_OBJECT, NULL);
  set(stage, spawn_floor(stage), "parent", OBJECT(level));
  ObjectId crate = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0.5}, NULL);
  run_ticks(stage, 120);
  assert_true(look(stage, body_of(stage, crate), "sleeping").boolean);
  set(stage, level, "position", VECTOR(0, -2));
  run_ticks(stage, 120);
  assert_at(get(stage, crate, "position").vector, 0, -1.5, 0.02);
}

SCENE_TEST(a_body_described_as_asleep_starts_asleep) {
  ObjectId crate = spawn_crate(stage, NO_OBJECT, (Vec2){0, 5}, KEYS({"sleeping", BOOLEAN(true)}));
  run_ticks(stage, 10);
  assert_at(get(stage, crate, "position").vector, 0, 5, 0);
  edit(stage, body_of(stage, crate), "sleeping", BOOLEAN(false));
  run_ticks(stage, 10);
  assert_true(get(stage, crate, "position").vector.y < 4.9);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(a_collider_belongs_to_the_nearest_enabled_body),
      STAGED(mass_follows_scale_shape_and_reparenting_unless_it_is_set),
      STAGED(a_spinning_body_under_an_uneven_scale_keeps_its_shape),
      STAGED(an_inactive_body_waits_and_then_goes_on),
      STAGED(a_dynamic_body_ignores_its_parent_but_for_a_teleport),
      STAGED(static_and_kinematic_bodies_are_carried),
      STAGED(moving_a_parent_moves_scenery_from_under_a_sleeper),
      STAGED(a_body_described_as_asleep_starts_asleep),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
