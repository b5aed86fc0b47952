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

static const PackTarget targets[] = {{TARGET_LINUX, "linux", ".run", "perigee-linux"},
                                     {TARGET_WINDOWS, "windows", ".exe", "perigee.exe"},
                                     {TARGET_WEB, "web", "-web", "web"}};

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

static bool read_executable(Runtime *runtime) {
  MappedFile file;
  const char *problem = os_error_text(mapped_file_open(&file, runtime->path));
  const PackStamp *stamp = pack_find_stamp(file.bytes, file.size);
  if (!problem && (!stamp || little_endian_get(stamp->version, PACK_NUMBER_SIZE) != 0 || file.size > INT32_MAX / 2))
    problem = "it is not perigee";
  if (problem)
    report("cannot copy the runtime from %s: %s", runtime->path, problem);
  else
    byte_array_append(&runtime->bytes, file.bytes, file.size);
  mapped_file_close(&file);
  return !problem;
}

// The title and the icon are in the scene, so this loads it, with no sound, output or writing.
static bool customize(Runtime *runtime, const PackTarget *target, const Project *project, const char *name,
                      GameOptions options) {
  options.project = project->folder;
  Game *game = game_create(&options);
  game_use_disk(game, disk_without_writes());
  game_set_muted(game, true);
  bool is_loaded = game_load(game, project->scene) == GAME_OK;
  if (!is_loaded) game_print_error(game);
  if (!is_loaded) report("the scene did not load, so the pack does not get its title and icon");
  WindowSettings window = scene_window_settings(game_scene(game));
  runtime->title = heap_format("%s", window.title ? window.title : name);
  bool is_done =
      target->system != TARGET_WINDOWS ||
      windows_executable_customize(&runtime->bytes, runtime->title, window.icon ? &window.icon->content.image : NULL);
  if (!is_done) report("the runtime for windows is damaged");
  game_destroy(game);
  return is_done;
}

bool runtime_prepare(Runtime *runtime, const PackTarget *target, const Project *project, const char *name,
                     GameOptions options) {
  *runtime = (Runtime){.path = find_runtime(target)};
  if (!runtime->path) {
    report("this perigee has no runtime for %s. The packages that './dev package' makes have one, and in a checkout, "
           "'./dev pack GAME --target %s' builds it",
           target->name, target->name);
    return false;
  }
  PackStamp stamp = pack_own_stamp();
  if (target->system == TARGET_WEB)
    byte_array_append(&runtime->bytes, &stamp, sizeof stamp);
  else if (!read_executable(runtime))
    return false;
  return target->system == TARGET_LINUX || customize(runtime, target, project, name, options);
}

void runtime_free(Runtime *runtime) {
  free(runtime->path);
  free(runtime->title);
  array_free(HEAP, runtime->bytes);
}
