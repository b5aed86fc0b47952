#include "core/batches.h"

static void add_batch(Batches *batches, Batch batch, const BundleLayout *layouts) {
  const BundleLayout *layout = layouts;
  while (layout->lanes > 1 && (batch.serial || batch.count < layout->least_count)) layout++;
  batch.layout = (uint8_t)(layout - layouts);
  batch.bundle_count = (batch.count + layout->lanes - 1) / layout->lanes;
  batch.bytes = ((size_t)batch.bundle_count * layout->sizes[batch.kind] + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
  batches->bundle_bytes += batch.bytes;
  array_push(HEAP, batches->list, batch);
}

// `all` holds every edge of one kind.
static void add_kind(Batches *batches, BatchScratch *scratch, ConstraintEdge *edges, Batch all, IndexRange bodies,
                     const BundleLayout *layouts) {
  int sizes[COLORS + 1] = {0};
  if (all.kind == KIND_COUPLING) {
    color_none(&scratch->coloring, all.count, sizes);
  } else {
    color_edges(&scratch->coloring, edges, all.count, bodies, sizes);
  }
  // The bundles are not yet in use, and will need more room than this.
  array_reserve(HEAP, scratch->bundles, all.count * (int)sizeof(ConstraintEdge));
  const ConstraintEdge *unsorted = memcpy(scratch->bundles.items, edges, (size_t)all.count * sizeof(ConstraintEdge));
  ConstraintEdge *next[COLORS + 1];
  for (int color = 0; color <= COLORS; edges += sizes[color++]) {
    next[color] = edges;
    if (sizes[color])
      add_batch(batches, (Batch){all.kind, color == UNCOLORED, .edges = edges, .count = sizes[color]}, layouts);
  }
  const uint8_t *colors = scratch->coloring.colors.items;
  int rows = batches->rows;
  for (int i = 0; i < all.count; i++) {
    ConstraintEdge *edge = next[colors[i]]++;
    *edge = unsorted[i];
    for (int side = 0; side < 2; side++)
      edge->body[side] = unsorted[i].body[side] == NONE ? rows++ : unsorted[i].body[side] - bodies.first;
  }
  batches->rows = rows;
}

static void build(Batches *batches, BatchScratch *scratch, Islands *islands, const Group *group,
                  const BundleLayout *layouts) {
  batches->rows = group->bodies.count;
  batches->bundle_bytes = 0;
  for (ConstraintKind kind = 0; kind < KIND_COUNT; kind++) {
    IndexRange edges = group->edges[kind];
    if (edges.count)
      add_kind(batches, scratch, islands->edges[kind].items + edges.first, (Batch){kind, .count = edges.count},
               group->bodies, layouts);
  }
  if (batches->bundle_bytes > INT32_MAX) fatal("one island has more constraints than the solver can hold");
}

void batches_prepare(Batches *batches, BatchScratch *scratch, Islands *islands, const Group *group,
                     const BundleLayout *layouts) {
  if (batches->list.count == 0) build(batches, scratch, islands, group, layouts);
  array_reserve(HEAP, scratch->bundles, (int)batches->bundle_bytes);
  char *next = scratch->bundles.items;
  array_each (batch, batches->list) {
    batch->bundles = next;
    next += batch->bytes;
  }
}

void batch_scratch_tally(ScratchTally *tally, BatchScratch *scratch) {
  array_tally(tally, scratch->coloring.used_colors);
  array_tally(tally, scratch->coloring.colors);
  array_tally(tally, scratch->bundles);
}
