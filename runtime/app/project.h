// Where a game is on disk.
#pragma once

#include "game_disk.h"

typedef struct Project {
  char *folder; // absolute
  char *scene;  // the first scene's file, within the folder
  char *title;
  const Disk *packed; // or NULL. A packed game has this in place of a folder, and no development tools.
} Project;

// `path` is a scene file, or a folder with main.lua. Reports why and returns false if that cannot be read.
bool project_locate(Project *project, const char *path);
void project_free(Project *project);
