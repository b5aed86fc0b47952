// Holds bindings/api/ against the live API. The comparison itself is in definitions.lua.
#include <glob.h>
#include <lualib.h>
#include <stdlib.h>

#include "file.h"
#include "heap.h"
#include "model/callbacks.h"
#include "object_transform3.h"
#include "sandbox.h"

// Pushes, joined, the files that match a pattern relative to the repository, where ctest starts each unit test.
static void push_files(lua_State *L, const char *pattern) {
  glob_t found;
  if (glob(pattern, 0, NULL, &found) != 0) fail_msg("found no %s: run this from the top of the repository", pattern);
  lua_pushliteral(L, "");
  for (size_t index = 0; index < found.gl_pathc; index++) {
    Text text;
    assert_int_equal(file_read_all(found.gl_pathv[index], SIZE_MAX, &text.bytes, &text.size), OS_OK);
    lua_pushlstring(L, text.bytes, text.size);
    lua_concat(L, 2);
    free(text.bytes);
  }
  globfree(&found);
}

static void add_property_table(lua_State *L, const char *name, PropertyTable table) {
  lua_newtable(L);
  for (const Property *property = table.items; property < table.items + table.count; property++) {
    const char *writable_use = property_is_described(property) ? "described" : "live";
    lua_pushstring(L, property->flags & PROPERTY_READ_ONLY ? "read-only" : writable_use);
    lua_setfield(L, -2, property->name);
  }
  lua_setfield(L, -2, name);
}

static void push_property_tables(lua_State *L) {
  lua_newtable(L);
  add_property_table(L, "GameObject", object_properties);
  add_property_table(L, "GameObject3D", object3_properties);
  for (const ComponentType *const *type = builtin_types(); *type; type++)
    add_property_table(L, (*type)->singleton_name ? (*type)->singleton_name : (*type)->name, (*type)->properties);
}

static void push_callback_names(lua_State *L) {
  lua_newtable(L);
  for (Callback callback = 0; callback < CALLBACK_COUNT; callback++) {
    lua_pushboolean(L, true);
    lua_setfield(L, -2, callback_names[callback]);
  }
}

static const char *decode_as_one_pixel(AssetContent *content) {
  content->image = (Image){1, 1, heap_copy(&(Pixel){.a = UINT8_MAX}, sizeof(Pixel))};
  return NULL;
}

SANDBOX_TEST(the_definitions_and_the_live_api_agree) {
  sandbox_start(box, "return Scene {}");
  lua_State *L = game_lua(box->game);
  push_files(L, "tests/unit/bindings/definitions.lua");
  sandbox_write(box, "definitions.lua", lua_tostring(L, -1));
  sandbox_write(box, "asset", "any bytes will do");
  box->game->assets.decoders.of[ASSET_IMAGE] = decode_as_one_pixel;
  sandbox_write(box, "judge.lua", "return assert(loadfile 'definitions.lua')(table.unpack(package.loaded.arguments))");
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_newtable(L);
  push_files(L, "bindings/api/*.lua");
  lua_rawseti(L, -2, 1);
  push_property_tables(L);
  lua_rawseti(L, -2, 2);
  luaopen_debug(L);
  lua_rawseti(L, -2, 3);
  push_files(L, "bindings/api/*.c");
  push_files(L, "bindings/api/types/*.c");
  push_files(L, "bindings/model/*.c");
  push_files(L, "scripts/lib/tilemap/*.lua");
  lua_concat(L, 4);
  lua_rawseti(L, -2, 4);
  push_callback_names(L);
  lua_rawseti(L, -2, 5);
  lua_setfield(L, -2, "arguments");
  lua_pop(L, 2);

  box->game->reports.quiet = false;
  assert_int_equal(game_load(box->game, "judge.lua"), GAME_OK);
  sandbox_step(box, 1);
  assert_string_equal(sandbox_printed(box), "they agree\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {sandbox_test(the_definitions_and_the_live_api_agree)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
