#pragma once

#include "pack/runtimes.h"

typedef struct PackOptions {
  const PackTarget *target;
  const char *name, *output; // either may be NULL for its default
} PackOptions;

// `perigee pack`. `game` is for loading the scene, where the target needs its title and icon. Returns the exit status.
int pack_command(const char *project_path, PackOptions options, GameOptions game);
