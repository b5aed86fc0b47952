// An overlay on the project, for one test case: what the game writes is kept in memory, and hides the real file.
#pragma once

#include "array.h"
#include "game_disk.h"

typedef struct OverlayFile {
  char *place; // absolute, with symbolic links resolved
  Text text;
} OverlayFile;

// Zero-initialise it.
typedef struct OverlayDisk {
  ARRAY(OverlayFile) files;
  size_t bytes; // of all the files
} OverlayDisk;

Disk overlay_disk(OverlayDisk *overlay);
void overlay_disk_free(OverlayDisk *overlay);
