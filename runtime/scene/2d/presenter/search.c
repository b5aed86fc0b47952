// The list of components that a search for what is on screen has found.
#include "presenter.h"

void presenter_sort_found(Presenter *presenter) {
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

typedef struct ColliderSearch {
  const Scene *scene;
  Presenter *presenter;
} ColliderSearch;

// The world's walls have no component.
static void add_collider(void *context, uint64_t user) {
  const ColliderSearch *search = context;
  const Component *collider = component_of_user(search->scene, user);
  if (collider) presenter_add_found(search->presenter, collider);
}

void presenter_find_colliders(const Scene *scene, Presenter *presenter, Bounds bounds) {
  physics_world_visit_near(world_of(scene), bounds, add_collider, &(ColliderSearch){scene, presenter});
}
