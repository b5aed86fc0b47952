#include "core/dissection.h"

#include <stdlib.h>

#include "core/constraint_graph.h"

enum { PATH_BITS = 15, MAX_DEPTH = 12, STEPS_PER_DISSECTION = 16, BODIES_PER_NEWCOMER = 32 };
// A cut falls between two of this many slabs, so that a row of a stack stays on one side of it.
enum { SLABS = 256 };

int dissection_depth(const Dissector *dissector, int body_count) {
  int depth = 0;
  while (body_count > dissector->leaf_size << depth && depth < MAX_DEPTH) depth++;
  return depth;
}

bool dissection_is_old(const Dissector *dissector) {
  return dissector->state->layout != *dissector->layout &&
         dissector->step - dissector->state->step >= STEPS_PER_DISSECTION;
}

bool dissection_misses(const Dissection *state, const int *bodies, int count) {
  int newcomers = 0;
  for (int i = 0; i < count; i++) newcomers += bodies[i] >= state->paths.count || state->paths.items[bodies[i]] == 0;
  return newcomers > count / BODIES_PER_NEWCOMER;
}

void dissection_begin(const Dissector *dissector, int body_capacity) {
  array_fill_zeros(dissector->arena, dissector->state->paths, body_capacity);
  dissector->state->step = dissector->step;
}

typedef struct Site {
  float position[3]; // relative to one body of the island
  int body, weight;
} Site;

static int slab_of(const Site *site, int axis, float low, float per_metre) {
  return (int)MIN((site->position[axis] - low) * per_metre, SLABS - 1);
}

// Copies the sites in the order of their slabs along their longest axis, and returns how many lie before the cut.
static int split(const Site *sites, int count, Site *sorted) {
  float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
  for (const Site *site = sites; site < sites + count; site++)
    for (int axis = 0; axis < 3; axis++)
      low[axis] = MIN(low[axis], site->position[axis]), high[axis] = MAX(high[axis], site->position[axis]);
  int axis = high[1] - low[1] > high[0] - low[0];
  axis = high[2] - low[2] > high[axis] - low[axis] ? 2 : axis;
  float per_metre = SLABS / MAX(high[axis] - low[axis], 1e-6F);
  int starts[SLABS + 1] = {0};
  int64_t weights[SLABS + 1] = {0};
  for (const Site *site = sites; site < sites + count; site++) {
    int slab = slab_of(site, axis, low[axis], per_metre);
    starts[slab + 1]++;
    weights[slab + 1] += site->weight;
  }
  for (int slab = 0; slab < SLABS; slab++) starts[slab + 1] += starts[slab], weights[slab + 1] += weights[slab];
  int best = 0;
  for (int slab = 1; slab < SLABS; slab++)
    if (llabs(2 * weights[slab] - weights[SLABS]) < llabs(2 * weights[best] - weights[SLABS])) best = slab;
  // A few distant bodies can leave all the rest in one slab.
  int cut = 4 * llabs(2 * weights[best] - weights[SLABS]) < weights[SLABS] ? starts[best] : count / 2;
  for (const Site *site = sites; site < sites + count; site++)
    sorted[starts[slab_of(site, axis, low[axis], per_metre)]++] = *site;
  return cut;
}

typedef struct Region {
  int first, count;
} Region;

void dissection_cut(const Dissector *dissector, const int *bodies, int count, const int *degrees) {
  ARRAY(Site) storage = {0};
  array_resize(HEAP, storage, 2 * count);
  Site *sites = storage.items, *sorted = storage.items + count;
  Vec3 origin = dissector->position(dissector->world, bodies[0]);
  for (int i = 0; i < count; i++) {
    Vec3 place = vec3_sub(dissector->position(dissector->world, bodies[i]), origin);
    sites[i] = (Site){{(float)place.x, (float)place.y, (float)place.z}, bodies[i], degrees[bodies[i]] + 2};
  }
  int depth = dissection_depth(dissector, count);
  ARRAY(Region) regions = {0};
  array_resize(HEAP, regions, subdomain_count(depth) + 1);
  regions.items[1] = (Region){0, count};
  for (int level = 0; level < depth; level++) {
    for (int node = 1 << level; node < 2 << level; node++) {
      Region whole = regions.items[node], *halves = &regions.items[node + node];
      int cut = whole.count ? split(sites + whole.first, whole.count, sorted + whole.first) : 0;
      halves[0] = (Region){whole.first, cut};
      halves[1] = (Region){whole.first + cut, whole.count - cut};
    }
    Site *unsorted = sites;
    sites = sorted, sorted = unsorted;
  }
  uint16_t *paths = dissector->state->paths.items;
  for (int leaf = 1 << depth; leaf < 2 << depth; leaf++)
    for (int i = 0; i < regions.items[leaf].count; i++)
      paths[sites[regions.items[leaf].first + i].body] = (uint16_t)(leaf << (PATH_BITS - depth));
  for (int i = 0; i < count; i++) layout_record(dissector->layout, bodies[i], paths[bodies[i]]);
  dissector->state->layout = *dissector->layout;
  array_free(HEAP, regions);
  array_free(HEAP, storage);
}

typedef struct Visit {
  SubdomainVisitor *before, *after;
  void *context;
  int level, depth; // it covers the subtrees at `level`, down to `depth`
} Visit;

static void visit_subtree(const Visit *visit, int top, int thread) {
  for (int node = top;; node++) {
    for (;; node *= 2) {
      if (visit->before) visit->before(visit->context, node, NULL, thread);
      if (node >> visit->depth) break;
    }
    for (;; node /= 2) {
      if (visit->after) visit->after(visit->context, node, NULL, thread);
      if (node == top) return;
      if (node % 2 == 0) break;
    }
  }
}

static void visit_subtrees(void *context, int begin, int end, int thread) {
  const Visit *visit = context;
  for (int i = begin; i < end; i++) visit_subtree(visit, (1 << visit->level) + i, thread);
}

static void visit_level(Workers *workers, Visit visit) {
  if (visit.before || visit.after) workers_run(workers, 1 << visit.level, 1, visit_subtrees, &visit);
}

void dissection_visit(Workers *workers, int thread, int depth, SubdomainVisitor *before, SubdomainVisitor *after,
                      void *context) {
  if (!workers || workers_count(workers) == 1) {
    visit_subtree(&(Visit){before, after, context, 0, depth}, 1, thread);
    return;
  }
  // Each thread gets one subtree, or several if they cannot be shared out evenly.
  int threads = workers_count(workers), shared = 0;
  while (shared < depth && 1 << shared < (threads & (threads - 1) ? 2 * threads : threads)) shared++;
  if (before) before(context, 1, workers, 0);
  for (int level = 1; level < shared; level++) visit_level(workers, (Visit){before, NULL, context, level, level});
  if (shared > 0) visit_level(workers, (Visit){before, after, context, shared, depth});
  for (int level = shared - 1; level > 0; level--) visit_level(workers, (Visit){NULL, after, context, level, level});
  if (after) after(context, 1, workers, 0);
}
