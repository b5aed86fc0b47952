#include "dynamics/batches.h"

#include "kernels.h"

// What does not fit the colours, on a body with that many constraints, is solved one at a time after them.
enum { COLORS = 63, UNCOLORED = COLORS };
// A batch this small is quicker without vectors.
enum { SCALAR_BATCH = 2 };

static void choose_colors(Batches *batches, const Link *links, int count, Span bodies, int sizes[COLORS + 1]) {
  array_resize(HEAP, batches->used_colors, bodies.count);
  array_resize(HEAP, batches->colors, count);
  uint64_t *used = batches->used_colors.items;
  uint8_t *colors = batches->colors.items;
  memset(used, 0, (size_t)bodies.count * sizeof *used);
  for (int i = 0; i < count; i++) {
    int a = links[i].body[links[i].body[0] == NONE] - bodies.first,
        b = links[i].body[links[i].body[1] != NONE] - bodies.first;
    int color = __builtin_ctzll(~(used[a] | used[b]));
    uint64_t bit = (UINT64_C(1) << color) & ~(UINT64_C(1) << UNCOLORED);
    used[a] |= bit;
    used[b] |= bit;
    colors[i] = (uint8_t)color;
    sizes[color]++;
  }
}

static void add_batch(Batches *batches, ConstraintKind kind, const Kernels *kernels, int count, bool serial) {
  if (serial || count <= SCALAR_BATCH) kernels = kernels_for(SIMD_SCALAR);
  array_push(HEAP, batches->list,
             (Batch){.kernels = kernels,
                     .kind = kind,
                     .links = batches->links.items + batches->links.count,
                     .count = count,
                     .bundle_count = (count + kernels->lanes - 1) / kernels->lanes,
                     .serial = serial});
  batches->links.count += count;
}

static void add_kind(Batches *batches, const Islands *islands, const Group *group, ConstraintKind kind,
                     const Kernels *kernels, int *rows) {
  const Link *links = islands->links[kind].items + group->links[kind].first;
  int count = group->links[kind].count, first_body = group->bodies.first, sizes[COLORS + 1] = {0};
  choose_colors(batches, links, count, group->bodies, sizes);
  Link *next[COLORS + 1];
  for (int color = 0; color <= COLORS; color++) {
    next[color] = batches->links.items + batches->links.count;
    if (sizes[color]) add_batch(batches, kind, kernels, sizes[color], color == UNCOLORED);
  }
  for (int i = 0; i < count; i++) {
    Link link = links[i];
    for (int side = 0; side < 2; side++)
      link.body[side] = link.body[side] == NONE ? (*rows)++ : link.body[side] - first_body;
    *next[batches->colors.items[i]]++ = link;
  }
}

static size_t bundle_bytes(const Batch *batch) {
  size_t bytes = (size_t)batch->bundle_count * batch->kernels->constraints[batch->kind]->bundle_size;
  return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

int batches_build(Batches *batches, const Islands *islands, const Group *group, const Kernels *kernels) {
  batches->list.count = batches->links.count = 0;
  array_reserve(HEAP, batches->links, group->constraint_count);
  int rows = group->bodies.count;
  for (ConstraintKind kind = 0; kind < KIND_COUNT; kind++)
    if (group->links[kind].count) add_kind(batches, islands, group, kind, kernels, &rows);
  size_t bytes = 0;
  array_each (batch, batches->list) bytes += bundle_bytes(batch);
  if (bytes > INT32_MAX) fatal("one island has more constraints than the solver can hold");
  array_reserve(HEAP, batches->bundles, (int)bytes);
  char *next = batches->bundles.items;
  array_each (batch, batches->list) {
    batch->bundles = next;
    next += bundle_bytes(batch);
  }
  return rows;
}

size_t batches_bytes(const Batches *batches) {
  return array_bytes(batches->links) + array_bytes(batches->used_colors) + array_bytes(batches->colors) +
         array_bytes(batches->bundles);
}

void batches_free(Batches *batches) {
  array_free(HEAP, batches->list);
  array_free(HEAP, batches->links);
  array_free(HEAP, batches->used_colors);
  array_free(HEAP, batches->colors);
  array_free(HEAP, batches->bundles);
}
