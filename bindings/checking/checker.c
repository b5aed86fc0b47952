// `perigee check`: loads the scene and then every other file, reads their text, and lists what was wrong.
#include <stdio.h>

#include "game/game_state.h"
#include "literals.h"
#include "model/classes.h"
#include "project/file_search.h"
#include "standard_streams.h"
#include "strict_disk.h"
#include "vm/compiled_files.h"
#include "vm/searchers.h"

typedef struct Checker {
  Game *game;
  Diagnostics errors;
  Diagnostics advice; // printed, but not counted as mistakes
  ScriptPlace file;   // the one being checked, for a mistake that has no place of its own
} Checker;

static void note_mistake(void *context, const ScriptPlace *place, const char *message, bool is_advice) {
  Checker *checker = context;
  diagnostics_add(is_advice ? &checker->advice : &checker->errors, place->file[0] ? place : &checker->file, message,
                  false);
}

static int do_nothing(lua_State *L) {
  (void)L;
  return 0;
}

static void stub_global(lua_State *L, const char *name) {
  lua_pushglobaltable(L);
  vm_set_functions(L, (const luaL_Reg[]){{name, do_nothing}, {NULL, NULL}});
}

// A warning that a script gives with `warn` is deliberate, so it is not counted as a mistake.
static int silence_warn(lua_State *L) {
  stub_global(L, "warn");
  return 0;
}

// A file that is already among the sources was loaded through `require` or as a map, and is not run again.
static int load_unless_tried(lua_State *L) {
  const char *path = ((const Checker *)lua_touserdata(L, 1))->file.file;
  if (sources_named(vm_of(L)->sources, path, strlen(path))) return 0;
  if (path_ends_with(path, TEST_SUFFIX)) stub_global(L, "test");
  modules_run_file(L, path);
  return 0;
}

// The literals in a test file are not checked: a test may contain mistakes on purpose, and running it reveals the rest.
static int read_text(lua_State *L) {
  Checker *checker = lua_touserdata(L, 1);
  const char *path = checker->file.file;
  if (!modules_compile(L, path)) return lua_error(L);
  if (!path_ends_with(path, TEST_SUFFIX)) literals_check(L, path, &checker->errors);
  return 0;
}

static int read_compiled_text(lua_State *L) {
  Checker *checker = lua_touserdata(L, 1);
  const char *path = checker->file.file;
  if (compiled_files_find(L, path) && !strstr(path, "_test.")) literals_check(L, path, &checker->errors);
  return 0;
}

static int require_unless_compiled(lua_State *L) {
  const char *path = ((const Checker *)lua_touserdata(L, 1))->file.file;
  if (!path_ends_with(path, ".lua") && !compiled_files_find(L, path)) modules_require_file(L, path);
  return 0;
}

// A file of macros compiles only as part of a file that uses it, which may come later. So a failure to compile does not
// count until every file has had a turn.
static int require_if_it_compiles(lua_State *L) {
  Checker *checker = lua_touserdata(L, 1);
  lua_pushcfunction(L, require_unless_compiled);
  lua_pushvalue(L, 1);
  if (!vm_try(L, 1, 0) && compiled_files_find(L, checker->file.file)) vm_rethrow(L);
  return 0;
}

static int check_classes(lua_State *L) {
  classes_push_all(L);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) class_find_callbacks(L, -2);
  return 0;
}

static void set_current_file(Checker *checker, const char *path) {
  checker->file.line = 1;
  snprintf(checker->file.file, sizeof checker->file.file, "%s", path);
}

static void visit_files(Checker *checker, const PathList *files, lua_CFunction action) {
  size_t folder_length = strlen(checker->game->project);
  array_each (file, *files) {
    set_current_file(checker, *file + folder_length + ((*file)[folder_length] == '/'));
    game_call_with(checker->game, action, checker);
  }
}

// Checks the files that the game's own searchers compile, and returns how many there are.
static int check_other_languages(Checker *checker) {
  lua_State *L = game_lua(checker->game);
  PathList files = {0};
  if (searchers_are_extended(L) || compiled_files_count(L) > 0) {
    file_search(checker->game->project, "", &files);
    visit_files(checker, &files, require_if_it_compiles);
    visit_files(checker, &files, require_unless_compiled);
    visit_files(checker, &files, read_compiled_text);
  }
  path_list_free(&files);
  return compiled_files_count(L);
}

// Returns the number of mistakes.
static int check_files(const GameOptions *options, const char *scene, const PathList *files, int *compiled_count) {
  Game *game = game_create(options);
  Checker checker = {.game = game};
  StrictDisk disk;
  game_use_disk(game, strict_disk(&disk));
  game->output.muted = true;
  game->reports.listener = (MistakeListener){note_mistake, &checker};
  game_call(game, silence_warn, 0);
  set_current_file(&checker, scene);
  sources_open(&game->sources, scene, true);
  game_run_scene_file(game, scene);
  visit_files(&checker, files, load_unless_tried);
  *compiled_count = check_other_languages(&checker);
  game_call(game, check_classes, 0);
  visit_files(&checker, files, read_text);
  diagnostics_print(&checker.advice, "warning: ");
  diagnostics_free(&checker.advice);
  int count = diagnostics_print(&checker.errors, "");
  diagnostics_free(&checker.errors);
  game_destroy(game);
  return count;
}

int game_check(const GameOptions *options, const char *scene) {
  PathList files = {0};
  int status = 2;
  if (file_search(options->project, ".lua", &files)) {
    int compiled_count, count = check_files(options, scene, &files, &compiled_count);
    standard_output_print("%d Lua file%s, ", files.count, files.count == 1 ? "" : "s");
    if (compiled_count > 0) standard_output_print("%d compiled to Lua, ", compiled_count);
    standard_output_print("%d mistake%s\n", count, count == 1 ? "" : "s");
    status = count > 0;
  }
  path_list_free(&files);
  return status;
}
