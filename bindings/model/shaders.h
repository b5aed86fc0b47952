// The Lua value of a ShaderInstance, whose keys are the shader's uniforms.
#pragma once

#include "model.h"

// Defines `Shader`.
void shaders_open(lua_State *L);

// Pushes a new value that holds the instance. Two that hold the same one are equal.
void shader_push(lua_State *L, ShaderInstance *instance);
// The instance lives at least as long as the value.
ShaderInstance *shader_check(lua_State *L, int index, const char *what);
