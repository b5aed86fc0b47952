#include "renderer_index.h"

#include "hash.h"
#include "key_map.h"
#include "pool.h"

// A cell of the grid's first level is this many metres wide, and each level's are twice as wide as the last one's. An
// object goes in the cell that holds its origin, at the first level where it reaches no more than half a cell.
#define FIRST_CELL 8.0
enum { LEVEL_COUNT = 32 };
// Each search of the broad phase is widened by the largest reach of those filed by collider, so that is limited.
#define MAX_COLLIDER_MARGIN 16.0

// An entry's list is one of these, or else the key of a cell. The first two are not kept as lists.
enum { NO_LIST, BY_COLLIDER, ALWAYS, FIRST_CELL_KEY };

// Entries are numbered from 1.
typedef struct IndexEntry {
  ObjectId object;
  uint64_t list;
  int previous, next; // in that list, or 0
  int level;          // of its cell
  bool is_stale;
} IndexEntry;

typedef struct RendererIndex {
  POOL(IndexEntry) entries;
  IntArray stale;
  KeyMap firsts; // of the lists
  int level_counts[LEVEL_COUNT];
  double collider_margin;
} RendererIndex;

static RendererIndex *index_of(const Scene *scene) { return FAMILY_STATE(scene, presenter); }
static IndexEntry *entry_at(const RendererIndex *index, int number) { return &index->entries.items[number - 1]; }
static int first_in(const RendererIndex *index, uint64_t list) { return MAX(key_map_get(&index->firsts, list), 0); }

static uint64_t cell_key(int level, double column, double row) {
  // Adding zero turns a negative zero into a positive one.
  return hash_double(hash_double((uint64_t)level, column + 0.0), row + 0.0) | UINT64_C(1) << 63;
}

void renderer_index_invalidate(Scene *scene, Object *object) {
  RendererIndex *index = index_of(scene);
  int number = transform_of(object)->index_entry;
  if (!number || entry_at(index, number)->is_stale) return;
  entry_at(index, number)->is_stale = true;
  array_push(scene->arena, index->stale, number);
}

void renderer_index_sync(Scene *scene, Component *renderer) {
  RendererIndex *index = index_of(scene);
  int *number = &transform_of(renderer->object)->index_entry;
  if (!*number) {
    *number = pool_acquire(scene->arena, index->entries) + 1;
    *entry_at(index, *number) = (IndexEntry){.object = renderer->object->id};
  }
  renderer_index_invalidate(scene, renderer->object);
}

static void unlink_entry(Scene *scene, const IndexEntry *entry) {
  RendererIndex *index = index_of(scene);
  if (entry->list >= FIRST_CELL_KEY) index->level_counts[entry->level]--;
  if (entry->next) entry_at(index, entry->next)->previous = entry->previous;
  if (entry->previous) {
    entry_at(index, entry->previous)->next = entry->next;
  } else if (entry->next) {
    key_map_set(scene->arena, &index->firsts, entry->list, entry->next);
  } else {
    key_map_remove(&index->firsts, entry->list);
  }
}

static void move_to_list(Scene *scene, int number, uint64_t list, int level) {
  RendererIndex *index = index_of(scene);
  IndexEntry *entry = entry_at(index, number);
  if (entry->list == list) return;
  if (entry->list >= ALWAYS) unlink_entry(scene, entry);
  *entry = (IndexEntry){entry->object, list, .level = level};
  if (list < ALWAYS) return;
  if (list >= FIRST_CELL_KEY) index->level_counts[level]++;
  entry->next = first_in(index, list);
  if (entry->next) entry_at(index, entry->next)->previous = number;
  key_map_set(scene->arena, &index->firsts, list, number);
}

static bool has_renderer(const Object *object) {
  if (!object || object->destroyed) return false;
  list_each (component, object->components, sibling)
    if (is_renderer(component)) return true;
  return false;
}

static void file_object(Scene *scene, int number, const Object *object) {
  double reach = 0, collider_reach = INFINITY;
  list_each (component, object->components, sibling) {
    const ComponentHooks *hooks = component->type->hooks;
    if (hooks->draw) reach = fmax(reach, hooks->draw_reach ? hooks->draw_reach(component) : INFINITY);
    if (hooks->collider_reach && collider_reach == INFINITY) collider_reach = hooks->collider_reach(component);
  }
  int level = 0;
  while (level < LEVEL_COUNT && 2 * reach > ldexp(FIRST_CELL, level)) level++;
  if (!transform_of(object)->attached_body && level < LEVEL_COUNT) {
    Vec2 cell = vec2_scale(transform_world_pose(scene, object).position, 1 / ldexp(FIRST_CELL, level));
    move_to_list(scene, number, cell_key(level, floor(cell.x), floor(cell.y)), level);
  } else if (reach + collider_reach <= MAX_COLLIDER_MARGIN) {
    index_of(scene)->collider_margin = MAX(index_of(scene)->collider_margin, reach + collider_reach);
    move_to_list(scene, number, BY_COLLIDER, 0);
  } else {
    move_to_list(scene, number, ALWAYS, 0);
  }
}

static void file_stale_entries(Scene *scene, const Input *input) {
  (void)input;
  RendererIndex *index = index_of(scene);
  array_each (number, index->stale) {
    Object *object = object_lookup(scene, entry_at(index, *number)->object);
    entry_at(index, *number)->is_stale = false;
    if (has_renderer(object)) {
      file_object(scene, *number, object);
      continue;
    }
    move_to_list(scene, *number, NO_LIST, 0);
    pool_release(scene->arena, index->entries, *number - 1);
    if (object) transform_of(object)->index_entry = 0;
  }
  index->stale.count = 0;
}

int renderer_index_count(const Scene *scene) {
  const RendererIndex *index = index_of(scene);
  int count = pool_size(index->entries);
  array_each (number, index->stale) count -= !has_renderer(object_lookup(scene, entry_at(index, *number)->object));
  return count;
}

static void add_renderers_of(const Scene *scene, Presenter *presenter, const IndexEntry *entry) {
  const Object *object = object_lookup(scene, entry->object);
  if (!object) return;
  list_each (component, object->components, sibling)
    if (component->running && is_renderer(component)) presenter_add_found(presenter, component);
}

static void add_list(const Scene *scene, Presenter *presenter, uint64_t list) {
  const RendererIndex *index = index_of(scene);
  for (int number = first_in(index, list); number; number = entry_at(index, number)->next)
    add_renderers_of(scene, presenter, entry_at(index, number));
}

// Returns false if there are more cells to look in than there are objects.
static bool search_grid(const Scene *scene, Presenter *presenter, Bounds seen) {
  const RendererIndex *index = index_of(scene);
  for (int level = 0; level < LEVEL_COUNT; level++) {
    if (index->level_counts[level] == 0) continue;
    double side = ldexp(FIRST_CELL, level);
    Vec2 first = {floor(seen.min.x / side - 0.5), floor(seen.min.y / side - 0.5)};
    Vec2 counts = {floor(seen.max.x / side + 0.5) - first.x + 1, floor(seen.max.y / side + 0.5) - first.y + 1};
    if (counts.x * counts.y > index->entries.count) return false;
    for (int column = 0; column < counts.x; column++)
      for (int row = 0; row < counts.y; row++)
        add_list(scene, presenter, cell_key(level, first.x + column, first.y + row));
  }
  return true;
}

// Replaces the colliders that have been found with the renderers that are filed by them. An object's colliders are
// usually made together, so skipping repeats keeps the cost linear for one that has thousands.
static void replace_colliders_by_renderers(const Scene *scene, Presenter *presenter) {
  presenter_sort_found(presenter);
  int colliders = presenter->found.count;
  for (int i = 0, last = 0; i < colliders; i++) {
    int number = transform_of(presenter->found.items[i]->object)->index_entry;
    if (number && number != last && entry_at(index_of(scene), number)->list == BY_COLLIDER)
      add_renderers_of(scene, presenter, entry_at(index_of(scene), number));
    last = number;
  }
  presenter->found.count -= colliders;
  for (int i = 0; i < presenter->found.count; i++) presenter->found.items[i] = presenter->found.items[colliders + i];
}

bool renderer_index_search(const Scene *scene, Presenter *presenter) {
  const RendererIndex *index = index_of(scene);
  presenter_begin_search(presenter);
  for (int i = 0; i < presenter->seen_count && index->collider_margin > 0; i++)
    presenter_find_colliders(scene, presenter, bounds_grown(presenter->seen[i], index->collider_margin));
  replace_colliders_by_renderers(scene, presenter);
  for (int i = 0; i < presenter->seen_count; i++)
    if (!search_grid(scene, presenter, presenter->seen[i])) return false;
  add_list(scene, presenter, ALWAYS);
  array_each (number, index->stale) add_renderers_of(scene, presenter, entry_at(index, *number));
  presenter_sort_found(presenter);
  return true;
}

static void clear(Scene *scene) {
  RendererIndex *index = index_of(scene);
  pool_free(scene->arena, index->entries);
  array_free(scene->arena, index->stale);
  key_map_free(scene->arena, &index->firsts);
  *index = (RendererIndex){0};
}

const ComponentFamily family_presenter = {
    .state_size = sizeof(RendererIndex),
    .clear = clear,
    .destroy = clear,
    .before_draw = file_stale_entries,
};
