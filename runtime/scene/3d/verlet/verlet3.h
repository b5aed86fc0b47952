// What only 3D Verlet components have.
#pragma once

#include "verlet/verlet_state.h"

// space.c
extern const VerletSpace verlet_space3;

// draw.c
void verlet3_draw_wireframe(const Scene *scene, Presenter3 *presenter, DrawList *list, const Component *component);
void verlet3_draw_cloth(const Scene *scene, Presenter3 *presenter, DrawList *list, const Component *component);

#define VERLET3_HOOKS(Type, checker, drawer)                                                                           \
  {VERLET_BASE_HOOKS(Type, checker), .draw3 = (drawer)}, .space = &verlet_space3
