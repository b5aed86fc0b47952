// Ear clipping.
#include "triangulate.h"

double polygon_signed_area(const Vec2 *points, int count) {
  double twice = 0;
  for (int i = 1; i + 1 < count; i++)
    twice += vec2_cross(vec2_sub(points[i], points[0]), vec2_sub(points[i + 1], points[0]));
  return twice / 2;
}

static double turn(Vec2 a, Vec2 b, Vec2 c) { return vec2_cross(vec2_sub(b, a), vec2_sub(c, b)); }

static double turn_at(const Triangulator *ring, int index) {
  RingCorner corner = ring->corners.items[index];
  return turn(ring->points[corner.previous], ring->points[index], ring->points[corner.next]);
}

static bool is_ear(const Triangulator *ring, int index) {
  if (turn_at(ring, index) <= 0) return false;
  RingCorner corner = ring->corners.items[index];
  Vec2 a = ring->points[corner.previous], b = ring->points[index], c = ring->points[corner.next];
  double left = MIN(a.x, MIN(b.x, c.x)), right = MAX(a.x, MAX(b.x, c.x));
  array_each (dent, ring->dents) {
    Vec2 p = ring->points[*dent];
    if (p.x < left || p.x > right || ring->corners.items[*dent].clipped) continue;
    if (vec2_equal(p, a) || vec2_equal(p, b) || vec2_equal(p, c)) continue;
    if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
  }
  return true;
}

int polygon_triangulate(Triangulator *ring, const Vec2 *points, int count, int *indices) {
  if (count < 3) return 0;
  ring->points = points;
  ring->corners.count = ring->dents.count = 0;
  int forward = polygon_signed_area(points, count) >= 0 ? 1 : count - 1;
  for (int i = 0; i < count; i++) {
    array_push(HEAP, ring->corners,
               (RingCorner){.previous = (i + count - forward) % count, .next = (i + forward) % count});
    if (turn_at(ring, i) <= 0) array_push(HEAP, ring->dents, i);
  }
  RingCorner *corners = ring->corners.items;
  int *out = indices;
  for (int index = 0, left = count, refused = 0; left >= 3 && refused <= left;) {
    RingCorner corner = corners[index];
    if (!is_ear(ring, index)) {
      refused++;
      index = corner.next;
      continue;
    }
    *out++ = corner.previous;
    *out++ = index;
    *out++ = corner.next;
    corners[index].clipped = true;
    corners[corner.previous].next = corner.next;
    corners[corner.next].previous = corner.previous;
    left--;
    refused = 0;
    index = corners[corner.next].next; // skipping a corner avoids a fan of slivers
  }
  return (int)(out - indices) / 3;
}

void triangulator_free(Triangulator *ring) {
  array_free(HEAP, ring->corners);
  array_free(HEAP, ring->dents);
}
