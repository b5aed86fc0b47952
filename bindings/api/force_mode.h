// The last argument of addForce and its like.
#pragma once

#include "model/model.h"
#include "physics_body.h"

static const char *const FORCE_MODE_NAMES[] = {[FORCE_FORCE] = "force",
                                               [FORCE_ACCELERATION] = "acceleration",
                                               [FORCE_IMPULSE] = "impulse",
                                               [FORCE_VELOCITY_CHANGE] = "velocityChange",
                                               NULL};

static inline ForceMode check_force_mode(lua_State *L, int index, const char *method) {
  if (lua_gettop(L) < index || lua_isnil(L, index)) return FORCE_FORCE;
  return (ForceMode)check_name(L, index, method, "mode", FORCE_MODE_NAMES);
}

// For a shortcut. If the last of the `count` values is a mode's name, it lowers the count to leave that out.
static inline ForceMode values_take_force_mode(const ValueHead *values, int *count) {
  if (values[*count - 1].tag != VALUE_SHORT_STRING) return FORCE_FORCE;
  const StringHead *name = values[*count - 1].as.object;
  for (int mode = 0; FORCE_MODE_NAMES[mode]; mode++) {
    if (name->length != strlen(FORCE_MODE_NAMES[mode]) || memcmp(name->text, FORCE_MODE_NAMES[mode], name->length) != 0)
      continue;
    --*count;
    return (ForceMode)mode;
  }
  return FORCE_FORCE;
}
