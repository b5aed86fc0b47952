#include "shader_instance.h"

#include "state.h"

ShaderInstance *shader_instance_create(Scene *scene, const Asset *shader, int64_t serial) {
  ShaderInstance *instance = arena_alloc(scene->arena, sizeof *instance);
  *instance = (ShaderInstance){.shader = shader, .serial = serial, .holders = 1};
  return instance;
}

ShaderInstance *shader_instance_hold(ShaderInstance *instance) {
  if (instance) instance->holders++;
  return instance;
}

void shader_instance_release(Scene *scene, ShaderInstance *instance) {
  if (!instance || --instance->holders > 0) return;
  array_free(scene->arena, instance->uniforms);
  arena_free(scene->arena, instance, sizeof *instance);
}

void shader_instance_set(Scene *scene, ShaderInstance *instance, const Uniform *uniform) {
  const Uniform *old = material_find_uniform(shader_instance_material(instance), uniform->name);
  int index = old ? (int)(old - instance->uniforms.items) : instance->uniforms.count;
  if (!old) array_resize(scene->arena, instance->uniforms, index + 1);
  instance->uniforms.items[index] = *uniform;
}
