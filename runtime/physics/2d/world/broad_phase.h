// The broad phase finds the pairs of shapes that may meet. Each shape has a fat AABB, and only one that leaves it is
// searched for again, and only for the neighbours that it did not have. Nothing here affects results, as long as no
// pair is missed. This file keeps the AABB trees; collision/broad_phase_pairs.c searches them for pairs in each step.
#pragma once

#include "core/tree.h"
#include "physics_world.h"

// Static and sleeping shapes enter the small recent tree, so that the large settled one is seldom sorted.
typedef enum TreeKind { TREE_AWAKE, TREE_RECENT, TREE_SETTLED, TREE_KINDS } TreeKind;

typedef struct Pair {
  int a, b;
} Pair;

typedef ARRAY(Pair) PairArray;

// All the pairs of an edited shape are found afresh.
enum { SHAPE_EDITED = 1, SHAPE_NEW = 2 };

typedef struct BroadPhase {
  Tree trees[TREE_KINDS];
  // Every pair that may collide, has an awake shape, has overlapping fat AABBs and has no contact; once the pairs
  // of edited shapes are brought up to date. One whose `a` is NONE is gone.
  PairArray candidates;
  ARRAY(Aabb) fat_aabbs;  // by shape, as in the trees
  ARRAY(uint8_t) changes; // SHAPE_ flags, by shape
  IntArray edited;        // the shapes with SHAPE_EDITED
  ARRAY(Aabb) disturbed;  // where sleepers are to be woken
  int moves;              // AABBs that were left since the awake tree was sorted for that reason
} BroadPhase;

void broad_phase_insert(PhysicsWorld *world, int shape);
void broad_phase_remove(PhysicsWorld *world, int shape);
// Takes up the pose of the shape's body and whether it is awake, and has its pairs found again.
void broad_phase_update(PhysicsWorld *world, int shape);
// Makes an awake shape's AABB hold this one too, and has its pairs found again.
void broad_phase_cover(PhysicsWorld *world, int shape, Aabb aabb);
// Only has its pairs found again.
void broad_phase_mark(PhysicsWorld *world, int shape);
// For a pair whose contact has ended.
void broad_phase_add_candidate(PhysicsWorld *world, Pair pair);
// Sorts the trees that edits have left slow to search.
void broad_phase_tidy(PhysicsWorld *world, Sorter *sorter);
void broad_phase_sort(PhysicsWorld *world, TreeKind kind, Sorter *sorter);
void broad_phase_free(Arena *arena, BroadPhase *broad_phase);
