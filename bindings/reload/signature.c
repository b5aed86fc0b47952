#include "signature.h"

#include <stdlib.h>

#include "hash.h"
#include "model/classes.h"
#include "model/plain_data.h"
#include "model/prefabs.h"
#include "stable_sort.h"
#include "vm/source_text.h"

// Only this many entries of a default that is a table are compared.
enum { DEFAULT_ENTRIES = 64 };

static int compare_names(const void *first, const void *second) {
  const SignatureEntry *a = first, *b = second;
  return (a->name > b->name) - (a->name < b->name);
}

// Its value is on top of the stack.
static SignatureEntry entry_for(lua_State *L, const char *name, const Definition *definition) {
  SignatureEntry entry = {.name = hash_text(0, name)};
  FunctionText text = source_text_of_function(L, -1);
  entry.content = lua_isfunction(L, -1) ? code_hash_function(text.code, text.lines, definition_title(definition))
                                        : plain_digest(L, DEFAULT_ENTRIES, &(bool){false});
  entry.is_own_code =
      strcmp(source_host_of(L, text.file), definition->file) == 0 && text.lines.first >= definition->line;
  return entry;
}

static Signature *push_empty(lua_State *L, int capacity) {
  Signature *signature = lua_newuserdatauv(L, sizeof *signature + (size_t)capacity * sizeof(SignatureEntry), 0);
  signature->count = 0;
  return signature;
}

// A class's data is left out, since play changes it.
static Signature *push_for_class(lua_State *L, int class, const Definition *definition) {
  int defaults = class + 1;
  if (class_push(L, class, CLASS_DEFAULTS) != LUA_TTABLE) return push_empty(L, 0);
  Signature *signature = push_empty(L, plain_count(L, class) + plain_count(L, defaults) + 1);
  // The classes that a helper makes may differ only in what it was given.
  if (strcmp(definition->name.text, definition_title(definition)) != 0)
    signature->entries[signature->count++] =
        (SignatureEntry){.content = code_hash_arguments(source_text_of(L, definition->file), definition->line)};
  for (int table = class; table <= defaults; table++) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
      if (lua_type(L, -2) == LUA_TSTRING && (table == defaults || lua_isfunction(L, -1)))
        signature->entries[signature->count++] = entry_for(L, lua_tostring(L, -2), definition);
  }
  stable_sort(signature->entries, (size_t)signature->count, sizeof(SignatureEntry), compare_names);
  return signature;
}

static Signature *push_for_prefab(lua_State *L, int prefab, const Definition *definition) {
  lua_getiuservalue(L, prefab, PREFAB_FUNCTION);
  SignatureEntry entry = entry_for(L, "", definition);
  Signature *signature = push_empty(L, 1);
  signature->entries[signature->count++] = entry;
  return signature;
}

void signature_take(lua_State *L, int definition) {
  Definition *own = lua_touserdata(L, definition);
  int value = lua_gettop(L) + 1;
  lua_getiuservalue(L, definition, DEFINITION_VALUE);
  own->signature = (own->kind == DEFINES_PREFAB ? push_for_prefab : push_for_class)(L, value, own);
  lua_setiuservalue(L, definition, DEFINITION_SIGNATURE);
  lua_settop(L, value - 1);
}

uint64_t signature_method(const Signature *signature, const char *name) {
  SignatureEntry wanted = {.name = hash_text(0, name)};
  const SignatureEntry *found =
      signature ? bsearch(&wanted, signature->entries, (size_t)signature->count, sizeof wanted, compare_names) : NULL;
  return found ? found->content : 0;
}

// Pops the value. One that is exported under several names has their hashes added up, in whatever order they come.
static void add_export(lua_State *L, int exports, const char *name) {
  lua_pushvalue(L, -1);
  lua_rawget(L, exports);
  uint64_t key = (uint64_t)lua_tointeger(L, -1) + hash_u64(1, hash_text(0, name));
  lua_pop(L, 1);
  lua_pushinteger(L, (lua_Integer)key);
  lua_rawset(L, exports);
}

static bool may_be_definition(lua_State *L, int value) { return class_at(L, value) || lua_iscfunction(L, value); }

void signature_push_exports(lua_State *L, int result) {
  lua_newtable(L);
  int exports = lua_gettop(L), key = exports + 1;
  if (may_be_definition(L, result)) {
    lua_pushvalue(L, result);
    add_export(L, exports, "");
  } else if (lua_istable(L, result)) {
    for (lua_pushnil(L); lua_next(L, result); lua_settop(L, key))
      if (lua_type(L, key) == LUA_TSTRING && may_be_definition(L, key + 1))
        add_export(L, exports, lua_tostring(L, key));
  }
}
