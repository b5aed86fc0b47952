// The solid area of a terrain, as convex pieces in the leaves of a quadtree. A leaf is divided when it gets too
// detailed, or is much larger than a brush that touches it, so an edit costs only what lies near it.
#pragma once

#include "physics_collider.h"
#include "region.h"

typedef struct QuadNode {
  Bounds box;
  int children;    // the first of four, or 0 in a leaf
  bool was_filled; // something has been added here since the terrain was built
  Polygons pieces;
  IntArray shapes; // beside `pieces`, while the collider is in the physics world: their numbers there
} QuadNode;

// A zeroed one is empty.
typedef struct Quadtree {
  ARRAY(QuadNode) nodes;
  double area;
  int piece_count;
} Quadtree;

// The collider that is kept in step with the pieces. It has no world while it is not running.
typedef struct PieceOwner {
  PhysicsWorld *world;
  ColliderId collider;
  Affine placement;
} PieceOwner;

typedef struct Brush {
  const Polygons *outlines; // solid where their winding number is above zero
  RegionOperation operation;
  bool is_edit; // it changes a terrain that has been built
} Brush;

void quadtree_apply(Arena *arena, Quadtree *tree, const Brush *brush, const PieceOwner *owner);
// For a collider that has no pieces yet.
void quadtree_add_shapes(Quadtree *tree, const PieceOwner *owner);
void quadtree_free(Arena *arena, Quadtree *tree);

// Visits the leaves that have pieces and meet the box.
typedef void LeafVisitor(void *context, const QuadNode *leaf);
void quadtree_visit(const Quadtree *tree, Bounds within, LeafVisitor *visit, void *context);
