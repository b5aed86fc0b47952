#include "saved_files.h"

#include "definitions.h"
#include "hash.h"
#include "model/tables.h"
#include "vm/notice.h"

// A new file is taken for a missing one if they have this share of their text in common.
#define RENAME_SIMILARITY 0.7

static const Source *source_of(lua_State *L, int record) {
  lua_getfield(L, record, "path");
  const Source *source = sources_open(vm_of(L)->sources, lua_tostring(L, -1), false);
  lua_pop(L, 1);
  return source;
}

static void add_to_set(lua_State *L, int set, const char *path) {
  vm_push_string(L, path);
  lua_pushboolean(L, true);
  lua_rawset(L, set);
}

static bool requires_any(lua_State *L, int record, int paths) {
  int top = lua_gettop(L);
  bool found = false;
  lua_getfield(L, record, "requires");
  for (lua_pushnil(L); !found && lua_next(L, top + 1); lua_settop(L, top + 2)) {
    found = table_has(L, paths, top + 2);
  }
  lua_settop(L, top);
  return found;
}

// Marks as waiting each file that is in the set of paths or depends on one that is, and adds it to the set.
static void mark_waiting(lua_State *L, int files, int paths) {
  int record = lua_gettop(L) + 1, path = record + 1;
  for (bool grew = true; grew; lua_settop(L, record - 1)) {
    grew = false;
    for (int i = 1; lua_rawgeti(L, files, i) != LUA_TNIL; i++, lua_settop(L, record - 1)) {
      if (has_field(L, record, "waiting")) continue;
      lua_getfield(L, record, "path");
      if (!table_has(L, paths, path) && !requires_any(L, record, paths)) continue;
      lua_pushboolean(L, true);
      lua_setfield(L, record, "waiting");
      lua_pushvalue(L, path);
      lua_pushboolean(L, true);
      lua_rawset(L, paths);
      grew = true;
    }
  }
}

// With its names gone from package.loaded, a file is run by whichever file first requires it, as at the start.
static void unload(lua_State *L, int paths) {
  int loaded = lua_gettop(L) + 1, name = loaded + 2;
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  registry_push(L, modules_of(L)->paths);
  for (lua_pushnil(L); lua_next(L, loaded + 1); lua_settop(L, name)) {
    if (lua_rawget(L, paths) == LUA_TNIL) continue;
    lua_pushvalue(L, name);
    lua_pushnil(L);
    lua_rawset(L, loaded);
  }
  lua_settop(L, loaded - 1);
}

static void run_again(lua_State *L, int record) {
  const Source *source = source_of(L, record);
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_getfield(L, record, "module");
  const char *module = lua_tostring(L, -1);
  modules_run_again(L, record, source, module);
  if (!module) return;
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    lua_pushboolean(L, true);
  }
  lua_rawset(L, -3);
}

static void mark_required(lua_State *L, int files) {
  int record = lua_gettop(L) + 1, requires = record + 1, path = record + 2;
  for (int i = 1; lua_rawgeti(L, files, i) != LUA_TNIL; i++, lua_settop(L, record - 1)) {
    lua_getfield(L, record, "requires");
    for (lua_pushnil(L); lua_istable(L, requires) && lua_next(L, requires); lua_settop(L, path)) {
      if (table_push(L, files, path) == LUA_TNIL) continue;
      lua_pushboolean(L, true);
      lua_setfield(L, -2, "required");
    }
  }
  lua_pop(L, 1);
}

// Pushes the FileUse of each path that was once required, and that nothing in use requires now. The other files are
// scenes, and modules that functions require while the game runs.
static void push_unused(lua_State *L, int files) {
  int unused = table_new(L), queue = table_new(L), record = queue + 1, requires = queue + 2, path = queue + 3;
  for (int i = 1; lua_rawgeti(L, files, i) != LUA_TNIL; i++, lua_settop(L, queue)) {
    const Source *source = source_of(L, record);
    if (has_field(L, record, "required") || (source->is_missing && !source->is_entry)) {
      vm_push_string(L, source->path);
      lua_pushinteger(L, source->is_missing ? FILE_DELETED : FILE_UNUSED);
      lua_rawset(L, unused);
    } else {
      table_append(L, queue);
    }
  }
  lua_pop(L, 1);
  for (int i = 1; lua_rawgeti(L, queue, i) != LUA_TNIL; i++, lua_settop(L, queue)) {
    lua_getfield(L, record, "requires");
    for (lua_pushnil(L); lua_istable(L, requires) && lua_next(L, requires); lua_settop(L, path)) {
      if (!table_has(L, unused, path)) continue;
      table_remove(L, unused, path);
      table_push(L, files, path);
      table_append(L, queue);
    }
  }
  lua_settop(L, unused);
}

// A renamed file stays loaded under its old name, for those that have yet to be edited. That must end if it is renamed
// back.
static void add_returned_files(lua_State *L, int files, int paths) {
  array_each (source, vm_of(L)->sources->files) {
    vm_push_string(L, (*source)->path);
    if (!(*source)->is_missing && !table_has(L, files, lua_gettop(L))) add_to_set(L, paths, (*source)->path);
    lua_pop(L, 1);
  }
}

// A file that still waits after the others have run is gone from the disk, and nothing requires it.
static void forget_waiting(Reloader *reloader, lua_State *L, int files) {
  int record = lua_gettop(L) + 1;
  for (int i = (int)lua_rawlen(L, files); i > 0; i--, lua_settop(L, record - 1)) {
    lua_rawgeti(L, files, i);
    if (has_field(L, record, "waiting")) saved_files_forget(reloader, L, source_of(L, record)->path);
  }
}

static void mark_unused(lua_State *L, int files, int unused) {
  int record = lua_gettop(L) + 1, path = record + 1;
  for (int i = 1; lua_rawgeti(L, files, i) != LUA_TNIL; i++, lua_settop(L, record - 1)) {
    lua_getfield(L, record, "path");
    table_push(L, unused, path);
    lua_setfield(L, record, "unused");
  }
  lua_pop(L, 1);
}

// A file that is gone from the disk may have been renamed, so it runs only if something still requires it.
void saved_files_run(Reloader *reloader, lua_State *L) {
  int files = lua_gettop(L) + 1, paths = files + 1, record = files + 2;
  registry_push(L, modules_of(L)->records);
  lua_newtable(L);
  array_each (source, vm_of(L)->sources->files)
    if (source_is_due(*source)) add_to_set(L, paths, (*source)->path);
  mark_required(L, files);
  mark_waiting(L, files, paths);
  add_returned_files(L, files, paths);
  unload(L, paths);
  for (int i = 1; lua_rawgeti(L, files, i) != LUA_TNIL; i++, lua_settop(L, paths)) {
    const Source *source = source_of(L, record);
    bool may_be_renamed = source->is_missing && has_field(L, record, "required");
    if (has_field(L, record, "waiting") && !may_be_renamed) run_again(L, record);
  }
  lua_settop(L, files);
  forget_waiting(reloader, L, files);
  mark_required(L, files);
  push_unused(L, files);
  mark_unused(L, files, lua_gettop(L));
  lua_replace(L, files);
}

static double similarity_of(const Source *a, const Source *b) {
  size_t size;
  return code_similarity(source_code(a, &size), source_code(b, &size));
}

static uint64_t rename_key(const char *path) { return hash_text(0, path); }

// Rules out each rename that has been assumed so far, if this file has as good a claim to the deleted one.
static void contest_renames(Reloader *reloader, lua_State *L, const Source *source) {
  registry_push(L, reloader->renames);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    const Source *former = sources_open(vm_of(L)->sources, lua_tostring(L, -2), false);
    const Source *heir = sources_open(vm_of(L)->sources, lua_tostring(L, -1), false);
    double claim = similarity_of(former, source), heirs_claim = similarity_of(former, heir);
    if (claim >= heirs_claim) doubts_add(reloader->doubts, rename_key(heir->path));
    if (claim == heirs_claim) doubts_add(reloader->doubts, rename_key(source->path));
  }
  lua_pop(L, 1);
}

// Pushes the record of the one missing file that is most like this one, and returns true; or pushes nothing.
static bool push_renamed_record(lua_State *L, int files, const Source *source) {
  double best = 0, second_best = 0;
  int found = 0, record = lua_gettop(L) + 1;
  for (int i = 1; lua_rawgeti(L, files, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
    const Source *former = source_of(L, record);
    if (!former->is_missing || !former->text.bytes || has_field(L, record, "unused")) continue;
    double similarity = similarity_of(former, source);
    second_best = MAX(second_best, MIN(best, similarity));
    if (similarity > best) found = i;
    best = MAX(best, similarity);
  }
  lua_pop(L, 1);
  bool is_certain = best >= RENAME_SIMILARITY && best > second_best;
  if (is_certain) lua_rawgeti(L, files, found);
  return is_certain;
}

void saved_files_follow_rename(Reloader *reloader, lua_State *L, const Source *source) {
  int files = lua_gettop(L) + 1, path = files + 1, record = files + 2, former_path = files + 3;
  registry_push(L, modules_of(L)->records);
  vm_push_string(L, source->path);
  bool is_new = !table_has(L, files, path) && !doubts_have(reloader->doubts, rename_key(source->path));
  bool is_renamed = is_new && push_renamed_record(L, files, source);
  if (is_new && !is_renamed) contest_renames(reloader, L, source);
  if (is_renamed) {
    lua_getfield(L, record, "path");
    lua_pushvalue(L, former_path);
    lua_pushvalue(L, path);
    registry_put(L, reloader->renames);
    table_remove(L, files, former_path);
    table_put(L, files, path, record);
    definitions_rename_file(reloader, L, lua_tostring(L, former_path), source->path);
    vm_notice(L, "%s has been renamed %s", lua_tostring(L, former_path), source->path);
    lua_setfield(L, record, "renamed_from");
    lua_pushvalue(L, path);
    lua_setfield(L, record, "path");
    lua_pushboolean(L, true);
    lua_setfield(L, record, "waiting");
  }
  lua_settop(L, files - 1);
}

void saved_files_forget(Reloader *reloader, lua_State *L, const char *path) {
  int files = lua_gettop(L) + 1, paths = files + 1, key = files + 2, record = files + 3;
  registry_push(L, modules_of(L)->records);
  add_to_set(L, table_new(L), path);
  unload(L, paths);
  vm_push_string(L, path);
  table_push(L, files, key);
  table_remove(L, files, key);
  int count = (int)lua_rawlen(L, files), kept = 0;
  for (int i = 1; i <= count; i++, lua_settop(L, record)) {
    lua_rawgeti(L, files, i);
    if (!lua_rawequal(L, -1, record)) lua_rawseti(L, files, ++kept);
  }
  lua_pushnil(L);
  lua_rawseti(L, files, kept + 1);
  definitions_forget_file(reloader, L, path);
  lua_settop(L, files - 1);
}
