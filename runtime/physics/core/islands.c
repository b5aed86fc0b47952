#include "core/islands.h"

// In constraints. A group of the first size stays in a core's own cache through all its substeps. Above the second,
// the batches of an island that is not dissected are worth sharing between threads.
enum { GROUP_SIZE = 640, LARGE_ISLAND = 4096, SMALLEST_FRACTION = 256 };

// Impacts are followed through this many rounds in each substep; the rest are absorbed.
enum { SMALL_ISLAND = 512, SMALL_ISLAND_ROUNDS = 48, LARGE_ISLAND_ROUNDS = 3 };

// Nearly every root is at most two steps away, and taking those without a test avoids a mispredicted branch.
static inline int find_root(int *parents, int body) {
  int root = parents[parents[body]];
  while (parents[root] != root) root = parents[root] = parents[parents[root]];
  return parents[body] = root;
}

// If one side is NONE, the other is used in its place.
static inline int movable_body(const ConstraintEdge *edge, int side) {
  return edge->body[side ? edge->body[1] != NONE : edge->body[0] == NONE];
}

static void join(int *parents, int *degrees, const EdgeArray *edges) {
  for (const ConstraintEdge *edge = edges->items, *end = edge + edges->count; edge < end; edge++) {
    int a = movable_body(edge, 0), b = movable_body(edge, 1);
    degrees[a]++;
    degrees[b]++;
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
  }
}

// Gives a span its place after `*total`, and empties it for filling.
static void lay_out(IndexRange *span, int *total) {
  int first = *total;
  *total += span->count;
  *span = (IndexRange){.first = first};
}

// Until the bodies are listed, their labels are a union-find forest, and `subdomain` holds each one's island.
static void find_islands(Islands *all, const ConstraintGraph *graph) {
  int *parents = all->labels.items, total = 0;
  BodyPlace *places = all->places.items;
  array_each (body, graph->awake_bodies) {
    parents[*body] = *body;
    all->degrees.items[*body] = 0;
    places[*body].subdomain = NONE;
  }
  for (ConstraintKind kind = 0; kind <= KIND_CONTACT; kind++)
    if (graph->edges[kind].count) join(parents, all->degrees.items, &graph->edges[kind]);
  array_each (body, graph->awake_bodies) {
    if (all->degrees.items[*body] == 0) {
      array_push(HEAP, all->free_bodies, *body);
      continue;
    }
    int *island = &places[find_root(parents, *body)].subdomain;
    if (*island == NONE) {
      *island = all->islands.count;
      array_push(HEAP, all->islands, (Island){0});
    }
    places[*body].subdomain = *island;
    all->islands.items[*island].bodies.count++;
  }
  array_each (island, all->islands) lay_out(&island->bodies, &total);
  array_resize(HEAP, all->bodies, total);
  array_each (body, graph->awake_bodies) {
    int island = all->labels.items[*body] = places[*body].subdomain;
    if (island == NONE) continue;
    IndexRange *span = &all->islands.items[island].bodies;
    all->bodies.items[span->first + span->count++] = *body;
  }
}

static void renew_cuts(Islands *all, int body_capacity, const Dissector *dissector) {
  bool is_due = dissection_is_old(dissector);
  array_each (island, all->islands)
    if (island->depth && !is_due)
      is_due = dissection_misses(dissector->state, all->bodies.items + island->bodies.first, island->bodies.count);
  if (!is_due) return;
  dissection_begin(dissector, body_capacity);
  array_each (island, all->islands)
    if (island->depth)
      dissection_cut(dissector, all->bodies.items + island->bodies.first, island->bodies.count, all->degrees.items);
}

static void add_subdomains(Islands *all, Island *island, const Dissection *cuts) {
  island->root = all->subdomains.count;
  for (int node = 1; node <= subdomain_count(island->depth); node++)
    array_push(HEAP, all->subdomains, {.root = island->root});
  for (int i = 0; i < island->bodies.count; i++) {
    int body = all->bodies.items[island->bodies.first + i];
    int index = island->root + dissection_leaf(cuts, body, island->depth) - 1;
    island->max_degree = MAX(island->max_degree, all->degrees.items[body]);
    // For now the row is its place within the subdomain.
    all->places.items[body] = (BodyPlace){index, all->subdomains.items[index].bodies.count++};
  }
}

static ConstraintKind kind_of(const ConstraintEdge *edge, ConstraintKind listed) {
  if (listed == KIND_AXIS && edge->flags & EDGE_POINT) return KIND_POINT;
  bool is_static_contact = ((edge->body[0] | edge->body[1]) < 0) & !(edge->flags & EDGE_KINEMATIC);
  return listed + ((listed == KIND_CONTACT) & is_static_contact);
}

// A coupling acts on more bodies than its edge names, so it belongs to the root.
static inline Subdomain *subdomain_of(Subdomain *subdomains, const BodyPlace *places, const ConstraintEdge *edge,
                                      ConstraintKind listed) {
  int a = places[movable_body(edge, 0)].subdomain, b = places[movable_body(edge, 1)].subdomain;
  if (a == b && listed != KIND_COUPLING) return &subdomains[a];
  int before = subdomains[a].root - 1;
  return &subdomains[before + (listed == KIND_COUPLING ? 1 : dissection_separator(a - before, b - before))];
}

static void count_edges(Islands *all, const EdgeArray *edges, ConstraintKind listed) {
  Subdomain *subdomains = all->subdomains.items;
  const BodyPlace *places = all->places.items;
  for (const ConstraintEdge *edge = edges->items, *end = edge + edges->count; edge < end; edge++) {
    Subdomain *subdomain = subdomain_of(subdomains, places, edge, listed);
    subdomain->edges[kind_of(edge, listed)].count++;
    subdomain->stand_ins += (edge->body[0] | edge->body[1]) < 0;
    subdomain->flags |= edge->flags;
  }
}

// The leaves get the first rows, so that a separator's stand-ins come after every body.
static void lay_out_island(Islands *all, Island *island, int edge_totals[KIND_COUNT]) {
  int count = subdomain_count(island->depth), leaves = 1 << island->depth, rows = 0, bodies = island->bodies.first;
  for (int kind = 0; kind < KIND_COUNT; kind++) island->edges[kind].first = edge_totals[kind];
  for (int i = 0; i < count; i++) {
    Subdomain *subdomain = &all->subdomains.items[island->root + (i < leaves ? leaves - 1 + i : count - 1 - i)];
    subdomain->first_row = rows;
    rows += subdomain_row_count(subdomain);
    subdomain->bodies.first = bodies;
    bodies += subdomain->bodies.count;
    island->flags |= subdomain->flags | (subdomain->stand_ins ? EDGE_ANCHORED : 0);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
      island->edges[kind].count += subdomain->edges[kind].count;
      lay_out(&subdomain->edges[kind], &edge_totals[kind]);
    }
  }
}

static void place_bodies(Islands *all, const ConstraintGraph *graph) {
  int *order = all->body_order.positions.count ? all->body_order.positions.items : NULL, placed = all->bodies.count;
  for (int position = 0; position < graph->awake_bodies.count; position++) {
    int body = graph->awake_bodies.items[position], island = all->labels.items[body];
    if (island == NONE) {
      if (order) order[placed++] = position;
      continue;
    }
    BodyPlace *place = &all->places.items[body];
    const Subdomain *subdomain = &all->subdomains.items[place->subdomain];
    all->bodies.items[subdomain->bodies.first + place->row] = body;
    if (order) order[subdomain->bodies.first + place->row] = position;
    place->row += subdomain->first_row + all->islands.items[island].bodies.first;
  }
}

static void place_edges(Islands *all, const EdgeArray *edges, ConstraintKind listed) {
  Subdomain *subdomains = all->subdomains.items;
  const BodyPlace *places = all->places.items;
  int *order = listed == KIND_CONTACT && all->contact_order.positions.count ? all->contact_order.positions.items : NULL;
  for (int position = 0, count = edges->count; position < count; position++) {
    const ConstraintEdge *edge = &edges->items[position];
    ConstraintKind kind = kind_of(edge, listed);
    IndexRange *span = &subdomain_of(subdomains, places, edge, listed)->edges[kind];
    int index = span->first + span->count++;
    ConstraintEdge *placed = &all->edges[kind].items[index];
    *placed = *edge;
    for (int side = 0; side < 2; side++)
      placed->body[side] = places[movable_body(edge, side)].row | -(edge->body[side] == NONE); // NONE stays NONE
    if (order) order[kind == KIND_CONTACT ? index : all->edges[KIND_CONTACT].count + index] = position;
  }
}

static void lay_out_orders(Islands *all, const ConstraintGraph *graph) {
  const Island none = {0}, *largest = &none;
  bool is_wanted = all->wants_orders && all->has_dissected;
  for (int i = 0; is_wanted && i < all->islands.count; i++)
    if (all->islands.items[i].bodies.count > largest->bodies.count) largest = &all->islands.items[i];
  array_resize(HEAP, all->body_order.positions, is_wanted ? graph->awake_bodies.count : 0);
  array_resize(HEAP, all->contact_order.positions, is_wanted ? graph->edges[KIND_CONTACT].count : 0);
  all->body_order.first = largest->bodies.first, all->body_order.count = largest->bodies.count;
  all->contact_order.first = largest->edges[KIND_CONTACT].first;
  all->contact_order.count = largest->edges[KIND_CONTACT].count;
}

bool islands_are_current(const Islands *islands, const Dissector *dissector) {
  return islands->layout == *dissector->layout && !(islands->has_dissected && dissection_is_old(dissector));
}

void islands_build(Islands *islands, const ConstraintGraph *graph, int body_capacity, const Dissector *dissector) {
  islands->islands.count = islands->subdomains.count = islands->free_bodies.count = 0;
  array_resize(HEAP, islands->labels, body_capacity);
  array_resize(HEAP, islands->degrees, body_capacity);
  array_resize(HEAP, islands->places, body_capacity);
  find_islands(islands, graph);
  islands->has_dissected = false;
  array_each (island, islands->islands) {
    island->depth = dissection_depth(dissector, island->bodies.count);
    islands->has_dissected |= island->depth > 0;
  }
  if (islands->has_dissected && dissector->position) renew_cuts(islands, body_capacity, dissector);
  array_each (island, islands->islands) add_subdomains(islands, island, dissector->state);
  for (ConstraintKind kind = 0; kind <= KIND_CONTACT; kind++)
    if (graph->edges[kind].count) count_edges(islands, &graph->edges[kind], kind);
  int edge_totals[KIND_COUNT] = {0};
  array_each (island, islands->islands) lay_out_island(islands, island, edge_totals);
  for (int kind = 0; kind < KIND_COUNT; kind++) array_resize(HEAP, islands->edges[kind], edge_totals[kind]);
  lay_out_orders(islands, graph);
  place_bodies(islands, graph);
  for (ConstraintKind kind = 0; kind <= KIND_CONTACT; kind++)
    if (graph->edges[kind].count) place_edges(islands, &graph->edges[kind], kind);
  islands->layout = graph->layout;
}

static Group group_of_island(const Islands *all, int index) {
  const Island *island = &all->islands.items[index];
  Group group = {.islands = {index, 1},
                 .whole = {island->bodies, .stand_ins = all->subdomains.items[island->root].stand_ins,
                           .flags = island->flags, .root = island->root},
                 .depth = island->depth,
                 .max_degree = island->max_degree,
                 .substeps = island->substeps,
                 .skipped = island->skipped,
                 .constraint_count = island_constraint_count(island),
                 .number = all->subdomain_count};
  memcpy(group.whole.edges, island->edges, sizeof island->edges);
  if (island->flags & EDGE_BOUNCY)
    group.restitution_rounds = group.constraint_count <= SMALL_ISLAND ? SMALL_ISLAND_ROUNDS : LARGE_ISLAND_ROUNDS;
  return group;
}

// Rounds of bouncing do nothing to an island that needs none.
static bool absorb(Group *group, const Group *next, int size) {
  if (group->constraint_count >= size || group->islands.first + group->islands.count != next->islands.first ||
      group->depth || next->depth || group->substeps != next->substeps || group->skipped != next->skipped ||
      (group->restitution_rounds && next->restitution_rounds && group->restitution_rounds != next->restitution_rounds))
    return false;
  group->islands.count++;
  group->whole.flags |= next->whole.flags;
  group->whole.bodies.count += next->whole.bodies.count;
  group->whole.stand_ins += next->whole.stand_ins;
  for (int kind = 0; kind < KIND_COUNT; kind++) group->whole.edges[kind].count += next->whole.edges[kind].count;
  group->constraint_count += next->constraint_count;
  group->restitution_rounds = MAX(group->restitution_rounds, next->restitution_rounds);
  return true;
}

void islands_group(Islands *islands, int threads) {
  int total = 0;
  for (int kind = 0; kind < KIND_COUNT; kind++) total += islands->edges[kind].count;
  int size = threads == 1 ? GROUP_SIZE : CLAMP(total / (2 * threads), SMALLEST_FRACTION, GROUP_SIZE);
  islands->groups.count = islands->large_groups.count = islands->subdomain_count = 0;
  for (int index = 0; index < islands->islands.count; index++) {
    Group group = group_of_island(islands, index);
    // One that is a small part of the whole work is better left to a single thread.
    if ((group.depth || group.constraint_count >= LARGE_ISLAND) && group.constraint_count > total / (4 * threads)) {
      array_push(HEAP, islands->large_groups, group);
    } else if (islands->groups.count && absorb(&array_last(islands->groups), &group, size)) {
      continue;
    } else {
      array_push(HEAP, islands->groups, group);
    }
    islands->subdomain_count += subdomain_count(group.depth);
  }
}

void islands_tally(ScratchTally *tally, Islands *islands) {
  array_tally(tally, islands->islands);
  array_tally(tally, islands->subdomains);
  array_tally(tally, islands->groups);
  array_tally(tally, islands->large_groups);
  array_tally(tally, islands->bodies);
  array_tally(tally, islands->free_bodies);
  array_tally(tally, islands->labels);
  array_tally(tally, islands->degrees);
  array_tally(tally, islands->places);
  array_tally(tally, islands->body_order.positions);
  array_tally(tally, islands->contact_order.positions);
  for (int kind = 0; kind < KIND_COUNT; kind++) array_tally(tally, islands->edges[kind]);
}
