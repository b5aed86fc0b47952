// The geometry of cutting: outlines that hang together, and how a line divides them. Everything here is on the heap,
// and in metres along the world's axes from the origin of the object that is cut.
#pragma once

#include "polygons.h"

// A collider, or what is left of one.
typedef struct Part {
  int collider;      // the caller's number for it
  PointArray points; // a simple polygon, anticlockwise, unless it is a path
  bool is_path;      // a line with no inside; a loop repeats its first point
  bool is_whole;     // it has never been cut
} Part;

typedef struct Fragment {
  ARRAY(Part) parts;
  // A convex area that holds this fragment and no other, for its share of a picture. It is empty once a cut has left
  // something that no straight line divides from the rest.
  PointArray cell;
} Fragment;

typedef ARRAY(Fragment) Fragments;

// The stretch of a line from origin + direction * start to origin + direction * end.
typedef struct Blade {
  Vec2 origin, direction; // the second is of length 1
  double start, end;
} Blade;

// A path counts as a strip of the least thickness that a fragment may have.
typedef struct Bulk {
  double area, perimeter;
  Vec2 center;
} Bulk;

Bulk part_bulk(const Part *part);
Bulk fragment_bulk(const Fragment *fragment);
// Zero inside it.
double fragment_distance(const Fragment *fragment, Vec2 point);
void fragment_free(Fragment *fragment);
void fragments_free(Fragments *fragments);

// part_split.c
// Appends the parts that the blade makes of one, and the side of the line that each has been cut from: 1 for the left
// and -1 for the right. It cuts wherever it passes right through. No point of the part may lie on the line. Returns
// false, and appends nothing, if it cuts nowhere.
bool part_split(const Part *part, const Blade *blade, Fragment *parts, IntArray *sides);
// The length of the line that lies within the part.
double part_chord_length(const Part *part, const Blade *blade);

// fragment_split.c
// Appends the fragments that the blade leaves, or nothing if it separates nothing. A sliver stays on its neighbour.
void fragment_split(const Fragment *fragment, Blade blade, Fragments *results);

// shatter.c
// Replaces the one fragment in the list with `count`, or with fewer if those would be slivers. Cracks run out from the
// impact, and the shards are smallest there.
void fragments_shatter(Fragments *fragments, Vec2 impact, int count, uint64_t seed);

// Metres. Nothing thinner is cut off, since it would be too light and too thin to rest among its neighbours.
#define MIN_FRAGMENT_THICKNESS 0.002

static inline double blade_offset(const Blade *blade, Vec2 point) {
  return vec2_cross(blade->direction, vec2_sub(point, blade->origin));
}
