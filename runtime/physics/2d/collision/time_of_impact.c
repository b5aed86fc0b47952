// time_of_impact.h gives the method and its equation.
#include "2d/collision/time_of_impact.h"

#include "2d/collision/narrow_phase.h"
#include "2d/collision/surfaces.h"
#include "2d/collision/triggers.h"
#include "core/tree_walk.h"

enum { SWEEPS_WHILE_TOUCHING = 12, QUICK_SWEEPS = 32 };

// How deep the manifold's points would be after that long.
static double depth_after(const Manifold *manifold, const ShapePose poses[2], double time) {
  double parting = (poses[1].velocity_x - poses[0].velocity_x) * manifold->normal_x +
                   (poses[1].velocity_y - poses[0].velocity_y) * manifold->normal_y;
  double depth = -INFINITY;
  for (int i = 0; i < 2; i++) {
    double travel = (parting + poses[1].angular_velocity * manifold->lever[i][1] -
                     poses[0].angular_velocity * manifold->lever[i][0]) *
                    time;
    if (travel < 0) depth = MAX(depth, -travel - MAX(manifold->separation[i], 0));
  }
  return depth;
}

// Sweeps the hit's shapes from `from` seconds into the sweep, and returns how deep they would get if nothing were done.
static double sweep_pair(SweepContext *context, const Body movers[2], double from, double duration, Impact *hit) {
  const Shape *shapes = context->world->shapes.items;
  context->sweeps++;
  ShapePose poses[2];
  for (int side = 0; side < 2; side++) {
    Body body = body_advanced(movers[side], from);
    poses[side] = sweep_pose(&shapes[hit->shape[side]], &body, duration - from);
  }
  PairInput input = {.hull = {&shapes[hit->shape[0]].hull, &shapes[hit->shape[1]].hull},
                     .pose = {&poses[0], &poses[1]}};
  collide_pairs(kernels_for(SIMD_SCALAR), &input, &hit->result, 1, (float)(duration - from));
  hit->is_unsure = hit->result.next_time >= 0;
  hit->time = from + (hit->is_unsure ? hit->result.next_time : hit->result.time_of_impact);
  bool meets = hit->result.gap < MIN(input.hull[0]->margin, input.hull[1]->margin);
  return meets ? MAX(depth_after(&hit->result.manifold, poses, duration - from), 0) : -1;
}

// A jointed body may go less deep into static geometry. Otherwise a wheel that its suspension pushes into the ground
// would hit the internal corners between the ground's pieces.
static double harmless_depth(const SweepContext *context, const BodySweep *sweep, const Body movers[2]) {
  double depth = HARMLESS_FRACTION * sweep->body.min_extent;
  bool hits_scenery = movers[0].type != BODY_DYNAMIC || movers[1].type != BODY_DYNAMIC;
  return hits_scenery && body_is_jointed(context->world, sweep->index) ? MIN(depth, CONTACT_MARGIN) : depth;
}

static bool is_solid_hit(SweepContext *context, const BodySweep *sweep, const Body movers[2], Impact *hit) {
  double enough = harmless_depth(context, sweep, movers), depth = sweep_pair(context, movers, 0, sweep->duration, hit);
  // A body that rotates while touching a surface brings new corners to it, so the sweep is repeated at intervals.
  double interval = sweep->body.min_extent / (fabs(movers[0].angular_velocity) * movers[0].core_extent +
                                              fabs(movers[1].angular_velocity) * movers[1].core_extent);
  double from = interval;
  for (int iteration = 1; !hit->is_unsure && depth >= 0 && depth <= enough && from < sweep->duration; iteration++) {
    depth = sweep_pair(context, movers, from, sweep->duration, hit);
    from += interval;
    if (iteration < SWEEPS_WHILE_TOUCHING || depth > enough) continue;
    hit->is_unsure = true;
    hit->time = MIN(from, sweep->duration);
  }
  if (hit->is_unsure) return true;
  const Shape *shapes = context->world->shapes.items;
  bool one_way = shapes[hit->shape[0]].one_way || shapes[hit->shape[1]].one_way;
  return depth > enough && hit->time < sweep->duration &&
         (!one_way || one_way_blocks(context->world, hit->shape, &hit->result.manifold, false));
}

static bool is_earlier(const Impact *a, const Impact *b) {
  return a->time != b->time ? a->time < b->time
                            : key_of_pair(a->shape[0], a->shape[1]) < key_of_pair(b->shape[0], b->shape[1]);
}

// Whether the circles round two shapes stay apart. Each is centred on its body's centre of mass if that turns.
static bool stay_clear(const PhysicsWorld *world, const Impact *hit, const Body movers[2], double duration) {
  Vec2 centers[2];
  double reach = 2 * CONTACT_MARGIN;
  for (int side = 0; side < 2; side++) {
    const Shape *shape = &world->shapes.items[hit->shape[side]];
    const Body *body = &movers[side];
    Vec2 pivot = body->angular_velocity == 0 ? shape->local_center : body->local_center;
    centers[side] = vec2_add(body->position, vec2_rotated_by(pivot, body->rotation));
    reach += shape->hull.reach + shape->hull.radius + vec2_distance(pivot, shape->local_center);
  }
  Vec2 apart = vec2_sub(centers[1], centers[0]);
  Vec2 travel = vec2_scale(vec2_sub(movers[1].velocity, movers[0].velocity), duration);
  double along = -vec2_dot(apart, travel), squared = vec2_dot(travel, travel);
  Vec2 nearest = vec2_add(apart, vec2_scale(travel, along <= 0 ? 0 : along >= squared ? 1 : along / squared));
  return vec2_dot(nearest, nearest) > reach * reach;
}

static void consider(SweepContext *context, const BodySweep *sweep, int own, int other, SweepTargets targets,
                     Impact *first) {
  const PhysicsWorld *world = context->world;
  const Shape *a = &world->shapes.items[own], *b = &world->shapes.items[other];
  bool is_sensor = a->is_trigger || b->is_trigger;
  if (!is_sensor && (targets == TARGET_TRIGGERS || (b->dynamic && targets != TARGET_ALL))) return;
  if (is_sensor ? !pair_is_candidate(world, own, other) : !pair_may_collide(world, a, b)) return;
  bool swapped = pair_order_swaps(&a->hull, own, &b->hull, other);
  Impact hit = {.shape = {swapped ? other : own, swapped ? own : other}};
  Body movers[2];
  movers[swapped] = sweep->body;
  movers[!swapped] = body_on_path(&world->bodies.items[b->body], sweep->time, context->stepper->dt);
  if (stay_clear(world, &hit, movers, sweep->duration)) return;
  if (is_sensor) {
    double enough = TRIGGER_DEPTH * MIN(a->hull.margin, b->hull.margin);
    if (sweep_pair(context, movers, 0, sweep->duration, &hit) > enough) array_push(HEAP, context->crossed, hit);
  } else if (is_solid_hit(context, sweep, movers, &hit) && is_earlier(&hit, first)) {
    *first = hit;
  }
}

// Fat AABBs depend on earlier steps and edits. For determinism, only this step's swept AABBs decide what is tested.
static bool is_in_reach(const PhysicsStepper *stepper, int shape, Aabb aabb) {
  return aabb_overlaps(aabb, pose_swept_aabb(&stepper->world->poses.items[shape], (float)stepper->dt));
}

bool scenery_is_within(const PhysicsStepper *stepper, Aabb aabb) {
  const PhysicsWorld *world = stepper->world;
  for (TreeKind kind = stepper->kinematics_move ? TREE_AWAKE : TREE_RECENT; kind < TREE_KINDS; kind++) {
    TreeWalk walk = tree_walk(&world->broad_phase.trees[kind], aabb, 0);
    for (int slot; (slot = tree_walk_next(&walk)) != NONE;) {
      int shape = walk.tree->items.items[slot];
      if (!world->shapes.items[shape].dynamic && is_in_reach(stepper, shape, aabb)) return true;
    }
  }
  return false;
}

static void note_crossings(SweepContext *context, double until) {
  Sorter *order = &context->stepper->sorter;
  sorter_clear(order);
  array_each (hit, context->crossed)
    if (hit->time <= until)
      sorter_add(order, key_of_pair(hit->shape[0], hit->shape[1]), (int)(hit - context->crossed.items));
  sorter_sort(order);
  array_each (entry, order->entries) {
    const int *shape = context->crossed.items[entry->value].shape;
    array_push(HEAP, context->stepper->crossings, (Pair){shape[0], shape[1]});
  }
  context->crossed.count = 0;
}

// Leaves the triggers that it crosses in the context.
static Impact search_path(SweepContext *context, const BodySweep *sweep, SweepTargets targets, int64_t sweep_limit) {
  const PhysicsWorld *world = context->world;
  Impact first = {.time = INFINITY};
  bool among_awake = targets == TARGET_ALL || world->trigger_shapes || context->stepper->kinematics_move;
  EACH_BODY_SHAPE(world, sweep->index, own) {
    ShapePose pose = sweep_pose(&world->shapes.items[own], &sweep->body, sweep->duration);
    Aabb aabb =
        aabb_swept(pose.aabb, (float)(pose.velocity_x * sweep->duration), (float)(pose.velocity_y * sweep->duration));
    for (TreeKind kind = among_awake ? TREE_AWAKE : TREE_RECENT; kind < TREE_KINDS; kind++) {
      TreeWalk walk = tree_walk(&world->broad_phase.trees[kind], aabb, 0);
      for (int slot; context->sweeps <= sweep_limit && (slot = tree_walk_next(&walk)) != NONE;)
        if (is_in_reach(context->stepper, walk.tree->items.items[slot], aabb))
          consider(context, sweep, own, walk.tree->items.items[slot], targets, &first);
    }
  }
  return first;
}

Impact sweep_first_impact(SweepContext *context, const BodySweep *sweep, SweepTargets targets) {
  Impact first = search_path(context, sweep, targets, INT64_MAX);
  note_crossings(context, first.time);
  return first;
}

bool sweep_is_clear(PhysicsStepper *stepper, const BodySweep *sweep, SweepTargets targets) {
  SweepContext context = {.world = stepper->world, .stepper = stepper};
  bool is_clear = search_path(&context, sweep, targets, QUICK_SWEEPS).time > sweep->duration &&
                  context.crossed.count == 0 && context.sweeps <= QUICK_SWEEPS;
  array_free(HEAP, context.crossed);
  return is_clear;
}

void sweep_find_triggers(PhysicsStepper *stepper, int index, const Body *body, double time, double duration) {
  double travel = (vec2_length(body->velocity) + fabs(body->angular_velocity) * body->core_extent) * stepper->dt;
  if (!body->continuous || travel <= SAFE_TRAVEL * body->min_extent) return;
  SweepContext context = {.world = stepper->world, .stepper = stepper};
  sweep_first_impact(&context, &(BodySweep){*body, index, time, duration}, TARGET_TRIGGERS);
  array_free(HEAP, context.crossed);
}
