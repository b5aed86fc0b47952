#include "objects/descriptions.h"
#include "objects/objects.h"

void objects_reload_replaced(lua_State *L, int before, int after) {
  before = lua_absindex(L, before);
  after = lua_absindex(L, after);
  stored_push(L, STORED_SCENE);
  if (lua_rawequal(L, -1, before)) {
    description_check(L, after, "what the file returns", DESCRIBES_SCENE);
    lua_pushvalue(L, after);
    stored_set(L, STORED_SCENE);
  }
  lua_pop(L, 1);
}
