// Puts a scene together from the core, the transforms and the list of families.
#include "2d/transform/transform.h"
#include "3d/transform/transform.h"
#include "registry/families.h"
#include "scene.h"

#define FAMILY_ADDRESS(name) &family_##name,
static const ComponentFamily *const families[] = {BUILTIN_FAMILIES(FAMILY_ADDRESS) NULL};

Scene *scene_create(Arena *arena) { return scene_create_from(arena, &object_2d_type, &object_3d_type, families); }

const ComponentType *const *builtin_types(void) {
  // The first call gathers the list, and it never changes after that.
  static ARRAY(const ComponentType *) types;
  if (types.count > 0) return types.items;
  for (int i = 0; i < FAMILY_COUNT; i++) {
    for (const ComponentType *const *type = families[i]->types; type && *type; type++) array_push(HEAP, types, *type);
  }
  array_push(HEAP, types, NULL);
  return types.items;
}
