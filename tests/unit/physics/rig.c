#include "rig.h"

Rig rig_open_with(double gravity, int threads, SimdLevel level) {
  WorldSettings settings = physics_world_defaults();
  settings.gravity = (Vec2){0, -gravity};
  Arena *arena = arena_create((size_t)1 << 28);
  return (Rig){.arena = arena,
               .world = physics_world_create(arena, &settings),
               .stepper = physics_stepper_create(threads, level),
               .material = physics_collider_defaults()};
}

Rig rig_open(double gravity) { return rig_open_with(gravity, 1, physics_simd_best()); }

void rig_validate(Rig *rig) {
  const char *fault = physics_world_validate(rig->world);
  if (fault) fail_msg("%s", fault);
}

void rig_close(Rig *rig) {
  rig_validate(rig);
  physics_world_destroy(rig->world);
  assert_int_equal(arena_live_bytes(rig->arena), 0);
  physics_stepper_destroy(rig->stepper);
  arena_destroy(rig->arena);
}

void rig_step(Rig *rig, int steps) {
  for (int step = 0; step < steps; step++) assert_true(physics_world_step(rig->world, rig->stepper, DT));
}

Outline box_outline(double width, double height) { return (Outline){.kind = OUTLINE_BOX, .size = {width, height}}; }
Outline circle_outline(double radius) { return (Outline){.kind = OUTLINE_CIRCLE, .radius = radius}; }

ColliderId rig_attach(Rig *rig, BodyId body, Outline outline, Affine placement) {
  assert_null(physics_outline_check(&outline));
  return rig->last_collider =
             physics_collider_create(rig->world, body, &rig->material, &outline, placement, ++rig->colliders_made);
}

BodyId rig_add(Rig *rig, BodyType type, Outline outline, double x, double y) {
  BodySettings settings = physics_body_defaults();
  settings.type = type;
  BodyId body = physics_body_create(rig->world, &settings, (Pose){{x, y}, 0});
  rig_attach(rig, body, outline, AFFINE_IDENTITY);
  return body;
}

BodyId rig_floor(Rig *rig) { return rig_add(rig, BODY_STATIC, box_outline(400, 2), 0, -1); }
Vec2 rig_position(const Rig *rig, BodyId body) { return physics_body_position(rig->world, body); }
Vec2 rig_velocity(const Rig *rig, BodyId body) { return physics_body_velocity(rig->world, body); }
