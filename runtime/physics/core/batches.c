#include "core/batches.h"

// The constraints of a body that has more than this many do not all fit. The rest are solved one at a time.
enum { COLORS = 63, UNCOLORED = COLORS };
// Bundles of up to this size in all stay in the cache, where fetching them ahead would only cost time.
enum { CACHED_BYTES = 12 << 20 };

typedef struct GroupBuild {
  Batches *batches;
  Islands *islands;
  const Group *group;
  const BundleLayout *layouts;
  BatchScratch *scratch;
} GroupBuild;

static void add_batch(Batches *batches, Batch batch, const BundleLayout *layouts) {
  const BundleLayout *layout = layouts;
  while (layout->lanes > 1 && (batch.serial || batch.count < layout->least_count)) layout++;
  batch.layout = (uint8_t)(layout - layouts);
  batch.bundle_count = (batch.count + layout->lanes - 1) / layout->lanes;
  batch.bytes = ((size_t)batch.bundle_count * layout->sizes[batch.kind] + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
  batches->bundle_bytes += batch.bytes;
  array_push(HEAP, batches->list, batch);
}

// Copies the edges to `numbered` with rows for bodies, colours them, and counts how many have each colour.
static void color_edges(BatchScratch *scratch, const Batch *all, int row_origin, int *stand_in,
                        ConstraintEdge *numbered, int sizes[COLORS + 1]) {
  uint64_t *used = scratch->used_colors.items, forbidden = all->serial ? ~(UINT64_C(1) << UNCOLORED) : 0;
  uint8_t *colors = scratch->colors.items;
  int next = *stand_in;
  for (int i = 0, count = all->count; i < count; i++) {
    ConstraintEdge edge = all->edges[i];
    bool is_anchored = (edge.body[0] | edge.body[1]) < 0;
    int a = edge.body[0] = edge.body[0] == NONE ? next : edge.body[0] - row_origin;
    int b = edge.body[1] = edge.body[1] == NONE ? next : edge.body[1] - row_origin;
    next += is_anchored;
    numbered[i] = edge;
    int color = __builtin_ctzll(~(used[a] | used[b] | forbidden));
    uint64_t bit = (UINT64_C(1) << color) & ~(UINT64_C(1) << UNCOLORED);
    used[a] |= bit;
    used[b] |= bit;
    colors[i] = (uint8_t)color;
    sizes[color]++;
  }
  *stand_in = next;
}

// `all` holds every edge of one kind, and `edges` is where they are.
static void add_kind(const GroupBuild *build, Batches *batches, BatchScratch *scratch, ConstraintEdge *edges, Batch all,
                     int *stand_in) {
  array_resize(HEAP, scratch->colors, all.count);
  // The bundles are not yet in use, and will need more room than this.
  array_reserve(HEAP, scratch->bundles, all.count * (int)sizeof(ConstraintEdge));
  ConstraintEdge *unsorted = (ConstraintEdge *)scratch->bundles.items, *next[COLORS + 1];
  int sizes[COLORS + 1] = {0};
  color_edges(scratch, &all, build->group->whole.bodies.first, stand_in, unsorted, sizes);
  for (int color = 0, first = 0; first < all.count; first += sizes[color++]) {
    next[color] = edges + first;
    if (sizes[color])
      add_batch(batches,
                (Batch){all.kind, .serial = color == UNCOLORED, .edges = next[color], .count = sizes[color],
                        .prefetchable = all.count - first, .idle_row = all.idle_row},
                build->layouts);
  }
  const uint8_t *colors = scratch->colors.items;
  uint64_t *used = scratch->used_colors.items;
  for (int i = 0; i < all.count; i++) {
    *next[colors[i]]++ = unsorted[i];
    used[unsorted[i].body[0]] = used[unsorted[i].body[1]] = 0;
  }
}

static void build_subdomain(void *context, int node, Workers *workers, int thread) {
  (void)workers;
  const GroupBuild *build = context;
  const Subdomain *subdomain = group_subdomain(build->islands, build->group, node);
  Batches *batches = &build->batches[node - 1];
  BatchScratch *scratch = &build->scratch[thread];
  array_reserve(HEAP, scratch->used_colors, group_row_count(build->islands, build->group));
  batches->list.count = 0;
  batches->bundle_bytes = 0;
  batches->is_built = true;
  int stand_in = subdomain->first_row + subdomain->bodies.count, idle_row = stand_in + subdomain->stand_ins;
  for (ConstraintKind kind = 0; kind < KIND_COUNT; kind++) {
    IndexRange span = subdomain->edges[kind];
    if (span.count == 0) continue;
    ConstraintEdge *edges = build->islands->edges[kind].items + span.first;
    add_kind(build, batches, scratch, edges,
             (Batch){kind, .serial = kind == KIND_COUPLING, .edges = edges, .count = span.count, .idle_row = idle_row},
             &stand_in);
  }
}

void batches_reset(BatchesArray *all, const Islands *islands) {
  if (islands->subdomain_count > all->count) array_resize(HEAP, *all, islands->subdomain_count);
  for (int i = 0; i < islands->subdomain_count; i++) all->items[i].is_built = false;
}

Batches *batches_prepare(BatchesArray *all, Islands *islands, const Group *group, const BundleLayout *layouts,
                         BatchScratch *scratch, Workers *workers, int thread) {
  Batches *first = &all->items[group->number], *end = first + subdomain_count(group->depth);
  if (!first->is_built)
    dissection_visit(workers, thread, group->depth, NULL, build_subdomain,
                     &(GroupBuild){first, islands, group, layouts, scratch});
  size_t bytes = 0;
  for (const Batches *batches = first; batches < end; batches++) bytes += batches->bundle_bytes;
  if (bytes > INT32_MAX) fatal("one island has more constraints than the solver can hold");
  array_reserve(HEAP, scratch[thread].bundles, (int)bytes);
  char *next = scratch[thread].bundles.items;
  for (Batches *batches = first; batches < end; batches++) {
    array_each (batch, batches->list) {
      batch->bundles = next;
      batch->is_streamed = bytes > CACHED_BYTES;
      next += batch->bytes;
    }
  }
  return first;
}

void batches_tally(ScratchTally *tally, BatchesArray *all) {
  array_each (batches, *all) array_tally(tally, batches->list);
  array_tally(tally, *all);
}

void batch_scratch_tally(ScratchTally *tally, BatchScratch *scratch) {
  array_tally(tally, scratch->used_colors);
  array_tally(tally, scratch->colors);
  array_tally(tally, scratch->bundles);
}
