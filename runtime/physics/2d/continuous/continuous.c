#include "2d/continuous/continuous.h"

#include "2d/collision/time_of_impact.h"
#include "2d/continuous/containment.h"
#include "2d/continuous/impact.h"
#include "2d/direct/direct_solver.h"
#include "2d/kernels/kernel_dispatch.h"
#include "2d/stepper/stepper.h"
#include "2d/world/integration.h"
#include "2d/world/sleep.h"

// After IMPACTS_PER_BODY, a body stops at its last impact for the rest of the step, and keeps its velocity. Once a
// step's searches among dynamic bodies are used up, the rest are swept only against static and kinematic ones.
enum { IMPACTS_PER_BODY = 32, SEARCHES_AMONG_BODIES = 512, SURROUNDED_CONTACTS = 4 };
// Cap the sweeps per step: compound bodies that spin against each other can need millions.
enum { SWEEP_BUDGET = 20000, IMPACTS_OVER_BUDGET = 4 };

enum { BODIES_PER_BLOCK = 256, SUSPECTS_PER_BLOCK = 16, LOOK_AHEAD = 8 };

// A fast body whose path may not be the one that the narrow phase swept.
typedef struct Suspect {
  int body;
  SweepTargets targets;
  bool is_cleared;
} Suspect;

typedef struct ContinuousContext {
  SweepContext search;
  PhysicsWorld *world;
  PhysicsStepper *stepper;
  int searches_left;
  ARRAY(Suspect) suspects;
  ARRAY(BodySweep) pending;
  ARRAY(StartPose) moved; // the bodies that may have entered static geometry
} ContinuousContext;

// The contact carries the impact's events, and its point is measured as the narrow phase would have.
static Contact *contact_for(PhysicsWorld *world, const Impact *hit, Body *const bodies[2]) {
  int index = key_map_get(&world->contact_of_pair, key_of_pair(hit->shape[0], hit->shape[1]));
  if (index == KEY_MAP_ABSENT) index = contact_create(world, hit->shape[0], hit->shape[1], &hit->result.manifold);
  Contact *contact = &world->contacts.items[index];
  ShapePose poses[2];
  PairInput input = {.pose = {&poses[0], &poses[1]}};
  for (int side = 0; side < 2; side++) {
    input.hull[side] = &world->shapes.items[hit->shape[side]].hull;
    poses[side] = sweep_pose(&world->shapes.items[hit->shape[side]], bodies[side], 0);
  }
  ManifoldResult result;
  kernels_for(SIMD_SCALAR)->collide(&input, &result, 1, true, 0);
  contact->manifold = result.manifold;
  Vec2 moved = vec2_sub(poses[1].center, world->poses.items[hit->shape[1]].center);
  contact->manifold.point_x += (float)moved.x;
  contact->manifold.point_y += (float)moved.y;
  if (contact->impulse > 0) return contact;
  contact->approach_x = (float)(bodies[1]->velocity.x - bodies[0]->velocity.x);
  contact->approach_y = (float)(bodies[1]->velocity.y - bodies[0]->velocity.y);
  return contact;
}

// Puts the real body where the copy's parabola takes it by the end of the step, and returns the sweep along its chord.
static BodySweep restart_sweep(ContinuousContext *context, int index, Body copy, double time) {
  double dt = context->stepper->dt;
  Body *body = &context->world->bodies.items[index];
  if (!body->had_impact) array_push(HEAP, context->moved, containment_start(context->world, index));
  Vec2 gained = vec2_scale(body_last_acceleration(&copy, context->world->settings.gravity), (dt - time) / 2);
  copy.velocity = vec2_clamp_finite(vec2_add(copy.velocity, gained), PHYSICS_MAX_SPEED);
  copy.angular_velocity = clamp_finite(copy.angular_velocity, PHYSICS_MAX_SPEED);
  copy.still_time = 0;
  copy.had_impact = copy.dirty = true;
  *body = body_advanced(copy, dt - time);
  body->velocity = vec2_clamp_finite(vec2_add(copy.velocity, gained), PHYSICS_MAX_SPEED);
  body_record_motion(body, vec2_scale(copy.velocity, dt), copy.angular_velocity * dt);
  return (BodySweep){copy, index, time, dt - time};
}

static BodySweep resolve_impact(ContinuousContext *context, const BodySweep *sweep, const Impact *hit) {
  PhysicsWorld *world = context->world;
  double time = sweep->time + hit->time;
  int own_side = world->shapes.items[hit->shape[1]].body == sweep->index,
      other = world->shapes.items[hit->shape[!own_side]].body;
  if (world->bodies.items[other].type == BODY_DYNAMIC) sleep_wake(world, other);
  broad_phase_mark(world, hit->shape[own_side]); // the pair may be a candidate
  Body copies[2], *bodies[2] = {&copies[0], &copies[1]};
  copies[own_side] = body_advanced(sweep->body, hit->time);
  copies[!own_side] = body_on_path(&world->bodies.items[other], time, context->stepper->dt);
  for (int side = 0; side < 2; side++) {
    const Body *real = &world->bodies.items[side == own_side ? sweep->index : other];
    Vec2 acceleration = body_last_acceleration(real, world->settings.gravity);
    copies[side].velocity = vec2_sub(real->velocity, vec2_scale(acceleration, context->stepper->dt - time));
    copies[side].angular_velocity = real->angular_velocity;
  }
  Contact *contact = contact_for(world, hit, bodies);
  if (contact->impulse == 0) contact->time_of_impact = (float)time;
  contact->impulse += (float)impact_resolve(contact, bodies);
  if (body_is_jointed(world, other)) {
    Body *struck = &world->bodies.items[other];
    Vec2 gained = vec2_scale(body_last_acceleration(struck, world->settings.gravity), context->stepper->dt - time);
    body_set_result(struck, vec2_add(copies[!own_side].velocity, gained), copies[!own_side].angular_velocity, 0);
  } else if (copies[!own_side].type == BODY_DYNAMIC) {
    BodySweep struck = restart_sweep(context, other, copies[!own_side], time);
    if (body_is_fast(&world->bodies.items[other])) array_push(HEAP, context->pending, struck);
  }
  return restart_sweep(context, sweep->index, copies[own_side], time);
}

// A surrounded body hits its neighbours, with which it has contacts, before it can get anywhere else.
static bool is_surrounded(const PhysicsWorld *world, int body) {
  const Body *own = &world->bodies.items[body];
  // Most bodies have one shape, and this spares them the cache misses of a walk through their colliders.
  if (!own->is_compound) return world->shapes.items[own->first_shape].dynamic_contacts >= SURROUNDED_CONTACTS;
  int contacts = 0;
  EACH_BODY_SHAPE(world, body, shape) contacts += world->shapes.items[shape].dynamic_contacts;
  return contacts >= SURROUNDED_CONTACTS;
}

static Impact next_impact(ContinuousContext *context, const BodySweep *sweep) {
  bool among_bodies = context->searches_left > 0 && context->search.sweeps <= SWEEP_BUDGET &&
                      !is_surrounded(context->world, sweep->index);
  context->searches_left -= among_bodies;
  return sweep_first_impact(&context->search, sweep, among_bodies ? TARGET_ALL : TARGET_IMMOVABLE);
}

static void follow(ContinuousContext *context, BodySweep sweep) {
  for (int impacts = 0; impacts < (context->search.sweeps > SWEEP_BUDGET ? IMPACTS_OVER_BUDGET : IMPACTS_PER_BODY);
       impacts++) {
    Impact hit = next_impact(context, &sweep);
    if (hit.time > sweep.duration) return;
    BodySweep rest = {body_advanced(sweep.body, hit.time), sweep.index, sweep.time + hit.time,
                      sweep.duration - hit.time};
    sweep = hit.is_unsure ? rest : resolve_impact(context, &sweep, &hit);
  }
  Body *body = &context->world->bodies.items[sweep.index];
  if (!body->had_impact) array_push(HEAP, context->moved, containment_start(context->world, sweep.index));
  body->had_impact = body->dirty = true;
  body->position = sweep.body.position;
  body->angle = sweep.body.angle;
  body->rotation = sweep.body.rotation;
  body_record_motion(body, (Vec2){0, 0}, 0);
}

// When it first left its expected path.
static double time_of_deflection(const PhysicsWorld *world, int body, double dt) {
  double time = dt;
  EACH_BODY_SHAPE(world, body, shape) EACH_SHAPE_CONTACT(world, shape, end) {
    const Contact *contact = &world->contacts.items[end / 2];
    if (contact->impulse > 0) time = MIN(time, contact->time_of_impact);
  }
  return time < dt ? time : 0;
}

// NULL if it has no shape.
static const ShapePose *expected_pose(const PhysicsWorld *world, int body) {
  int shape = world->bodies.items[body].first_shape;
  return shape == NONE ? NULL : &world->poses.items[shape];
}

static bool is_deflected(const Body *body, const ShapePose *expected, double dt) {
  Vec2 detour = {body->position_delta[0] - expected->velocity_x * dt,
                 body->position_delta[1] - expected->velocity_y * dt};
  double extra_turn = body->angle_delta - expected->angular_velocity * dt;
  return body->type == BODY_DYNAMIC &&
         vec2_length(detour) + fabs(extra_turn) * body->core_extent > HARMLESS_FRACTION * body->min_extent;
}

// A body's path through the step, as the part that the narrow phase swept and the rest. Either may have no duration.
static void divide_path(const PhysicsWorld *world, int index, double dt, BodySweep *swept, BodySweep *rest) {
  const Body *body = &world->bodies.items[index];
  const ShapePose *expected = expected_pose(world, index);
  *swept = (BodySweep){body_on_path(body, 0, dt), index, 0, dt};
  if (!is_deflected(body, expected, dt)) {
    *rest = *swept;
    if (!body_spins_fast(body)) rest->duration = 0;
    return;
  }
  Vec2 velocity = {expected->velocity_x, expected->velocity_y}, detour = vec2_sub(swept->body.velocity, velocity);
  double extra_spin = swept->body.angular_velocity - expected->angular_velocity;
  swept->body.velocity = velocity;
  swept->body.angular_velocity = expected->angular_velocity;
  swept->duration = time_of_deflection(world, index, dt);
  *rest = (BodySweep){body_advanced(swept->body, swept->duration), index, swept->duration, dt - swept->duration};
  rest->body.velocity = vec2_add(velocity, vec2_scale(detour, dt / rest->duration));
  rest->body.angular_velocity += extra_spin * dt / rest->duration;
}

// Holds all that a body covers on either part of the path that divide_path gives it.
static Aabb aabb_of_path(const Body *body, const ShapePose *expected, double dt) {
  Vec2 end = body_center(body), start = vec2_sub(end, (Vec2){body->position_delta[0], body->position_delta[1]});
  Vec2 aim = vec2_add(start, (Vec2){expected->velocity_x * dt, expected->velocity_y * dt});
  double reach = body->max_extent + CONTACT_MARGIN;
  return aabb_union(aabb_union(aabb_around(start, reach), aabb_around(aim, reach)), aabb_around(end, reach));
}

// Hands the body's island to the direct solver if the body ran into something. Returns whether it still has to be
// followed, because it did and the direct solver could not take it. A jointed body never is: it is only kept out
// of static geometry.
static bool check_path(ContinuousContext *context, const Suspect *suspect, BodySweep *sweep) {
  PhysicsWorld *world = context->world;
  PhysicsStepper *stepper = context->stepper;
  int index = suspect->body, crossings_before = stepper->crossings.count;
  const Body *body = &world->bodies.items[index];
  if (body->solved_directly) return false;
  BodySweep swept;
  divide_path(world, index, stepper->dt, &swept, sweep);
  if (world->trigger_shapes && swept.duration > 0) sweep_first_impact(&context->search, &swept, TARGET_TRIGGERS);
  SweepTargets targets = context->search.sweeps <= SWEEP_BUDGET ? suspect->targets : TARGET_IMMOVABLE;
  Impact hit = sweep->duration > 0 ? sweep_first_impact(&context->search, sweep, targets) : (Impact){.time = INFINITY};
  bool has_hit = hit.time <= sweep->duration;
  if (!has_hit && body->alarm == ALARM_NONE) return false;
  StartPose start = containment_start(world, index);
  bool has_entered = containment_entry(world, &start) <= 1;
  if (!has_hit && !has_entered) return false;
  int crossings_after = stepper->crossings.count;
  bool is_required = has_entered || body_is_jointed(world, world->shapes.items[hit.shape[0]].body) ||
                     body_is_jointed(world, world->shapes.items[hit.shape[1]].body);
  if (direct_solve(stepper, index, is_required ? DIRECT_REQUIRED : DIRECT_OPTIONAL)) {
    // Those on the path that it did not take.
    while (crossings_after > crossings_before)
      stepper->crossings.items[--crossings_after] = array_pop(stepper->crossings);
    return false;
  }
  if (has_entered) array_push(HEAP, context->moved, start);
  return has_hit && !body_is_jointed(world, index);
}

// Prefetches the body `later`, and the first shape of the body `next`, which an earlier call has prefetched.
ALWAYS_INLINE void prefetch_bodies(const PhysicsWorld *world, int later, int next) {
  PREFETCH(&world->bodies.items[later]);
  int shape = MAX(world->bodies.items[next].first_shape, 0);
  prefetch_line(&world->poses.items[shape]);
  prefetch_line(&world->shapes.items[shape].dynamic_contacts);
}

// Goes through the lists of fast bodies, one for each thread. Each suspect is noted as twice its index, plus 1 if it
// needs a search among dynamic bodies.
static void screen_fast_bodies(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  const PhysicsWorld *world = stepper->world;
  for (; begin < end; begin++) {
    IntArray *fast = &stepper->scratch[begin].fast;
    for (int i = 0; i < fast->count; i++) {
      if (i + 2 * LOOK_AHEAD < fast->count)
        prefetch_bodies(world, fast->items[i + 2 * LOOK_AHEAD], fast->items[i + LOOK_AHEAD]);
      int index = fast->items[i];
      const Body *body = &world->bodies.items[index];
      const ShapePose *expected = expected_pose(world, index);
      if (body->solved_directly || !expected) continue;
      bool strays = is_deflected(body, expected, stepper->dt) || body_spins_fast(body);
      if (strays || world->trigger_shapes || body->alarm != ALARM_NONE)
        array_push(HEAP, stepper->scratch[thread].suspects, 2 * index + (strays && !is_surrounded(world, index)));
    }
    fast->count = 0;
  }
}

static void list_suspects(ContinuousContext *context) {
  PhysicsStepper *stepper = context->stepper;
  int fast_count = 0;
  for (int thread = 0; thread < stepper->threads; thread++) fast_count += stepper->scratch[thread].fast.count;
  workers_run(fast_count > BODIES_PER_BLOCK ? stepper->workers : NULL, stepper->threads, 1, screen_fast_bodies,
              stepper);
  stepper_gather_sorted(stepper, offsetof(ThreadScratch, suspects));
  array_each (entry, stepper->sorter.entries) {
    if (context->suspects.count > 0 && array_last(context->suspects).body == entry->value / 2) continue;
    bool among_bodies = entry->value % 2 && context->searches_left > 0;
    context->searches_left -= among_bodies;
    array_push(HEAP, context->suspects, {entry->value / 2, among_bodies ? TARGET_ALL : TARGET_IMMOVABLE, false});
  }
}

// Few suspects have run into anything, and threads can show that for the rest.
static void clear_suspects(void *shared, int begin, int end, int thread) {
  (void)thread;
  const ContinuousContext *context = shared;
  const PhysicsWorld *world = context->world;
  for (Suspect *suspect = context->suspects.items + begin; begin < end; begin++, suspect++) {
    if (begin + LOOK_AHEAD < context->suspects.count)
      prefetch_bodies(world, suspect[LOOK_AHEAD].body, suspect[LOOK_AHEAD / 2].body);
    if (suspect->targets == TARGET_IMMOVABLE && !world->trigger_shapes) {
      Aabb path =
          aabb_of_path(&world->bodies.items[suspect->body], expected_pose(world, suspect->body), context->stepper->dt);
      if ((suspect->is_cleared = !scenery_is_within(context->stepper, path))) continue;
    }
    BodySweep swept, rest;
    divide_path(world, suspect->body, context->stepper->dt, &swept, &rest);
    if (world->trigger_shapes && swept.duration > 0 && !sweep_is_clear(context->stepper, &swept, TARGET_TRIGGERS))
      continue;
    if (rest.duration > 0 && !sweep_is_clear(context->stepper, &rest, suspect->targets)) continue;
    StartPose start = containment_start(world, suspect->body);
    suspect->is_cleared =
        world->bodies.items[suspect->body].alarm == ALARM_NONE || containment_entry(world, &start) > 1;
  }
}

// The direct solver starts from where bodies were, which following them forgets. So all paths are checked first.
void continuous_step(PhysicsWorld *world, PhysicsStepper *stepper) {
  ContinuousContext context = {
      {.world = world, .stepper = stepper}, world, stepper, .searches_left = SEARCHES_AMONG_BODIES};
  list_suspects(&context);
  stepper->kinematics_move = false;
  array_each (body, stepper->islands.free_bodies) {
    if (context.suspects.count == 0 || stepper->kinematics_move) break;
    stepper->kinematics_move = world->bodies.items[*body].type == BODY_KINEMATIC;
  }
  workers_run(stepper->workers, context.suspects.count, SUSPECTS_PER_BLOCK, clear_suspects, &context);
  ARRAY(BodySweep) blocked = {0};
  array_each (suspect, context.suspects) {
    BodySweep sweep;
    if (!suspect->is_cleared && check_path(&context, suspect, &sweep)) array_push(HEAP, blocked, sweep);
  }
  array_each (sweep, blocked) {
    const Body *body = &world->bodies.items[sweep->index];
    if (!body->had_impact && !body->solved_directly) follow(&context, *sweep);
    while (context.pending.count) follow(&context, array_pop(context.pending));
  }
  array_each (start, context.moved) containment_enforce(world, start);
  array_free(HEAP, context.suspects);
  array_free(HEAP, blocked);
  array_free(HEAP, context.search.crossed);
  array_free(HEAP, context.pending);
  array_free(HEAP, context.moved);
}
