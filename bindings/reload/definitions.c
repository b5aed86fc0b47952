#include "definitions.h"

#include <stdio.h>

#include "class_reload.h"
#include "hash.h"
#include "model/classes.h"
#include "model/prefabs.h"
#include "model/tables.h"
#include "paths.h"
#include "signature.h"
#include "vm/modules.h"
#include "vm/source_text.h"

static Definition *definition_in(lua_State *L, int list, int position) {
  lua_rawgeti(L, list, position);
  Definition *definition = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return definition;
}

// Pushes the file's list in a table of them, or nil, and returns its length.
static int push_list(lua_State *L, RegistryKey lists, const char *path) {
  vm_push_string(L, path);
  registry_get(L, lists, -1);
  lua_replace(L, -2);
  return (int)lua_rawlen(L, -1);
}

// Pops the list, or nil.
static void set_list(lua_State *L, RegistryKey lists, const char *path) {
  vm_push_string(L, path);
  lua_insert(L, -2);
  registry_put(L, lists);
}

// Pushes the list of this run of the loading file. The first time, the one from before becomes the former list.
static int push_current_list(Reloader *reloader, lua_State *L) {
  const char *path = modules_loading_file(L);
  int count = push_list(L, reloader->definitions, path);
  if (count > 0 && definition_in(L, -1, 1)->run == modules_loading_run(L)) return count;
  if (count > 0) {
    set_list(L, reloader->former_definitions, path);
  } else {
    lua_pop(L, 1);
  }
  lua_newtable(L);
  lua_pushvalue(L, -1);
  set_list(L, reloader->definitions, path);
  return 0;
}

uint64_t definition_key(const Definition *definition) {
  const char *const parts[] = {definition->file, definition->name.text, definition->label.text};
  uint64_t key = definition->kind;
  for (size_t i = 0; i < COUNT_OF(parts); i++) key = hash_bytes(key, parts[i], strlen(parts[i]) + 1);
  return key;
}

static Definition describe_caller(lua_State *L, DefinitionKind kind) {
  ScriptPlace place = vm_current_place(L), top_level = source_top_level_place(L);
  Definition head = {kind, .line = top_level.line, .run = modules_loading_run(L)};
  head.label = source_variable_at(L, &top_level);
  head.name = source_variable_at(L, &place);
  const char *file = place.file[0] ? path_last_part(place.file) : "Script"; // the console has no file
  if (!head.name.text[0]) snprintf(head.name.text, sizeof head.name.text, "%.*s", (int)strcspn(file, "."), file);
  snprintf(head.file, sizeof head.file, "%s", modules_loading_file(L) ? modules_loading_file(L) : place.file);
  // A class that a function makes while the game runs counts as a copy of those that it made before under that name.
  head.lineage = hash_text(hash_text(0, head.file), head.name.text);
  return head;
}

// Pushes the definition that the file made before under this name, if it made exactly one, and returns true.
static bool push_namesake(Reloader *reloader, lua_State *L, const Definition *head) {
  int count = push_list(L, reloader->former_definitions, modules_loading_file(L)), found = 0, namesakes = 0;
  for (int position = 1; position <= count; position++) {
    const Definition *former = definition_in(L, -1, position);
    if (former->kind != head->kind || strcmp(former->name.text, head->name.text) != 0 ||
        strcmp(former->label.text, head->label.text) != 0)
      continue;
    found = position;
    namesakes++;
  }
  bool is_taken = namesakes == 1 && definition_in(L, -1, found)->run == head->run;
  if (is_taken) doubts_add(reloader->doubts, definition_key(head));
  if (namesakes != 1 || is_taken) {
    lua_pop(L, 1);
    return false;
  }
  lua_rawgeti(L, -1, found);
  lua_replace(L, -2);
  return true;
}

static void push_new_value(lua_State *L, const Definition *head) {
  if (head->kind == DEFINES_PREFAB) {
    prefab_push_new(L);
  } else {
    class_push_new(L, head->name.text, head->kind == DEFINES_SYSTEM, head->lineage);
  }
}

static void push_new_definition(lua_State *L, const Definition *head) {
  Definition *definition = lua_newuserdatauv(L, sizeof *definition, DEFINITION_BASELINES);
  *definition = *head;
  definition->first_run = head->run;
  definition->lineage = hash_u64(hash_u64(0, (uint64_t)head->run), (uint64_t)head->position);
  definition->is_new = modules_are_reloading(L);
  push_new_value(L, definition);
  lua_setiuservalue(L, -2, DEFINITION_VALUE);
}

void definitions_push_value(Reloader *reloader, lua_State *L, DefinitionKind kind) {
  Definition head = describe_caller(L, kind);
  if (!modules_loading_file(L)) {
    push_new_value(L, &head);
    return;
  }
  int list = lua_gettop(L) + 1, definition = list + 1;
  head.position = push_current_list(reloader, L) + 1;
  head.is_doubted = modules_are_reloading(L) && doubts_have(reloader->doubts, definition_key(&head));
  if (modules_are_reloading(L) && !head.is_doubted && push_namesake(reloader, L, &head)) {
    Definition *former = lua_touserdata(L, definition);
    former->run = head.run;
    former->position = head.position;
    former->line = head.line;
    former->former_signature = former->signature;
    lua_getiuservalue(L, definition, DEFINITION_SIGNATURE);
    lua_setiuservalue(L, definition, DEFINITION_FORMER_SIGNATURE);
    if (kind != DEFINES_PREFAB) class_reload_reopen(reloader, L, definition);
  } else {
    push_new_definition(L, &head);
  }
  lua_getiuservalue(L, definition, DEFINITION_VALUE);
  lua_insert(L, list);
  lua_rawseti(L, list + 1, head.position);
  lua_pop(L, 1);
}

// The list is on top of the stack, and is popped. Those of its definitions that the given run has made again stay.
static void make_orphans(Reloader *reloader, lua_State *L, int count, int run) {
  for (int position = 1; position <= count; position++) {
    Definition *definition = definition_in(L, -1, position);
    if (definition->run == run) continue;
    definition->is_orphan = true;
    lua_rawgeti(L, -1, position);
    lua_getiuservalue(L, -1, DEFINITION_VALUE);
    lua_insert(L, -2);
    registry_put(L, reloader->orphans);
  }
  lua_pop(L, 1);
}

static void finish_definition(lua_State *L, int definition, int result, int exports, int roots) {
  Definition *own = lua_touserdata(L, definition);
  int value = definition + 1;
  signature_take(L, definition);
  lua_getiuservalue(L, definition, DEFINITION_VALUE);
  if (own->kind == DEFINES_PREFAB) {
    lua_getiuservalue(L, value, PREFAB_CALLABLE);
    lua_replace(L, value);
  } else {
    table_copy_entries(L, value, table_new(L));
    table_put(L, roots, definition, value + 1);
  }
  table_push(L, exports, value);
  own->export_key = (uint64_t)lua_tointeger(L, -1);
  own->is_result = lua_rawequal(L, value, result);
}

void definitions_end_file(Reloader *reloader, lua_State *L, int result, int roots) {
  const char *path = modules_loading_file(L);
  int count = push_current_list(reloader, L), list = lua_gettop(L), exports = list + 1;
  if (count > 0) signature_push_exports(L, result);
  for (int position = 1; position <= count; position++, lua_settop(L, exports)) {
    lua_rawgeti(L, list, position);
    finish_definition(L, exports + 1, result, exports, roots);
  }
  lua_settop(L, list - 1);
  if (modules_are_reloading(L))
    make_orphans(reloader, L, push_list(L, reloader->former_definitions, path), modules_loading_run(L));
  lua_pushnil(L);
  set_list(L, reloader->former_definitions, path);
}

void definitions_take_members(lua_State *L, int roots, int baselines) {
  int definition = lua_gettop(L) + 1, members = definition + 1, class = definition + 2;
  for (lua_pushnil(L); lua_next(L, roots); lua_settop(L, definition)) {
    if (!lua_isuserdata(L, definition)) continue;
    lua_getiuservalue(L, definition, DEFINITION_VALUE);
    table_clear(L, class);
    table_copy_entries(L, members, class);
    lua_pushvalue(L, members);
    lua_setiuservalue(L, definition, DEFINITION_MEMBERS);
    lua_pushvalue(L, baselines);
    lua_setiuservalue(L, definition, DEFINITION_BASELINES);
  }
}

void definitions_rename_file(Reloader *reloader, lua_State *L, const char *from, const char *to) {
  for (int position = push_list(L, reloader->definitions, from); position > 0; position--) {
    Definition *definition = definition_in(L, -1, position);
    snprintf(definition->file, sizeof definition->file, "%s", to);
  }
  set_list(L, reloader->definitions, to);
  lua_pushnil(L);
  set_list(L, reloader->definitions, from);
}

void definitions_forget_file(Reloader *reloader, lua_State *L, const char *path) {
  make_orphans(reloader, L, push_list(L, reloader->definitions, path), 0);
  lua_pushnil(L);
  set_list(L, reloader->definitions, path);
}
