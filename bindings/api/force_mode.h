// The last argument of addForce and its like.
#pragma once

#include "model/model.h"
#include "physics_body.h"

static inline ForceMode check_force_mode(lua_State *L, int index, const char *method) {
  static const char *const modes[] = {[FORCE_FORCE] = "force",
                                      [FORCE_ACCELERATION] = "acceleration",
                                      [FORCE_IMPULSE] = "impulse",
                                      [FORCE_VELOCITY_CHANGE] = "velocityChange",
                                      NULL};
  return lua_gettop(L) < index || lua_isnil(L, index) ? FORCE_FORCE
                                                      : (ForceMode)check_name(L, index, method, "mode", modes);
}
