// Singletons: components that belong to no object, and of which a scene has exactly one.
#include <string.h>

#include "fields.h"

static void singleton_sync(Scene *scene, Component *singleton) {
  if (singleton->type->hooks->sync) singleton->type->hooks->sync(scene, singleton);
}

void singletons_create(Scene *scene) {
  for (int i = 0; i < scene->family_count; i++) {
    for (const ComponentType *const *type = scene->families[i]->types; type && *type; type++) {
      if (!(*type)->singleton_name) continue;
      Component *singleton = component_create(scene, *type, NO_SETTINGS);
      // Serial numbers seed particle emitters, so a 2D scene's must be as they were before there was 3D.
      if ((*type)->space == SPACE_3D) singleton->serial = --scene->last_component_serial;
      list_append(scene->singletons, singleton, created);
      singleton_sync(scene, singleton);
    }
  }
}

void singletons_reset(Scene *scene) {
  list_each (singleton, scene->singletons, created) {
    if (singleton->type->persistent) continue;
    fields_free(scene, singleton, singleton->type->properties);
    memset(singleton + 1, 0, singleton->type->hooks->size - sizeof *singleton);
    fields_fill(scene, singleton, singleton->type->properties, NO_SETTINGS);
    singleton_sync(scene, singleton);
  }
}

Component *singleton_of(const Scene *scene, const ComponentType *type) {
  list_each (singleton, scene->singletons, created) {
    if (singleton->type == type) return singleton;
  }
  fatal("internal error: a type was taken for a singleton");
}

ComponentId singleton_id(const Scene *scene, const ComponentType *type) { return singleton_of(scene, type)->id; }

bool singleton_describe(Scene *scene, const ComponentType *type, Settings settings, Problem *problem) {
  if (!fields_accept(scene, type->properties, settings, problem)) return false;
  Component *singleton = singleton_of(scene, type);
  if (!type->persistent) fields_fill(scene, singleton, type->properties, settings);
  for (int i = 0; type->persistent && i < settings.count; i++) {
    if (!field_edit(scene, singleton, settings.items[i].property, settings.items[i].value, NULL, problem)) return false;
  }
  singleton_sync(scene, singleton);
  if (type->hooks->finish) type->hooks->finish(scene, singleton);
  return true;
}
