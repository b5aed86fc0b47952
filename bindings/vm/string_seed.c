#include "string_seed.h"

#include <string.h>

#include "common.h"
#include "lua_layout.h"

#define FIXED_SEED 0x70657269U

typedef struct Startup {
  lua_Alloc allocate;
  void *context;
  int calls;
  char *first_block;
  size_t first_size;
} Startup;

// The first block holds the global state. By the second call Lua has chosen its seed, but has not yet hashed a string.
static void *allocate_at_startup(void *context, void *block, size_t old_size, size_t new_size) {
  Startup *startup = context;
  void *result = startup->allocate(startup->context, block, old_size, new_size);
  if (++startup->calls == 1 && result) {
    startup->first_block = memset(result, 0, new_size);
    startup->first_size = new_size;
  } else if (startup->calls == 2) {
    for (size_t offset = 0; offset + sizeof(GlobalHead) <= startup->first_size; offset += sizeof(void *)) {
      GlobalHead *head = (GlobalHead *)(startup->first_block + offset);
      if (head->allocate == allocate_at_startup && head->context == startup) head->seed = FIXED_SEED;
    }
  }
  return result;
}

lua_State *new_state_with_fixed_seed(lua_Alloc allocate, void *context) {
  Startup startup = {.allocate = allocate, .context = context};
  lua_State *L = lua_newstate(allocate_at_startup, &startup);
  if (!L) fatal("there is not enough memory to start Lua");
  lua_setallocf(L, allocate, context);

  // The hash of the empty string is the seed itself.
  lua_pushliteral(L, "");
  const StringHead *empty = lua_topointer(L, -1);
  if (empty->hash != FIXED_SEED) fatal("this build of Lua 5.4 keeps its hash seed in an unknown place");
  lua_pop(L, 1);
  return L;
}
