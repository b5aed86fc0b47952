#include "cli/starter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"
#include "file.h"
#include "folder.h"
#include "heap.h"
#include "report.h"
#include "standard_streams.h"

#define DEFINITIONS_FOLDER ".luals" // as in scripts/starter/.luarc.json
#define LAUNCH_FILE ".vscode/launch.json"

// Text files, from starter.cmake.
extern const unsigned char starter_2d_main_lua[], starter_2d_marble_lua[], starter_2d_game_lua[],
    starter_2d_game_test_lua[], starter_3d_main_lua[], starter_3d_marble_lua[], starter_3d_game_lua[],
    starter_3d_game_test_lua[], starter_luarc_json[], starter_launch_json[], definitions_lua[];

typedef struct StarterFile {
  const char *path;
  const unsigned char *text; // NULL for a folder
} StarterFile;

// These set `*made` once there is something new at `path`.
static OsError make_folder(const char *path, bool *made) {
  OsError error = folder_make(path, FOLDER_SHARED);
  *made = !error;
  return error == OS_ERROR_EXISTS ? OS_OK : error;
}

static OsError make_file(const char *path, const char *text, bool *made) {
  FILE *file = file_create_new(path);
  if (!file) return os_last_error();
  *made = true;
  fputs(text, file);
  return file_close(file);
}

int starter_write(const char *folder, bool in_3d) {
  const StarterFile files[] = {
      {"", NULL},
      {"main.lua", in_3d ? starter_3d_main_lua : starter_2d_main_lua},
      {"marble.lua", in_3d ? starter_3d_marble_lua : starter_2d_marble_lua},
      {"game.lua", in_3d ? starter_3d_game_lua : starter_2d_game_lua},
      {"game_test.lua", in_3d ? starter_3d_game_test_lua : starter_2d_game_test_lua},
      {".luarc.json", starter_luarc_json},
      {DEFINITIONS_FOLDER, NULL},
      {DEFINITIONS_FOLDER "/perigee.lua", definitions_lua},
      {".vscode", NULL},
      {LAUNCH_FILE, starter_launch_json},
  };
  const char *separator = !*folder || folder[strlen(folder) - 1] == '/' ? "" : "/";
  char *paths[COUNT_OF(files)];
  bool made[COUNT_OF(files)] = {false}, succeeded = true;
  size_t count = 0;
  for (; succeeded && count < COUNT_OF(files); count++) {
    const StarterFile *file = &files[count];
    const char *path = paths[count] = heap_format("%s%s%s", folder, *file->path ? separator : "", file->path);
    OsError error =
        file->text ? make_file(path, (const char *)file->text, &made[count]) : make_folder(path, &made[count]);
    // The folder may have been opened in the editor first, and the game does not need this file.
    if (error == OS_ERROR_EXISTS && strcmp(file->path, LAUNCH_FILE) == 0) error = OS_OK;
    if (error) report("cannot make %s: %s; nothing was changed", path, os_error_text(error));
    succeeded = !error;
  }
  while (count-- > 0) {
    if (!succeeded && made[count]) remove(paths[count]);
    free(paths[count]);
  }
  if (!succeeded) return STATUS_BAD_USAGE;
  standard_output_print("Made a game in %s. In that folder:\n"
                        "  perigee run .     plays it; save a file, and it changes as it runs\n"
                        "  perigee test      runs its tests\n"
                        "  perigee check .   looks for mistakes\n",
                        folder);
  return STATUS_OK;
}

void starter_print_definitions(void) { standard_output_print("%s", (const char *)definitions_lua); }
