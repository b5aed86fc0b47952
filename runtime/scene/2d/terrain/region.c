// region.h gives the method.
#include "region.h"

#include "stable_sort.h"
#include "triangulate.h"

// Every x is a multiple of this, so that no slab is narrower.
#define GRID 0x1p-16
#define THINNEST 5e-5
// A corner that lies this close to the line between its neighbours is dropped.
#define FLAT 2e-5
enum { MAX_CHAIN = 16 };

typedef struct Edge {
  Vec2 left, right;
  double slope;
  int winding[2]; // what crossing it upwards adds for the region, and for the brush
  double middle;  // its height in the middle of the current slab
} Edge;

// The lower or the upper side of a piece, from left to right.
typedef struct Chain {
  Vec2 points[MAX_CHAIN];
  int count;
} Chain;

// A convex piece that reaches the current slab, and may grow into it.
typedef struct OpenPiece {
  Chain sides[2]; // lower and upper
  bool has_grown;
} OpenPiece;

typedef struct Sweep {
  ARRAY(Edge) edges;
  ARRAY(double) cuts;
  ARRAY(Edge *) active; // from the lowest up
  ARRAY(OpenPiece) open;
  double left, right; // of the current slab
  Polygons *result;
} Sweep;

static double snapped(double x) { return floor(x / GRID + 0.5) * GRID; }

static double height_at(const Edge *edge, double x) {
  return x == edge->right.x ? edge->right.y : edge->left.y + edge->slope * (x - edge->left.x);
}

static void add_edges(Sweep *sweep, const Polygons *polygons, int input) {
  for (int index = 0; index < polygons->ends.count; index++) {
    PolygonView polygon = polygons_at(polygons, index);
    for (int i = 0; i < polygon.count; i++) {
      Vec2 from = polygon.points[i], to = polygon.points[(i + 1) % polygon.count];
      from.x = snapped(from.x);
      to.x = snapped(to.x);
      if (from.x == to.x) continue;
      Edge edge = {from.x < to.x ? from : to, from.x < to.x ? to : from, .slope = (to.y - from.y) / (to.x - from.x)};
      edge.winding[input] = from.x < to.x ? 1 : -1;
      array_push(HEAP, sweep->edges, edge);
      array_push(HEAP, sweep->cuts, edge.left.x);
      array_push(HEAP, sweep->cuts, edge.right.x);
    }
  }
}

static void add_crossings(Sweep *sweep) {
  array_each (a, sweep->edges) {
    for (const Edge *b = sweep->edges.items; b < a; b++) {
      double from = MAX(a->left.x, b->left.x), to = MIN(a->right.x, b->right.x);
      if (from >= to) continue;
      double before = height_at(a, from) - height_at(b, from), after = height_at(a, to) - height_at(b, to);
      if (before * after < 0) array_push(HEAP, sweep->cuts, snapped(from + (to - from) * before / (before - after)));
    }
  }
}

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// An insertion sort, which keeps equal edges in the same order on every system.
static void list_active_edges(Sweep *sweep) {
  sweep->active.count = 0;
  array_each (edge, sweep->edges) {
    if (edge->left.x > sweep->left || edge->right.x < sweep->right) continue;
    edge->middle = height_at(edge, (sweep->left + sweep->right) / 2);
    int at = sweep->active.count;
    array_resize(HEAP, sweep->active, at + 1);
    for (; at > 0 && sweep->active.items[at - 1]->middle > edge->middle; at--)
      sweep->active.items[at] = sweep->active.items[at - 1];
    sweep->active.items[at] = edge;
  }
}

static bool is_negligible(const Sweep *sweep, const Edge *lower, const Edge *upper) {
  double height = MAX(height_at(upper, sweep->left) - height_at(lower, sweep->left),
                      height_at(upper, sweep->right) - height_at(lower, sweep->right));
  return height < THINNEST * (1 + MIN(fabs(lower->slope), fabs(upper->slope)));
}

// How far the chain's last point would stand out if it went on to `next`: below a lower side, or above an upper one.
static double bulge(const Chain *chain, Vec2 next, int side) {
  Vec2 before = chain->points[chain->count - 2], last = chain->points[chain->count - 1];
  return (side ? -1 : 1) * vec2_turn(before, last, next) / vec2_distance(before, next);
}

static bool can_grow(const OpenPiece *piece, const Vec2 from[2], const Vec2 to[2]) {
  for (int side = 0; side < 2; side++) {
    const Chain *chain = &piece->sides[side];
    if (fabs(chain->points[chain->count - 1].y - from[side].y) > THINNEST) return false;
    double outwards = bulge(chain, to[side], side);
    if (outwards < -FLAT || (outwards > FLAT && chain->count == MAX_CHAIN)) return false;
  }
  return !piece->has_grown && from[1].y - from[0].y > THINNEST;
}

static void add_trapezoid(Sweep *sweep, const Edge *lower, const Edge *upper) {
  if (is_negligible(sweep, lower, upper)) return;
  Vec2 from[2] = {{sweep->left, height_at(lower, sweep->left)}, {sweep->left, height_at(upper, sweep->left)}};
  Vec2 to[2] = {{sweep->right, height_at(lower, sweep->right)}, {sweep->right, height_at(upper, sweep->right)}};
  // Rounding a crossing to the grid can leave the two edges crossed at one end.
  if (from[0].y > from[1].y) from[0] = from[1] = fabs(lower->slope) < fabs(upper->slope) ? from[0] : from[1];
  if (to[0].y > to[1].y) to[0] = to[1] = fabs(lower->slope) < fabs(upper->slope) ? to[0] : to[1];
  array_each (piece, sweep->open) {
    if (!can_grow(piece, from, to)) continue;
    for (int side = 0; side < 2; side++) {
      Chain *chain = &piece->sides[side];
      chain->count += bulge(chain, to[side], side) > FLAT;
      chain->points[chain->count - 1] = to[side];
    }
    piece->has_grown = true;
    return;
  }
  array_push(HEAP, sweep->open, (OpenPiece){{{{from[0], to[0]}, 2}, {{from[1], to[1]}, 2}}, true});
}

static void close_piece(Sweep *sweep, const OpenPiece *piece) {
  const Chain *lower = &piece->sides[0], *upper = &piece->sides[1];
  Vec2 points[2 * MAX_CHAIN];
  int count = 0;
  for (int i = 0; i < lower->count; i++) points[count++] = lower->points[i];
  for (int i = upper->count - 1; i >= 0; i--) {
    const Vec2 *below = i == 0 ? lower->points : i == upper->count - 1 ? &lower->points[lower->count - 1] : NULL;
    if (!below || upper->points[i].y - below->y > FLAT) points[count++] = upper->points[i];
  }
  if (count >= 3 && polygon_signed_area(points, count) > GRID * THINNEST / 2)
    polygons_add(HEAP, sweep->result, (PolygonView){points, count});
}

static void close_stopped_pieces(Sweep *sweep) {
  int kept = 0;
  array_each (piece, sweep->open) {
    if (!piece->has_grown) {
      close_piece(sweep, piece);
      continue;
    }
    piece->has_grown = false;
    sweep->open.items[kept++] = *piece;
  }
  sweep->open.count = kept;
}

static void sweep_slab(Sweep *sweep, RegionOperation operation) {
  list_active_edges(sweep);
  int winding[2] = {0, 0};
  bool was_solid = false;
  const Edge *lower = NULL, *upper = NULL; // of the last solid stretch, which the next one may yet join
  array_each (active, sweep->active) {
    const Edge *edge = *active;
    winding[0] += edge->winding[0];
    winding[1] += edge->winding[1];
    bool is_solid = operation == REGION_ADD ? winding[0] > 0 || winding[1] > 0 : winding[0] > 0 && winding[1] <= 0;
    if (was_solid && !is_solid) upper = edge;
    if (is_solid && !was_solid && !(upper && is_negligible(sweep, upper, edge))) {
      if (upper) add_trapezoid(sweep, lower, upper);
      lower = edge;
    }
    was_solid = is_solid;
  }
  if (upper) add_trapezoid(sweep, lower, upper);
  close_stopped_pieces(sweep);
}

void region_combine(const Polygons *region, const Polygons *brush, RegionOperation operation, Polygons *result) {
  Sweep sweep = {.result = result};
  result->points.count = result->ends.count = 0;
  add_edges(&sweep, region, 0);
  add_edges(&sweep, brush, 1);
  add_crossings(&sweep);
  if (sweep.cuts.count > 0) stable_sort(sweep.cuts.items, (size_t)sweep.cuts.count, sizeof(double), compare_doubles);
  for (int i = 1; i < sweep.cuts.count; i++) {
    sweep.left = sweep.cuts.items[i - 1];
    sweep.right = sweep.cuts.items[i];
    if (sweep.left < sweep.right) sweep_slab(&sweep, operation);
  }
  close_stopped_pieces(&sweep);
  array_free(HEAP, sweep.edges);
  array_free(HEAP, sweep.cuts);
  array_free(HEAP, sweep.active);
  array_free(HEAP, sweep.open);
}
