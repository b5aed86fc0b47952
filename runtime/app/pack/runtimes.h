// The runtime that a pack begins with, for each system that a game can be packed for.
#pragma once

#include "game.h"
#include "pack/windows_resources.h"
#include "project.h"

typedef struct PackTarget {
  const char *name;
  const char *ending;       // of a pack's default name
  const char *runtime_file; // in the folder of runtimes
  bool is_windows;
} PackTarget;

// NULL for an unknown name.
const PackTarget *pack_target_named(const char *name);
const PackTarget *pack_target_of_this_system(void);

// Reads the target's runtime, and fits it to the game, whose title is `name` unless its scene has one. Reports why and
// returns false if it cannot. The caller frees the bytes either way.
bool runtime_prepare(ByteArray *runtime, const PackTarget *target, const Project *project, const char *name,
                     GameOptions options);
