// The runtime that a pack begins with, for each system that a game can be packed for.
#pragma once

#include "game.h"
#include "pack/byte_array.h"
#include "project.h"

typedef struct PackTarget {
  enum { TARGET_LINUX, TARGET_WINDOWS, TARGET_WEB } system;
  const char *name;
  const char *ending;       // of a pack's default name
  const char *runtime_file; // in the folder of runtimes; for the web it is a folder
} PackTarget;

// NULL for an unknown name.
const PackTarget *pack_target_named(const char *name);
const PackTarget *pack_target_of_this_system(void);

typedef struct Runtime {
  char *path;
  char *title;     // the game's, if the target shows one before the game starts
  ByteArray bytes; // that go before the game
} Runtime;

// Reads the target's runtime, and fits it to the game, whose title is `name` unless its scene has one. Reports why and
// returns false if it cannot. Free it either way.
bool runtime_prepare(Runtime *runtime, const PackTarget *target, const Project *project, const char *name,
                     GameOptions options);
void runtime_free(Runtime *runtime);
