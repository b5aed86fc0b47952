#include "adjacency.h"
#include "stable_sort.h"

static char *item_at(ParticleRefs refs, int item) { return (char *)refs.items + (size_t)item * refs.item_size; }
static int item_of(ParticleRefs refs, int node) { return (node - 1) / refs.ends; }
static int node_of(ParticleRefs refs, int item, int end) { return item * refs.ends + end + 1; }
static AdjacencyNode *node_at(const Adjacency *adjacency, int node) { return &adjacency->nodes.items[node - 1]; }

static int *particle_of(ParticleRefs refs, int node) {
  return (int *)item_at(refs, item_of(refs, node)) + (node - 1) % refs.ends;
}

static void link_item(Adjacency *adjacency, ParticleRefs refs, int item) {
  for (int end = 0; end < refs.ends; end++) {
    int node = node_of(refs, item, end), *first = &adjacency->first_nodes.items[*particle_of(refs, node)];
    *node_at(adjacency, node) = (AdjacencyNode){0, *first};
    if (*first) node_at(adjacency, *first)->previous = node;
    *first = node;
  }
}

static void unlink_item(Adjacency *adjacency, ParticleRefs refs, int item) {
  for (int end = 0; end < refs.ends; end++) {
    int node = node_of(refs, item, end), *first = &adjacency->first_nodes.items[*particle_of(refs, node)];
    AdjacencyNode removed = *node_at(adjacency, node);
    *(removed.previous ? &node_at(adjacency, removed.previous)->next : first) = removed.next;
    if (removed.next) node_at(adjacency, removed.next)->previous = removed.previous;
  }
}

void adjacency_extend(Arena *arena, Adjacency *adjacency, ParticleRefs refs, int particle_count) {
  while (adjacency->first_nodes.count < particle_count) array_push(arena, adjacency->first_nodes, 0);
  int known = adjacency->nodes.count / refs.ends;
  array_resize(arena, adjacency->nodes, refs.count * refs.ends);
  for (int item = known; item < refs.count; item++) link_item(adjacency, refs, item);
}

static int descending(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }

static int remove_items(Adjacency *adjacency, ParticleRefs refs, int particle) {
  IntArray items = {0};
  for (int node = adjacency->first_nodes.items[particle]; node; node = node_at(adjacency, node)->next)
    array_push(HEAP, items, item_of(refs, node));
  if (items.count > 1) stable_sort(items.items, (size_t)items.count, sizeof *items.items, descending);
  array_each (item, items) {
    int last = --refs.count;
    unlink_item(adjacency, refs, *item);
    if (*item == last) continue;
    unlink_item(adjacency, refs, last);
    memcpy(item_at(refs, *item), item_at(refs, last), refs.item_size);
    link_item(adjacency, refs, *item);
  }
  array_free(HEAP, items);
  adjacency->nodes.count = refs.count * refs.ends;
  return refs.count;
}

int adjacency_remove_particle(Adjacency *adjacency, ParticleRefs refs, int particle) {
  int count = remove_items(adjacency, refs, particle), first = array_pop(adjacency->first_nodes);
  for (int node = first; node; node = node_at(adjacency, node)->next) *particle_of(refs, node) = particle;
  adjacency->first_nodes.items[particle] = first;
  return count;
}

void adjacency_free(Arena *arena, Adjacency *adjacency) {
  array_free(arena, adjacency->first_nodes);
  array_free(arena, adjacency->nodes);
}
