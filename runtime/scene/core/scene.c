// Creating, clearing and destroying a scene.
#include "component_index.h"
#include "hash.h"
#include "state.h"

static size_t scene_size(int family_count) { return sizeof(Scene) + (size_t)family_count * sizeof(void *); }

Scene *scene_create_from(Arena *arena, const ObjectType *type_2d, const ObjectType *type_3d,
                         const ComponentFamily *const *families) {
  int family_count = 0;
  while (families[family_count]) family_count++;
  Scene *scene = arena_alloc(arena, scene_size(family_count));
  scene->arena = arena;
  scene->object_types[0] = type_2d;
  scene->object_types[1] = type_3d;
  scene->families = families;
  scene->family_count = family_count;
  for (int i = 0; i < family_count; i++) {
    if (families[i]->state_size) scene->family_states[i] = arena_alloc(arena, families[i]->state_size);
  }
  scene->root = arena_alloc(arena, type_2d->size);
  scene->root->active_in_hierarchy = true;
  type_2d->start(scene, scene->root);
  FAMILIES_CALL(scene, create, scene);
  singletons_create(scene);
  return scene;
}

void scene_use_assets(Scene *scene, const Assets *assets) { scene->assets = assets; }

void scene_asset_changed(Scene *scene, const Asset *asset) {
  list_each (component, scene->components, created) {
    if (component->type->hooks->asset_changed) component->type->hooks->asset_changed(scene, component, asset);
  }
}

int scene_object_count(const Scene *scene) { return scene->object_count; }

uint64_t scene_hash(Scene *scene, uint64_t hash) {
  hash = hash_double(hash_u64(hash, (uint64_t)scene->clock.tick), scene->clock.now);
  for (int i = 0; i < scene->family_count; i++) {
    if (scene->families[i]->hash) hash = scene->families[i]->hash(scene, hash);
  }
  return hash;
}

static void destroy_objects(Scene *scene, const ScriptHost *host) {
  while (scene->root->children.first) object_destroy(scene, scene->root->children.first->id);
  run_destroy_callbacks(scene, host, 0);
  release_destroyed(scene, host);
}

static void ignore_component(void *context, ComponentId id) { (void)context, (void)id; }
static void ignore_object(void *context, ObjectId id) { (void)context, (void)id; }
static void ignore_hit(void *context, ComponentId id, const Hit *hit) { (void)context, (void)id, (void)hit; }

void scene_clear(Scene *scene, const ScriptHost *host) {
  destroy_objects(scene, host);
  // Objects spawned by those onDestroy calls get no onDestroy, or one that respawns itself would loop for ever.
  ScriptHost muted = *host;
  muted.script_destroyed = ignore_component;
  destroy_objects(scene, &muted);
  scene->last_serial_of_earlier_scenes = scene->last_serial;
  type_indices_free(scene);
  FAMILIES_CALL(scene, clear, scene);
  singletons_reset(scene);
}

void scene_destroy(Scene *scene) {
  Arena *arena = scene->arena;
  destroy_objects(scene, &(ScriptHost){.deliver_hit = ignore_hit,
                                       .script_destroyed = ignore_component,
                                       .release_component = ignore_component,
                                       .release_object = ignore_object});
  while (scene->singletons.first) {
    Component *singleton = scene->singletons.first;
    list_remove(scene->singletons, singleton, created);
    component_release(scene, singleton);
  }
  object_release(scene, scene->root);
  type_indices_free(scene);
  FAMILIES_CALL(scene, destroy, scene);
  for (int i = 0; i < scene->family_count; i++) {
    arena_free(arena, scene->family_states[i], scene->families[i]->state_size);
  }
  array_free(arena, scene->shared.buckets);
  array_free(arena, scene->object_ids.slots);
  array_free(arena, scene->component_ids.slots);
  array_free(arena, scene->destroyed_objects);
  array_free(arena, scene->destroyed_components);
  arena_free(arena, scene, scene_size(scene->family_count));
}
