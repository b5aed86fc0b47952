#include "pack/runtimes.h"

#include <stdlib.h>

#include "file.h"
#include "file_path.h"
#include "game_snapshot.h"
#include "heap.h"
#include "little_endian.h"
#include "mapped_file.h"
#include "pack/format.h"
#include "pack/windows_executable.h"
#include "paths.h"
#include "report.h"

static const PackTarget targets[] = {{"linux", ".run", "perigee-linux", false},
                                     {"windows", ".exe", "perigee.exe", true}};

const PackTarget *pack_target_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(targets); i++)
    if (strcmp(targets[i].name, name) == 0) return &targets[i];
  return NULL;
}

const PackTarget *pack_target_of_this_system(void) { return pack_target_named(PERIGEE_TARGET); }

// A build or a .zip has the folder beside the executable, and an installation has it in `lib`. The caller frees the
// path, which is NULL if there is no such runtime.
static char *find_runtime(const PackTarget *target) {
  static const char *const folders[] = {"runtimes", "../lib/perigee/runtimes"};
  char own[PATH_CAPACITY];
  if (target == pack_target_of_this_system()) return heap_format("%s", path_of_own_executable());
  if (path_resolve(path_of_own_executable(), own) != OS_OK) return NULL;
  for (size_t i = 0; i < COUNT_OF(folders); i++) {
    char *path = heap_format("%.*s%s/%s", (int)(path_last_part(own) - own), own, folders[i], target->runtime_file);
    if (file_exists(path)) return path;
    free(path);
  }
  return NULL;
}

static bool read_runtime(ByteArray *runtime, const PackTarget *target) {
  char *path = find_runtime(target);
  if (!path) {
    report("this perigee has no runtime for %s. The packages that './dev package' makes have one, and in a checkout, "
           "'./dev pack GAME --target %s' builds it",
           target->name, target->name);
    return false;
  }
  MappedFile file;
  const char *problem = os_error_text(mapped_file_open(&file, path));
  const PackStamp *stamp = pack_find_stamp(file.bytes, file.size);
  if (!problem && (!stamp || little_endian_get(stamp->version, PACK_NUMBER_SIZE) != 0 || file.size > INT32_MAX / 2))
    problem = "it is not perigee";
  if (problem) {
    report("cannot copy the runtime from %s: %s", path, problem);
  } else {
    array_resize(HEAP, *runtime, (int)file.size);
    memcpy(runtime->items, file.bytes, file.size);
  }
  mapped_file_close(&file);
  free(path);
  return !problem;
}

// The title and the icon are in the scene, so this loads it, with no sound, output or writing.
static bool customize(ByteArray *runtime, const Project *project, const char *name, GameOptions options) {
  options.project = project->folder;
  Game *game = game_create(&options);
  game_use_disk(game, disk_without_writes());
  game_set_muted(game, true);
  bool is_loaded = game_load(game, project->scene) == GAME_OK;
  if (!is_loaded) game_print_error(game);
  if (!is_loaded) report("the scene did not load, so the pack does not get its title and icon");
  WindowSettings window = scene_window_settings(game_scene(game));
  bool is_done = windows_executable_customize(runtime, window.title ? window.title : name,
                                              window.icon ? &window.icon->content.image : NULL);
  if (!is_done) report("the runtime for windows is damaged");
  game_destroy(game);
  return is_done;
}

bool runtime_prepare(ByteArray *runtime, const PackTarget *target, const Project *project, const char *name,
                     GameOptions options) {
  return read_runtime(runtime, target) && (!target->is_windows || customize(runtime, project, name, options));
}
