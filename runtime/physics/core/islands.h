// Sorts the awake bodies into islands, which no constraint joins, and packs those into groups that fit the cache. A
// large island is dissected instead. An island's result does not depend on what shares its group.
#pragma once

#include "core/constraint_graph.h"
#include "core/dissection.h"
#include "core/work_order.h"
#include "sorter.h"

typedef struct IndexRange {
  int first, count;
} IndexRange;

// The solver's tables have a row for each body, and a private stand-in for each immovable side of a constraint. Its
// kernels take as many rows at once as fill the widest vector.
enum { ROW_ALIGNMENT = 16 };

// What one thread solves without a pause: a node of a dissected island, or a whole group of small islands.
typedef struct Subdomain {
  IndexRange bodies, edges[KIND_COUNT];
  int first_row;  // its bodies' rows come first, then its stand-ins, and then at least one that nothing uses
  int stand_ins;  // how many
  unsigned flags; // those of all its edges
  int root;       // the index of its island's first subdomain
} Subdomain;

static inline int subdomain_row_count(const Subdomain *subdomain) {
  return (subdomain->bodies.count + subdomain->stand_ins) / ROW_ALIGNMENT * ROW_ALIGNMENT + ROW_ALIGNMENT;
}

// A body with more constraints than this carries others, rather than being one of a heap.
enum { HUB_DEGREE = 48 };

typedef struct Island {
  IndexRange bodies, edges[KIND_COUNT];
  int root, depth;        // of its subdomains
  int max_degree;         // the most constraints that one of its bodies has
  unsigned flags;         // those of all its edges
  float constraint_error; // the worst of its bodies'
  int substeps;
  float skipped;       // the fraction at the end of the step that it does not take
  bool lacks_substeps; // the budget gave it under half of the substeps that it needs
} Island;

typedef struct Group {
  IndexRange islands;
  Subdomain whole;       // if it is dissected, only the counts and flags hold
  int depth, max_degree; // of its first island
  int constraint_count;
  int substeps, restitution_rounds;
  float skipped;
  int number; // of its first subdomain, among those of all groups
} Group;

// What building islands needs to know of a body.
typedef struct BodyPlace {
  int subdomain;
  int row; // counted from the first of its island, plus the index of that island's first body
} BodyPlace;

typedef struct Islands {
  uint64_t layout; // of the graph, when they were built
  bool has_dissected;
  ARRAY(Island) islands;
  ARRAY(Subdomain) subdomains; // island by island, each in the order of its nodes
  ARRAY(Group) groups;         // each for one thread
  ARRAY(Group) large_groups;   // each for all threads together
  int subdomain_count;         // of all groups
  IntArray bodies;             // island by island
  IntArray free_bodies;        // those in no island
  EdgeArray edges[KIND_COUNT]; // subdomain by subdomain, with the rows of BodyPlace; until batches.h sorts them
  IntArray labels;             // by body: its island, or NONE
  IntArray degrees;            // by body: how many constraints it has
  ARRAY(BodyPlace) places;     // by body
  bool wants_orders;           // its owner sets this, and then gets the next two if any island is dissected
  WorkOrder body_order, contact_order;
} Islands;

static inline int island_constraint_count(const Island *island) {
  int count = 0;
  for (int kind = 0; kind < KIND_COUNT; kind++) count += island->edges[kind].count;
  return count;
}

// Counts the parts of its joints.
static inline int island_joint_count(const Island *island) {
  return island->edges[KIND_COUPLING].count + island->edges[KIND_AXIS].count + island->edges[KIND_POINT].count;
}

// Whether a dissected island is worth the extra visits that put its joints first and its contacts with static shapes
// last. A motor that strains against a wall, or a light plank under a heap, needs that order. Otherwise its other
// contacts would see the large velocities that it has between the two.
static inline bool group_needs_strict_order(const Group *group) {
  int contacts = group->whole.edges[KIND_CONTACT].count + group->whole.edges[KIND_STATIC_CONTACT].count;
  return group->depth > 0 && contacts > 0 && (contacts < group->constraint_count || group->max_degree > HUB_DEGREE);
}

static inline const Subdomain *group_subdomain(const Islands *islands, const Group *group, int node) {
  return group->depth ? &islands->subdomains.items[group->whole.root + node - 1] : &group->whole;
}

// The rows of all its subdomains. The root's come last.
static inline int group_row_count(const Islands *islands, const Group *group) {
  const Subdomain *root = group_subdomain(islands, group, 1);
  return root->first_row + subdomain_row_count(root);
}

// Whether building them again for the dissector's world would change nothing.
bool islands_are_current(const Islands *islands, const Dissector *dissector);
// Every body's index is below `body_capacity`.
void islands_build(Islands *islands, const ConstraintGraph *graph, int body_capacity, const Dissector *dissector);

// Once each island has its substeps.
void islands_group(Islands *islands, int threads);
void islands_tally(ScratchTally *tally, Islands *islands);
