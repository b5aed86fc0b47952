// The one list of the families of components. X(NAME) stands for the ComponentFamily called family_NAME, which the
// family's own folder defines.
#pragma once

#include "core/state.h"

// Hooks run in this order (see core/family.h), so reordering the list changes simulations and their hashes.
#define BUILTIN_FAMILIES(X)                                                                                            \
  X(presenter)                                                                                                         \
  X(camera)                                                                                                            \
  X(character)                                                                                                         \
  X(rigidbody)                                                                                                         \
  X(effectors)                                                                                                         \
  X(verlet)                                                                                                            \
  X(world)                                                                                                             \
  X(layers)                                                                                                            \
  X(events)                                                                                                            \
  X(colliders)                                                                                                         \
  X(joints)                                                                                                            \
  X(character3)                                                                                                        \
  X(rigidbody3)                                                                                                        \
  X(verlet3)                                                                                                           \
  X(world3)                                                                                                            \
  X(colliders3)                                                                                                        \
  X(joints3)                                                                                                           \
  X(shape_renderer)                                                                                                    \
  X(sprites)                                                                                                           \
  X(terrain)                                                                                                           \
  X(tilemap)                                                                                                           \
  X(lights)                                                                                                            \
  X(emitters)                                                                                                          \
  X(trails)                                                                                                            \
  X(window)                                                                                                            \
  X(physics_system)                                                                                                    \
  X(time)                                                                                                              \
  X(audio)                                                                                                             \
  X(scripts)                                                                                                           \
  X(camera3)                                                                                                           \
  X(default_look3)                                                                                                     \
  X(lights3)                                                                                                           \
  X(mesh_renderer)

#define DECLARE_FAMILY(name) extern const ComponentFamily family_##name;
BUILTIN_FAMILIES(DECLARE_FAMILY)

#define NUMBER_FAMILY(name) FAMILY_INDEX_##name,
enum { BUILTIN_FAMILIES(NUMBER_FAMILY) FAMILY_COUNT };

// A pointer to the `state_size` bytes that a scene keeps for a family.
#define FAMILY_STATE(scene, name) ((scene)->family_states[FAMILY_INDEX_##name])
