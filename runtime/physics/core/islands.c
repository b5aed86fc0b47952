#include "core/islands.h"

// In constraints. A group of the first size stays in a core's own cache through all its substeps. Above the second,
// an island's batches are worth sharing between threads.
enum { GROUP_SIZE = 1536, LARGE_ISLAND = 4096, SMALLEST_FRACTION = 256 };

// Impacts are followed through this many rounds in each substep; the rest are absorbed.
enum { SMALL_ISLAND = 512, SMALL_ISLAND_ROUNDS = 48, LARGE_ISLAND_ROUNDS = 3 };

// Until they are numbered, a body's label is its parent in a union-find forest, or this if nothing constrains it.
enum { UNCONSTRAINED = -1 };

static int find_root(int *parents, int body) {
  if (parents[body] == UNCONSTRAINED) return parents[body] = body;
  while (parents[body] != body) body = parents[body] = parents[parents[body]];
  return body;
}

static int movable_body(const ConstraintEdge *edge) { return edge->body[edge->body[0] == NONE]; }

static void join(int *parents, const EdgeArray *edges) {
  array_each (edge, *edges) {
    int a = find_root(parents, movable_body(edge));
    int b = edge->body[1] == NONE ? a : find_root(parents, edge->body[1]);
    parents[MAX(a, b)] = MIN(a, b);
  }
}

// Leaves each constrained body's island in `positions`.
static void number_islands(Islands *all, const ConstraintGraph *graph) {
  int *parents = all->labels.items, *island_of = all->positions.items;
  array_each (body, graph->awake_bodies) {
    if (parents[*body] == UNCONSTRAINED) {
      array_push(HEAP, all->free_bodies, *body);
      continue;
    }
    int root = find_root(parents, *body);
    if (island_of[root] == NONE) {
      island_of[root] = all->islands.count;
      array_push(HEAP, all->islands, (Island){0});
    }
    island_of[*body] = island_of[root];
    all->islands.items[island_of[root]].bodies.count++;
  }
}

static ConstraintKind kind_of(const ConstraintEdge *edge, ConstraintKind listed) {
  bool is_static_contact = (edge->body[0] | edge->body[1]) < 0 && !(edge->flags & EDGE_KINEMATIC);
  return listed == KIND_CONTACT && is_static_contact ? KIND_STATIC_CONTACT : listed;
}

static void count_edges(Islands *all, const EdgeArray *edges, ConstraintKind listed) {
  array_each (edge, *edges) {
    Island *island = &all->islands.items[all->positions.items[movable_body(edge)]];
    island->edges[kind_of(edge, listed)].count++;
    island->flags |= edge->flags | ((edge->body[0] | edge->body[1]) < 0 ? EDGE_ANCHORED : 0);
  }
}

// Gives a span its place after `*total`, and empties it for filling.
static void lay_out(IndexRange *span, int *total) {
  int first = *total;
  *total += span->count;
  *span = (IndexRange){.first = first};
}

static void lay_out_islands(Islands *all) {
  int bodies = 0, edges[KIND_COUNT] = {0};
  array_each (island, all->islands) {
    lay_out(&island->bodies, &bodies);
    for (int kind = 0; kind < KIND_COUNT; kind++) lay_out(&island->edges[kind], &edges[kind]);
  }
  array_resize(HEAP, all->bodies, bodies);
  for (int kind = 0; kind < KIND_COUNT; kind++) array_resize(HEAP, all->edges[kind], edges[kind]);
}

// From here on a body's label is its island.
static void place_bodies(Islands *all, const ConstraintGraph *graph) {
  array_each (body, graph->awake_bodies) {
    int island = all->labels.items[*body] = all->positions.items[*body];
    if (island == NONE) continue;
    IndexRange *span = &all->islands.items[island].bodies;
    all->positions.items[*body] = span->first + span->count;
    all->bodies.items[span->first + span->count++] = *body;
  }
}

static void place_edges(Islands *all, const EdgeArray *edges, ConstraintKind listed) {
  const int *positions = all->positions.items;
  array_each (edge, *edges) {
    ConstraintKind kind = kind_of(edge, listed);
    IndexRange *span = &all->islands.items[all->labels.items[movable_body(edge)]].edges[kind];
    ConstraintEdge *placed = &all->edges[kind].items[span->first + span->count++];
    *placed = *edge;
    for (int side = 0; side < 2; side++)
      if (edge->body[side] != NONE) placed->body[side] = positions[edge->body[side]];
  }
}

static Group group_of_island(const Islands *all, int index) {
  const Island *island = &all->islands.items[index];
  Group group = {.islands = {index, 1},
                 .bodies = island->bodies,
                 .flags = island->flags,
                 .substeps = island->substeps,
                 .skipped = island->skipped,
                 .constraint_count = island_constraint_count(island)};
  memcpy(group.edges, island->edges, sizeof group.edges);
  if (island->flags & EDGE_BOUNCY)
    group.restitution_rounds = group.constraint_count <= SMALL_ISLAND ? SMALL_ISLAND_ROUNDS : LARGE_ISLAND_ROUNDS;
  return group;
}

// Rounds of bouncing do nothing to an island that needs none.
static bool absorb(Group *group, const Group *next, int size) {
  if (group->constraint_count >= size || group->islands.first + group->islands.count != next->islands.first ||
      group->substeps != next->substeps || group->skipped != next->skipped ||
      (group->restitution_rounds && next->restitution_rounds && group->restitution_rounds != next->restitution_rounds))
    return false;
  group->islands.count++;
  group->flags |= next->flags;
  group->bodies.count += next->bodies.count;
  for (int kind = 0; kind < KIND_COUNT; kind++) group->edges[kind].count += next->edges[kind].count;
  group->constraint_count += next->constraint_count;
  group->restitution_rounds = MAX(group->restitution_rounds, next->restitution_rounds);
  return true;
}

void islands_group(Islands *islands, int threads) {
  int total = 0;
  for (int kind = 0; kind < KIND_COUNT; kind++) total += islands->edges[kind].count;
  int size = threads == 1 ? GROUP_SIZE : CLAMP(total / (2 * threads), SMALLEST_FRACTION, GROUP_SIZE);
  for (int index = 0; index < islands->islands.count; index++) {
    Group group = group_of_island(islands, index);
    group.number = islands->groups.count + islands->large_groups.count;
    if (group.constraint_count >= LARGE_ISLAND) {
      array_push(HEAP, islands->large_groups, group);
    } else if (!islands->groups.count || !absorb(&array_last(islands->groups), &group, size)) {
      array_push(HEAP, islands->groups, group);
    }
  }
}

void islands_build(Islands *islands, const ConstraintGraph *graph, int body_capacity) {
  islands->layout = graph->layout;
  islands->islands.count = islands->groups.count = islands->large_groups.count = islands->free_bodies.count = 0;
  array_resize(HEAP, islands->labels, body_capacity);
  array_resize(HEAP, islands->positions, body_capacity);
  array_each (body, graph->awake_bodies) {
    islands->labels.items[*body] = UNCONSTRAINED;
    islands->positions.items[*body] = NONE;
  }
  for (ConstraintKind kind = 0; kind <= KIND_CONTACT; kind++) join(islands->labels.items, &graph->edges[kind]);
  number_islands(islands, graph);
  for (ConstraintKind kind = 0; kind <= KIND_CONTACT; kind++) count_edges(islands, &graph->edges[kind], kind);
  lay_out_islands(islands);
  place_bodies(islands, graph);
  for (ConstraintKind kind = 0; kind <= KIND_CONTACT; kind++) place_edges(islands, &graph->edges[kind], kind);
}

void islands_tally(ScratchTally *tally, Islands *islands) {
  array_tally(tally, islands->islands);
  array_tally(tally, islands->groups);
  array_tally(tally, islands->large_groups);
  array_tally(tally, islands->bodies);
  array_tally(tally, islands->free_bodies);
  array_tally(tally, islands->labels);
  array_tally(tally, islands->positions);
  for (int kind = 0; kind < KIND_COUNT; kind++) array_tally(tally, islands->edges[kind]);
}
