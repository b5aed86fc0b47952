// What `Shader "file.glsl"` makes: a shader with values for its uniforms. It is in the scene's arena, so it rewinds,
// and it lives for as long as a script or a property holds it.
#pragma once

#include "material.h"
#include "scene_ids.h"

typedef struct ShaderInstance {
  const Asset *shader;
  ARRAY(Uniform) uniforms;
  int64_t serial; // tells apart instances with equal values
  int holders;
} ShaderInstance;

enum { MAX_EFFECTS = 16 };

typedef struct ShaderList {
  ShaderInstance *const *items;
  int count;
} ShaderList;

// The caller is its one holder.
ShaderInstance *shader_instance_create(Scene *scene, const Asset *shader, int64_t serial);
// These two accept NULL.
ShaderInstance *shader_instance_hold(ShaderInstance *instance);
void shader_instance_release(Scene *scene, ShaderInstance *instance);

// Replaces the value of that name, or adds it.
void shader_instance_set(Scene *scene, ShaderInstance *instance, const Uniform *uniform);

static inline Material shader_instance_material(const ShaderInstance *instance) {
  return (Material){instance->shader, instance->uniforms.items, instance->uniforms.count};
}
