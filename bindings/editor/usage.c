#include "usage.h"

#include "game/game_state.h"
#include "game_source.h"
#include "hash.h"
#include "model/current_scene.h"
#include "model/descriptions.h"
#include "model/origins.h"

uint64_t call_key(const CallSite *site) { return call_path_key(0, site); }

uint64_t call_path_key(uint64_t inner, const CallSite *site) {
  return hash_u64(hash_u64(inner, (uint64_t)site->function), (uint64_t)site->call) | 1;
}

int site_of_description(lua_State *L) {
  const Description *description = description_at(L, -1);
  lua_pop(L, 1);
  return description && !description->is_of_piece ? description->site : 0;
}

static const CallSite *site_at(lua_State *L, int number) { return call_site_at(model_of(L)->call_sites, number); }

static const CallSite *site_of_object(lua_State *L, ObjectId object) {
  origin_push_object(L, object);
  return site_at(L, site_of_description(L));
}

bool call_made_root(lua_State *L, ObjectId object, const CallSite *site) {
  ObjectId parent = object_parent(scene_of(L), object);
  if (id_is_none(parent)) return true;
  for (const CallSite *other = site_of_object(L, parent); other; other = site_at(L, other->outer))
    if (call_key(other) == call_key(site)) return false;
  return true;
}

bool function_is_stale(lua_State *L, const SourceFunction *function) {
  const Source *source = sources_named(vm_of(L)->sources, function->path, strlen(function->path));
  return !source || source->hash != function->text_hash;
}

bool source_is_outdated_in_scene(Game *game, const char *path) {
  lua_State *L = game->inspection_thread;
  bool has_stale_call = false;
  ObjectId id = NO_OBJECT; // stands for the scene itself
  do {
    id_is_none(id) ? current_scene_push_description(L) : origin_push_object(L, id);
    for (const CallSite *site = site_at(L, site_of_description(L)); site; site = site_at(L, site->outer)) {
      const SourceFunction *function = &model_of(L)->call_sites->functions.items[site->function];
      if (strcmp(function->path, path) != 0) continue;
      if (!function_is_stale(L, function)) return false;
      has_stale_call = true;
    }
  } while (!id_is_none(id = object_next_created(scene_of(L), id)));
  return has_stale_call;
}

static void increment(KeyMap *counts, uint64_t key) {
  int count = key_map_get(counts, key);
  key_map_set(HEAP, counts, key, MAX(count, 0) + 1);
}

static void count_copy(CallUsage *usage, lua_State *L, const CallSite *site) {
  for (uint64_t key = 0; site; site = site_at(L, site->outer)) {
    key = call_path_key(key, site);
    increment(&usage->copies, key);
  }
}

void call_usage_count(CallUsage *usage, lua_State *L) {
  const Scene *scene = scene_of(L);
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id); id = object_next_created(scene, id)) {
    const CallSite *own = site_of_object(L, id);
    count_copy(usage, L, own);
    for (const CallSite *site = own; site; site = site_at(L, site->outer))
      if (call_made_root(L, id, site)) increment(&usage->roots, call_key(site));
    for (ComponentId part = component_first(scene, id); !id_is_none(part); part = component_next(scene, part)) {
      component_type(scene, part) == &script_type ? origin_push_script(L, script_slot(scene, part))
                                                  : origin_push_component(L, part);
      // An object that the engine made for a component has that component's site.
      const CallSite *site = site_at(L, site_of_description(L));
      if (site != own) count_copy(usage, L, site);
    }
  }
}

void call_usage_free(CallUsage *usage) {
  key_map_free(HEAP, &usage->copies);
  key_map_free(HEAP, &usage->roots);
}
