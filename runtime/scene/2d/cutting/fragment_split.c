// Cuts each part of a fragment, and sorts the results into the groups that still hang together.
#include "fragment.h"

// Metres. The line keeps this far from every corner, so that each crossing is a clean one.
#define CLEARANCE 1e-5
// Parts that are closer than this touch.
#define TOUCHING 1e-4
// A part that is thinner cannot be a collider, and is too small to be missed.
#define MIN_PART_THICKNESS 2e-4
// A fragment is also a sliver if it is thinner than this fraction of its length.
#define MIN_ASPECT 1e-3

typedef struct Split {
  const Fragment *source;
  Blade blade;
  Fragment all;     // the parts after the cut
  IntArray sides;   // for each: as part_split gives it, or 0 if it was not cut
  IntArray sources; // the part that it came from
  IntArray groups;  // its parent in a union-find forest
} Split;

static bool clears_corners(const Fragment *fragment, const Blade *blade) {
  array_each (part, fragment->parts)
    array_each (point, part->points)
      if (fabs(blade_offset(blade, *point)) < CLEARANCE) return false;
  return true;
}

static Blade moved_clear(const Fragment *fragment, Blade blade, double side) {
  while (!clears_corners(fragment, &blade)) {
    blade.origin = vec2_add(blade.origin, vec2_scale(vec2_left(blade.direction), 2.5 * CLEARANCE * side));
    side *= 1.5;
  }
  return blade;
}

// Of the two sides of an edge that the line runs along, the one outside the part has the shorter chords.
static Blade cleared(const Fragment *fragment, Blade blade) {
  if (clears_corners(fragment, &blade)) return blade;
  Blade left = moved_clear(fragment, blade, 1), right = moved_clear(fragment, blade, -1);
  double difference = 0;
  array_each (part, fragment->parts) difference += part_chord_length(part, &left) - part_chord_length(part, &right);
  return difference <= 0 ? left : right;
}

static Part copy_of(const Part *part) {
  Part copy = *part;
  copy.points = (PointArray){0};
  array_each (point, part->points) array_push(HEAP, copy.points, *point);
  return copy;
}

// Twice the area over the perimeter is the thickness of a strip, and the inradius of a triangle.
static double thickness_of(Bulk bulk) { return bulk.perimeter > 0 ? 2 * bulk.area / bulk.perimeter : 0; }

static bool is_dust(const Part *part) {
  Bulk bulk = part_bulk(part);
  return (part->is_path ? bulk.perimeter : thickness_of(bulk)) < MIN_PART_THICKNESS;
}

static bool cut_parts(Split *split) {
  bool is_cut = false;
  for (int source = 0; source < split->source->parts.count; source++) {
    const Part *part = &split->source->parts.items[source];
    if (part_split(part, &split->blade, &split->all, &split->sides)) {
      is_cut = true;
    } else {
      array_push(HEAP, split->all.parts, copy_of(part));
      array_push(HEAP, split->sides, 0);
    }
    while (split->sources.count < split->sides.count) {
      array_push(HEAP, split->groups, split->sources.count);
      array_push(HEAP, split->sources, source);
    }
  }
  return is_cut;
}

static int group_of(const Split *split, int part) {
  int *parents = split->groups.items;
  while (parents[part] != part) part = parents[part] = parents[parents[part]];
  return part;
}

static void join(Split *split, int a, int b) {
  a = group_of(split, a);
  b = group_of(split, b);
  split->groups.items[MAX(a, b)] = MIN(a, b);
}

// A corner on the cut is drawn back from it, so that nothing touches across the cut.
static Vec2 corner_of(const Split *split, int part, int corner) {
  const PointArray *points = &split->all.parts.items[part].points;
  Vec2 point = points->items[corner % points->count];
  if (fabs(blade_offset(&split->blade, point)) >= CLEARANCE / 2) return point;
  return vec2_add(point, vec2_scale(vec2_left(split->blade.direction), 2 * TOUCHING * split->sides.items[part]));
}

static bool segments_touch(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  if (MIN(a.x, b.x) > MAX(c.x, d.x) + TOUCHING || MIN(c.x, d.x) > MAX(a.x, b.x) + TOUCHING) return false;
  if (vec2_turn(a, b, c) * vec2_turn(a, b, d) < 0 && vec2_turn(c, d, a) * vec2_turn(c, d, b) < 0) return true;
  return point_segment_distance(a, c, d) < TOUCHING || point_segment_distance(b, c, d) < TOUCHING ||
         point_segment_distance(c, a, b) < TOUCHING || point_segment_distance(d, a, b) < TOUCHING;
}

static bool holds_corner(const Split *split, int outer, int inner) {
  const Part *part = &split->all.parts.items[outer];
  return !part->is_path && polygon_contains(polygon_view(&part->points), corner_of(split, inner, 0));
}

static bool parts_touch(const Split *split, int first, int second) {
  const Part *a = &split->all.parts.items[first], *b = &split->all.parts.items[second];
  if (holds_corner(split, first, second) || holds_corner(split, second, first)) return true;
  for (int i = 0; i < a->points.count - a->is_path; i++) {
    Vec2 from = corner_of(split, first, i), to = corner_of(split, first, i + 1);
    for (int j = 0; j < b->points.count - b->is_path; j++)
      if (segments_touch(from, to, corner_of(split, second, j), corner_of(split, second, j + 1))) return true;
  }
  return false;
}

static void join_touching(Split *split) {
  const Part *parts = split->all.parts.items;
  ARRAY(Bounds) boxes = {0};
  for (int a = 0; a < split->all.parts.count; a++) {
    // Dust is given an empty box, so that it ties nothing together.
    Bounds box = bounds_grown(polygon_bounds(polygon_view(&parts[a].points)),
                              split->sides.items[a] && is_dust(&parts[a]) ? -INFINITY : TOUCHING);
    array_push(HEAP, boxes, box);
    for (int b = 0; b < a; b++) {
      bool are_halves = split->sources.items[a] == split->sources.items[b] && !parts[a].is_path;
      if (!are_halves && bounds_intersect(box, boxes.items[b]) && group_of(split, a) != group_of(split, b) &&
          parts_touch(split, a, b))
        join(split, a, b);
    }
  }
  array_free(HEAP, boxes);
}

// Returns a part of the group that was cut, or -1.
static int measure_group(const Split *split, int group, Bulk *bulk) {
  int cut = -1;
  *bulk = (Bulk){0};
  for (int part = group; part < split->all.parts.count; part++) {
    if (group_of(split, part) != group) continue;
    Bulk own = part_bulk(&split->all.parts.items[part]);
    bulk->area += own.area;
    bulk->perimeter += own.perimeter;
    bulk->center = own.center;
    if (split->sides.items[part]) cut = part;
  }
  return cut;
}

static bool is_sliver(Bulk bulk, bool is_path) {
  if (is_path) return bulk.perimeter < MIN_FRAGMENT_THICKNESS;
  return thickness_of(bulk) < MAX(MIN_FRAGMENT_THICKNESS, MIN_ASPECT * bulk.perimeter / 2);
}

// The nearest cut part in another group, and on the same side of the line if `source` is -1. Otherwise it is one that
// came from that source. Returns -1 if there is none.
static int nearest_cut_part(const Split *split, int group, Vec2 point, int source) {
  int nearest = -1;
  double least = INFINITY;
  for (int part = 0; part < split->all.parts.count; part++) {
    int side = split->sides.items[part];
    bool fits = source < 0 ? side * blade_offset(&split->blade, point) >= 0 : split->sources.items[part] == source;
    if (!side || !fits || group_of(split, part) == group) continue;
    double distance = fragment_distance(&(Fragment){.parts = {&split->all.parts.items[part], 1, 1}}, point);
    if (distance >= least) continue;
    least = distance;
    nearest = part;
  }
  return nearest;
}

// Colliders that never touched the rest go with the piece that is nearest them, and a sliver stays where it was.
static void join_leftovers(Split *split) {
  for (int round = 0; round < 2; round++) {
    for (int group = 0; group < split->all.parts.count; group++) {
      if (group_of(split, group) != group) continue;
      Bulk bulk;
      int cut = measure_group(split, group, &bulk);
      if (round == 0 ? cut >= 0 : cut < 0 || !is_sliver(bulk, split->all.parts.items[cut].is_path)) continue;
      int nearest = nearest_cut_part(split, group, bulk.center, cut < 0 ? -1 : split->sources.items[cut]);
      if (nearest >= 0) join(split, group, nearest);
    }
  }
}

static bool source_stays_together(const Split *split, int first_part) {
  int source = split->sources.items[first_part];
  for (int part = first_part; part < split->all.parts.count && split->sources.items[part] == source; part++)
    if (group_of(split, part) != group_of(split, first_part)) return false;
  return true;
}

static Fragment collect_group(const Split *split, int group) {
  Fragment fragment = {0};
  bool is_together = false;
  for (int part = 0; part < split->all.parts.count; part++) {
    int source = split->sources.items[part];
    bool is_first = part == 0 || split->sources.items[part - 1] != source;
    if (is_first) is_together = source_stays_together(split, part);
    if (group_of(split, part) != group || (is_together ? !is_first : is_dust(&split->all.parts.items[part]))) continue;
    array_push(HEAP, fragment.parts,
               copy_of(is_together ? &split->source->parts.items[source] : &split->all.parts.items[part]));
  }
  return fragment;
}

static bool lies_on_side(const Fragment *fragment, const Blade *blade, double side) {
  array_each (part, fragment->parts)
    array_each (point, part->points)
      if (side * blade_offset(blade, *point) < -2 * MIN_FRAGMENT_THICKNESS) return false;
  return true;
}

static void divide_cell(const Split *split, Fragment halves[2]) {
  const Blade *blade = &split->blade;
  double side = blade_offset(blade, fragment_bulk(&halves[0]).center) > 0 ? 1 : -1;
  if (!lies_on_side(&halves[0], blade, side) || !lies_on_side(&halves[1], blade, -side)) return;
  for (int i = 0; i < 2; i++) {
    Vec2 outwards = vec2_scale(vec2_left(blade->direction), i ? side : -side);
    polygon_clip(polygon_view(&split->source->cell), outwards, vec2_dot(blade->origin, outwards), &halves[i].cell);
  }
}

void fragment_split(const Fragment *fragment, Blade blade, Fragments *results) {
  Split split = {fragment, .blade = cleared(fragment, blade)};
  int first = results->count;
  if (cut_parts(&split)) {
    join_touching(&split);
    join_leftovers(&split);
    for (int group = 0; group < split.all.parts.count; group++) {
      Fragment result = group_of(&split, group) == group ? collect_group(&split, group) : (Fragment){0};
      if (result.parts.count > 0) array_push(HEAP, *results, result);
    }
  }
  if (results->count == first + 1) fragment_free(&array_pop(*results));
  if (results->count == first + 2) divide_cell(&split, &results->items[first]);
  fragment_free(&split.all);
  array_free(HEAP, split.sides);
  array_free(HEAP, split.sources);
  array_free(HEAP, split.groups);
}
