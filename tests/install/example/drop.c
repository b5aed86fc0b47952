// Drops a ball on the ground, with the installed physics library. It compiles as C and as C++.
#include <perigee/physics.h>
#include <stdio.h>
#include <string.h>

static PerigeeBodyId add_body(PerigeePhysicsWorld *world, PerigeeBodyType type, const PerigeeOutline *outline,
                              double y) {
  PerigeeBodySettings settings = perigee_physics_body_defaults();
  settings.type = type;
  PerigeePose pose = {{0, y}, 0};
  PerigeeBodyId body = perigee_physics_body_create(world, &settings, pose);

  PerigeeColliderSettings material = perigee_physics_collider_defaults();
  PerigeeAffine centred = {{1, 0}, {0, 1}, {0, 0}};
  perigee_physics_collider_create(world, body, &material, outline, centred, 0);
  return body;
}

int main(void) {
  PerigeeArena *arena = perigee_arena_create(64 << 20);
  if (!arena) return 1;
  PerigeeWorldSettings settings = perigee_physics_world_defaults();
  PerigeePhysicsWorld *world = perigee_physics_world_create(arena, &settings);
  PerigeePhysicsStepper *stepper = perigee_physics_stepper_create(2, perigee_physics_simd_best());

  PerigeeOutline outline;
  memset(&outline, 0, sizeof outline);
  outline.kind = PERIGEE_OUTLINE_BOX;
  outline.size.x = 20;
  outline.size.y = 1;
  add_body(world, PERIGEE_BODY_STATIC, &outline, -0.5);
  outline.kind = PERIGEE_OUTLINE_CIRCLE;
  outline.radius = 0.5;
  PerigeeBodyId ball = add_body(world, PERIGEE_BODY_DYNAMIC, &outline, 3);

  for (int step = 0; step < 180; step++) perigee_physics_world_step(world, stepper, 1.0 / 60);
  printf("the ball rests at y = %.2f\n", perigee_physics_body_position(world, ball).y);

  perigee_physics_stepper_destroy(stepper);
  perigee_physics_world_destroy(world);
  perigee_arena_destroy(arena);
  return 0;
}
