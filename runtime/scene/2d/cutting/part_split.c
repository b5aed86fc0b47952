// Splits one polygon or path along a line. Sorted along the line, a polygon's crossings pair up into the chords that
// lie inside it. Walking round the outline, and across each chord that is cut, then traces one piece after another.
#include "fragment.h"
#include "stable_sort.h"

typedef struct Crossing {
  double along;
  int edge;
  Vec2 point;
  int partner; // the edge at the other end of its chord if that is cut, or else -1
} Crossing;

typedef ARRAY(Crossing) Crossings;

static int compare_crossings(const void *first, const void *second) {
  const Crossing *a = first, *b = second;
  return a->along != b->along ? (a->along > b->along) - (a->along < b->along) : a->edge - b->edge;
}

static Crossings find_crossings(const Part *part, const Blade *blade) {
  Crossings crossings = {0};
  const Vec2 *points = part->points.items;
  for (int i = 0; i < part->points.count - part->is_path; i++) {
    Vec2 a = points[i], b = points[(i + 1) % part->points.count];
    double from = blade_offset(blade, a), to = blade_offset(blade, b);
    if ((from > 0) == (to > 0)) continue;
    Vec2 point = vec2_lerp(a, b, from / (from - to));
    array_push(HEAP, crossings, (Crossing){vec2_dot(vec2_sub(point, blade->origin), blade->direction), i, point, -1});
  }
  if (crossings.count > 0 && !part->is_path)
    stable_sort(crossings.items, (size_t)crossings.count, sizeof(Crossing), compare_crossings);
  return crossings;
}

double part_chord_length(const Part *part, const Blade *blade) {
  Crossings crossings = find_crossings(part, blade);
  double length = 0;
  for (int i = 1; !part->is_path && i < crossings.count; i += 2)
    length += crossings.items[i].along - crossings.items[i - 1].along;
  array_free(HEAP, crossings);
  return length;
}

static bool is_reached(const Blade *blade, const Crossing *crossing) {
  return crossing->along >= blade->start && crossing->along <= blade->end;
}

static PointArray *begin_part(const Part *source, const Blade *blade, int corner, Fragment *parts, IntArray *sides) {
  array_push(HEAP, parts->parts, (Part){source->collider, .is_path = source->is_path});
  array_push(HEAP, *sides, blade_offset(blade, source->points.items[corner]) > 0 ? 1 : -1);
  return &array_last(parts->parts).points;
}

// `cuts` has the crossing of each edge that is cut, and NULL for the others.
static void trace_polygons(const Part *part, const Blade *blade, Crossing **cuts, Fragment *parts, IntArray *sides) {
  int count = part->points.count;
  IntArray is_traced = {0};
  for (int i = 0; i < count; i++) array_push(HEAP, is_traced, false);
  for (int first = 0; first < count; first++) {
    if (!cuts[first] || is_traced.items[(first + 1) % count]) continue;
    PointArray *points = begin_part(part, blade, (first + 1) % count, parts, sides);
    for (int corner = (first + 1) % count; !is_traced.items[corner]; corner = (corner + 1) % count) {
      is_traced.items[corner] = true;
      array_push(HEAP, *points, part->points.items[corner]);
      if (!cuts[corner]) continue;
      array_push(HEAP, *points, cuts[corner]->point);
      corner = cuts[corner]->partner;
      array_push(HEAP, *points, cuts[corner]->point);
    }
  }
  array_free(HEAP, is_traced);
}

// The two ends of a loop come out as separate paths, which touch and so stay together.
static void trace_paths(const Part *part, const Blade *blade, Crossing **cuts, Fragment *parts, IntArray *sides) {
  int first_cut = 0;
  while (!cuts[first_cut]) first_cut++;
  PointArray *points = begin_part(part, blade, first_cut, parts, sides);
  for (int corner = 0; corner < part->points.count; corner++) {
    array_push(HEAP, *points, part->points.items[corner]);
    if (!cuts[corner]) continue;
    array_push(HEAP, *points, cuts[corner]->point);
    points = begin_part(part, blade, corner + 1, parts, sides);
    array_push(HEAP, *points, cuts[corner]->point);
  }
}

bool part_split(const Part *part, const Blade *blade, Fragment *parts, IntArray *sides) {
  Crossings crossings = find_crossings(part, blade);
  ARRAY(Crossing *) cuts = {0};
  for (int i = 0; i < part->points.count; i++) array_push(HEAP, cuts, NULL);
  bool is_cut = false;
  int step = part->is_path ? 1 : 2;
  for (int i = 0; i + step <= crossings.count; i += step) {
    Crossing *entry = &crossings.items[i], *exit = &crossings.items[i + step - 1];
    if (!is_reached(blade, entry) || !is_reached(blade, exit)) continue;
    entry->partner = exit->edge;
    exit->partner = entry->edge;
    cuts.items[entry->edge] = entry;
    cuts.items[exit->edge] = exit;
    is_cut = true;
  }
  if (is_cut) (part->is_path ? trace_paths : trace_polygons)(part, blade, cuts.items, parts, sides);
  array_free(HEAP, cuts);
  array_free(HEAP, crossings);
  return is_cut;
}
