#include "described_body.h"

static bool is_within(const DescribedBody *body, Vec2 pair) {
  return MAX(pair.x, pair.y) <= points_count(&body->verlet, body->points);
}

const char *described_body_check_pairs(Value value) {
  for (int i = 0; i < value.points.count; i++) {
    Vec2 pair = value.points.items[i];
    if (pair.x != floor(pair.x) || pair.y != floor(pair.y) || pair.x == pair.y) {
      return "each link is the numbers of two different points, such as { 1, 2 }";
    }
  }
  return NULL;
}

// Only lists that have changed are checked, so that a reload can shorten `points` first and the links afterwards.
const char *described_body_check(const Scene *scene, const Component *component) {
  const DescribedBody *body = (const DescribedBody *)component;
  for (int kind = 0; kind < LINK_KINDS; kind++) {
    PointList pairs = body->links[kind];
    if (pairs.items == body->built_links[kind]) continue;
    for (int i = 0; i < pairs.count; i++) {
      if (!is_within(body, pairs.items[i])) return "a link names a point beyond the last of `points`";
    }
  }
  return verlet_check(scene, component);
}

void described_body_build(Scene *scene, VerletComponent *verlet) {
  DescribedBody *body = (DescribedBody *)verlet;
  for (int i = 0; i < points_count(&body->verlet, body->points); i++)
    verlet_place(scene, verlet, points_at(verlet, body->points, i));
  for (int kind = 0; kind < LINK_KINDS; kind++) {
    body->built_links[kind] = body->links[kind].items;
    for (int i = 0; i < body->links[kind].count; i++) {
      Vec2 pair = body->links[kind].items[i];
      if (is_within(body, pair)) verlet_join(scene, verlet, (int)pair.x - 1, (int)pair.y - 1, (ParticleLinkKind)kind);
    }
  }
}
