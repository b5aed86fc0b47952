// The list of components that a search for what is on screen has found.
#include "presenter.h"

static bool is_in_creation_order(const Presenter *presenter) {
  for (int i = 1; i < presenter->found.count; i++)
    if (presenter->found.items[i - 1]->serial >= presenter->found.items[i]->serial) return false;
  return true;
}

void presenter_sort_found(Presenter *presenter) {
  if (is_in_creation_order(presenter)) return;
  Sorter *sorter = &presenter->sorter;
  int count = presenter->found.count, kept = 0;
  sorter_clear(sorter);
  for (int i = 0; i < count; i++) sorter_add(sorter, (uint64_t)presenter->found.items[i]->serial, i);
  sorter_sort(sorter);
  array_resize(HEAP, presenter->found, 2 * count);
  const Component **found = presenter->found.items;
  for (int i = 0; i < count; i++) found[count + i] = found[sorter->entries.items[i].value];
  for (int i = count; i < 2 * count; i++)
    if (kept == 0 || found[i] != found[kept - 1]) found[kept++] = found[i];
  presenter->found.count = kept;
}

static void add_id(void *sorter, uint64_t user) {
  ComponentId id = id_unpack(ComponentId, user);
  sorter_add(sorter, (uint64_t)id.index, (int)id.generation);
}

// The ids are sorted before they are looked up, since components are far quicker to read in their order in memory.
void presenter_find_colliders(const Scene *scene, Presenter *presenter, Bounds bounds) {
  Sorter *ids = &presenter->sorter;
  sorter_clear(ids);
  physics_world_visit_near(world_of(scene), bounds, add_id, ids);
  sorter_sort(ids);
  array_each (id, ids->entries) {
    // The world's walls have no component.
    const Component *collider = component_lookup(scene, (ComponentId){(int)id->key, (uint32_t)id->value});
    if (collider) presenter_add_found(presenter, collider);
  }
}
