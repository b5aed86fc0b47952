#include "reference.h"

double roll(Random *random, double low, double high) { return low + (high - low) * random_fraction(random); }

Piece random_piece(Random *random, double size) {
  Piece piece = {.count = (int)roll(random, 1, 9)};
  if (piece.count == 1 || (piece.count == 2 && roll(random, 0, 1) < 0.7)) piece.radius = size * roll(random, 0.1, 0.6);
  double squash = roll(random, 0.2, 1);
  for (int i = 0; piece.count > 1 && i < piece.count; i++) {
    Vec2 on_circle = vec2_from_angle((i + roll(random, 0, 0.8)) * 2 * PI / piece.count);
    piece.points[i] = (Vec2){on_circle.x * size, on_circle.y * size * squash};
  }
  return piece;
}

Piece piece_at(Piece piece, Pose pose) {
  for (int i = 0; i < piece.count; i++)
    piece.points[i] = vec2_add(pose.position, vec2_rotated(piece.points[i], pose.rotation));
  return piece;
}

static double gap_along(const Piece *a, const Piece *b, Vec2 axis) {
  double end_of_a = -INFINITY, start_of_b = INFINITY;
  for (int i = 0; i < a->count; i++) end_of_a = MAX(end_of_a, vec2_dot(a->points[i], axis));
  for (int i = 0; i < b->count; i++) start_of_b = MIN(start_of_b, vec2_dot(b->points[i], axis));
  return start_of_b - end_of_a;
}

// The distance is the widest gap along any axis, and the best axis is an edge's normal or joins two corners.
static double widest_gap(const Piece *a, const Piece *b) {
  double widest = -INFINITY;
  for (int i = 0; i < a->count; i++) {
    Vec2 inward = vec2_left(vec2_normalized(vec2_sub(a->points[(i + 1) % a->count], a->points[i])));
    if (a->count > 1) widest = MAX(widest, gap_along(a, b, vec2_scale(inward, -1)));
    for (int j = 0; j < b->count; j++)
      widest = MAX(widest, gap_along(a, b, vec2_normalized(vec2_sub(b->points[j], a->points[i]))));
  }
  return widest;
}

double piece_distance(const Piece *a, const Piece *b) {
  return MAX(widest_gap(a, b), widest_gap(b, a)) - a->radius - b->radius;
}
