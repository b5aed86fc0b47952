// Finds the description or class that a property or a field got its value from. It allocates nothing in the game.
#pragma once

#include "game_source.h"
#include "model/model.h"

typedef struct ValueOrigin {
  int site;
  char *old; // the value that it gives, as Lua, or NULL if that is not known; the caller frees it
  bool is_builtin;
  const char *unlisted; // the type of a singleton that the scene does not list; `site` is then the scene's
  const char *refusal;  // why the value has no place in the source, to follow its name; or NULL
} ValueOrigin;

// `L` is the game's inspection thread. A field that its description leaves out comes from the class's default if
// `follows_default` is set, and is otherwise to be added to the description.
ValueOrigin value_origin_find(lua_State *L, const SourceValue *value, bool follows_default);
