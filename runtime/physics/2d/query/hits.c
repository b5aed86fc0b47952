#include "2d/query/hits.h"

#include "2d/world/world.h"
#include "stable_sort.h"

bool hit_identify(const PhysicsWorld *world, int shape, const QueryFilter *filter, QueryHit *hit) {
  int index = world->shapes.items[shape].collider;
  const Collider *collider = &world->colliders.items[index];
  if (collider->user == 0 || (filter->ignored_layers >> collider->settings->layer & 1)) return false;
  if (collider->settings->is_trigger && !filter->triggers) return false;
  *hit = (QueryHit){.collider = {index, collider->generation},
                    .user = collider->user,
                    .rank = filter->rank ? filter->rank(filter->context, collider->user) : (int64_t)collider->user};
  return hit->rank >= 0;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// The order is total, so that results do not depend on the order of a tree.
static int compare_by_distance(const void *first, const void *second) {
  const QueryHit *a = first, *b = second;
  const int orders[] = {COMPARE(a->distance, b->distance), COMPARE(a->rank, b->rank),
                        COMPARE(b->normal.y, a->normal.y), COMPARE(a->normal.x, b->normal.x),
                        COMPARE(a->point.x, b->point.x),   COMPARE(a->point.y, b->point.y)};
  for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
    if (orders[i]) return orders[i];
  return 0;
}

static int compare_by_rank(const void *first, const void *second) {
  const QueryHit *a = first, *b = second;
  return a->rank == b->rank ? compare_by_distance(a, b) : COMPARE(a->rank, b->rank);
}

bool hit_precedes(const QueryHit *a, const QueryHit *b) { return compare_by_distance(a, b) < 0; }

static void sort_unique(QueryHits *hits, int (*compare)(const void *, const void *), bool one_per_collider) {
  if (hits->count < 2) return;
  stable_sort(hits->items, (size_t)hits->count, sizeof(QueryHit), compare);
  QueryHit *last = hits->items;
  array_each (hit, *hits)
    if (one_per_collider ? hit->rank != last->rank : compare(hit, last) != 0) *++last = *hit;
  hits->count = (int)(last - hits->items) + 1;
}

void hits_sort(QueryHits *hits) { sort_unique(hits, compare_by_distance, false); }

void hits_keep_nearest(QueryHits *hits) { sort_unique(hits, compare_by_rank, true); }

void query_visit_pieces(const QueryShape *shape, PieceVisitor *visit, void *context) {
  Affine placement = shape->placement;
  placement.origin = (Vec2){0, 0};
  outline_visit_pieces(&shape->outline, placement, visit, context);
}
