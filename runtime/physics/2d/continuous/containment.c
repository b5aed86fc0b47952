#include "2d/continuous/containment.h"

#include "2d/world/integration.h"
#include "2d/world/world.h"
#include "core/tree_walk.h"

StartPose containment_start(const PhysicsWorld *world, int body) {
  Body start = body_on_path(&world->bodies.items[body], 0, 1);
  return (StartPose){body, start.position, start.rotation, start.angle, 0};
}

// In its body's frame.
static Vec2 shape_middle(const Shape *shape) {
  Vec2 sum = {0, 0};
  for (int i = 0; i < shape->hull.count; i++)
    sum = vec2_add(sum, (Vec2){shape->hull.corners[i].x, shape->hull.corners[i].y});
  return vec2_add(shape->local_center, vec2_scale(sum, 1.0 / shape->hull.count));
}

// Clips a segment against each face of the hull's core, or of a square inside a circle. One that starts inside does
// not enter.
static double segment_entry(const Hull *hull, Vec2 from, Vec2 to) {
  float half = hull->radius * 0.7F;
  const Corner square[] = {{half, 0, 1, 0}, {0, half, 0, 1}, {-half, 0, -1, 0}, {0, -half, 0, -1}};
  const Corner *faces = hull->count > 1 ? hull->corners : square;
  double entry = -1, exit = 1;
  for (int i = 0; i < (hull->count > 1 ? hull->count : 4); i++) {
    Vec2 corner = {faces[i].x, faces[i].y}, normal = {faces[i].normal_x, faces[i].normal_y};
    double before = vec2_dot(vec2_sub(from, corner), normal), after = vec2_dot(vec2_sub(to, corner), normal);
    if (before > 0 && after > 0) return INFINITY;
    if (before > 0) entry = MAX(entry, before / (before - after));
    if (after > 0) exit = MIN(exit, before / (before - after));
  }
  // The two sides of an edge are one line, up to rounding.
  return entry >= 0 && entry <= exit + 1e-6 ? entry : INFINITY;
}

static Vec2 into_shape(const PhysicsWorld *world, const Shape *shape, Vec2 point) {
  const Body *body = &world->bodies.items[shape->body];
  Vec2 local = vec2_rotated_by(vec2_sub(point, body->position), (Vec2){body->rotation.x, -body->rotation.y});
  return vec2_sub(local, shape->local_center);
}

static double shape_entry(const PhysicsWorld *world, const Shape *own, Vec2 from, Vec2 to) {
  Aabb aabb = {(float)MIN(from.x, to.x), (float)MIN(from.y, to.y), (float)MAX(from.x, to.x), (float)MAX(from.y, to.y)};
  double first = INFINITY;
  for (TreeKind kind = TREE_RECENT; kind < TREE_KINDS; kind++) {
    TreeWalk walk = tree_walk(&world->broad_phase.trees[kind], aabb, 0);
    for (int slot; (slot = tree_walk_next(&walk)) != NONE;) {
      const Shape *other = &world->shapes.items[walk.tree->items.items[slot]];
      if (other->dynamic || other->is_trigger || other->one_way || !pair_may_collide(world, own, other)) continue;
      double entry = segment_entry(&other->hull, into_shape(world, other, from), into_shape(world, other, to));
      first = MIN(first, entry);
    }
  }
  return first;
}

double containment_entry(const PhysicsWorld *world, const StartPose *start) {
  const Body *body = &world->bodies.items[start->body];
  double first = INFINITY;
  if (!body->continuous || body->type != BODY_DYNAMIC) return first;
  EACH_BODY_SHAPE(world, start->body, index) {
    const Shape *shape = &world->shapes.items[index];
    // The middle of an edge is on its surface, which may rest a little inside another.
    if (shape->is_trigger || shape->one_way || shape->hull.inner == 0) continue;
    Vec2 middle = shape_middle(shape);
    Vec2 from = vec2_add(start->position, vec2_rotated_by(middle, start->rotation));
    Vec2 to = vec2_add(body->position, vec2_rotated_by(middle, body->rotation));
    if (start->clearance > 0)
      to = vec2_add(to, vec2_scale(vec2_normalized(vec2_sub(to, from)), start->clearance * shape->hull.inner));
    double entry = shape_entry(world, shape, from, to);
    first = MIN(first, entry);
  }
  return first;
}

void containment_take_back(PhysicsWorld *world, const StartPose *start, double kept) {
  Body *body = &world->bodies.items[start->body];
  Vec2 position_delta =
      vec2_sub(body_center(body), vec2_add(start->position, vec2_rotated_by(body->local_center, start->rotation)));
  double angle_delta = body->angle - start->angle;
  body->position = start->position;
  body->rotation = start->rotation;
  body->angle = start->angle;
  body_displace(body, vec2_scale(position_delta, kept), angle_delta * kept);
  body_record_motion(body, vec2_scale(position_delta, kept), angle_delta * kept);
  body->dirty = true;
}

void containment_enforce(PhysicsWorld *world, const StartPose *start) {
  double entry = containment_entry(world, start);
  if (entry > 1) return;
  containment_take_back(world, start, entry / 2);
  // A turning body's shapes move on arcs, so half of the way may still be too far. Its start never is.
  if (containment_entry(world, start) <= 1) containment_take_back(world, start, 0);
}
