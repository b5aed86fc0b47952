// A prediction starts with the body's own island, and copies scenery and sleeping bodies as something awake comes near
// them. Other moving things cannot be copied late, since they would have moved meanwhile. So after a pass, those that
// could have reached the path are added, and the pass is repeated.
#include "2d/prediction/world_copy.h"
#include "2d/stepper/stepper.h"
#include "2d/world/integration.h"
#include "core/steppers.h"
#include "core/tree_walk.h"

enum { MAX_PASSES = 3, TIME_SLICES = 16 };
// At most this many moving bodies, with their islands, and this many particles are added to the body's own.
enum { MAX_OUTSIDERS = 256, MAX_PARTICLES = 2000 };
// In the units of Lcp.work, each of which takes about 15 ns: what a pass may do, and what an awake body costs in a
// step.
enum { WORK_BUDGET = 40000000, BODY_WORK = 20 };
// A body that another hits can leave at twice that one's speed.
#define SPEED_ALLOWANCE 2.0

typedef struct Predictor {
  const PhysicsWorld *source;
  const Prediction *prediction;
  WorldCopy copy;
  IntArray outsiders, verlets; // what is copied from the start
  int particle_count;
  IntArray followed;         // the body's own island
  Aabb visited[TIME_SLICES]; // by those, by the bodies that have woken, and by the particles
  Sorter found;
} Predictor;

// Its extents may be out of date until the next step, and its origin does not move when they are updated.
static Aabb body_aabb(const PhysicsWorld *world, int index, double reach) {
  const Body *body = &world->bodies.items[index];
  if (!body->mass_stale) return aabb_around(body_center(body), body->max_extent + reach);
  double extent = 0;
  EACH_BODY_SHAPE(world, index, each) {
    const Shape *shape = &world->shapes.items[each];
    extent = MAX(extent, vec2_length(shape->local_center) + shape->hull.reach + shape->hull.radius);
  }
  return aabb_around(body->position, extent + reach);
}

static Aabb verlet_aabb(const VerletBody *body, double seconds, double reach) {
  Aabb all = AABB_EMPTY;
  array_each (particle, body->particles)
    all = aabb_union(
        all, aabb_around(particle->position, particle->radius + reach + vec2_length(particle->velocity) * seconds));
  return all;
}

static void find_resting_shapes(Predictor *predictor, Aabb aabb) {
  for (TreeKind kind = TREE_RECENT; kind < TREE_KINDS; kind++) {
    TreeWalk walk = tree_walk(&predictor->source->broad_phase.trees[kind], aabb, 0);
    for (int slot; (slot = tree_walk_next(&walk)) != NONE;) {
      int shape = walk.tree->items.items[slot];
      if (!predictor->copy.has_shape[shape]) sorter_add(&predictor->found, (uint64_t)shape, shape);
    }
  }
}

// How far any body may get in the next step.
static double longest_travel(const PhysicsWorld *world, double dt) {
  double travel = 0;
  array_each (index, world->graph.awake_bodies) {
    const Body *body = &world->bodies.items[*index];
    double speed = vec2_length(body->velocity) + fabs(body->angular_velocity) * body->core_extent +
                   vec2_length(body_total_acceleration(body, world->settings.gravity)) * dt;
    travel = MAX(travel, speed * dt);
  }
  array_each (move, world->moves)
    travel = MAX(travel, vec2_distance(move->target.position, world->bodies.items[move->body.index].position));
  return SPEED_ALLOWANCE * travel + 2 * CONTACT_MARGIN;
}

static void copy_surroundings(Predictor *predictor, int step) {
  const PhysicsWorld *world = &predictor->copy.world;
  double dt = predictor->prediction->dt, reach = longest_travel(world, dt);
  Aabb *visited = &predictor->visited[(int64_t)step * TIME_SLICES / predictor->prediction->steps];
  sorter_clear(&predictor->found);
  array_each (index, world->graph.awake_bodies) {
    Aabb aabb = body_aabb(world, *index, reach);
    find_resting_shapes(predictor, aabb);
    if (predictor->source->bodies.items[*index].awake_index == NONE) *visited = aabb_union(*visited, aabb);
  }
  array_each (index, predictor->followed) *visited = aabb_union(*visited, body_aabb(world, *index, reach));
  array_each (index, predictor->verlets) {
    Aabb aabb = verlet_aabb(&world->verlet.items[*index], SPEED_ALLOWANCE * dt, reach);
    find_resting_shapes(predictor, aabb);
    *visited = aabb_union(*visited, aabb);
  }
  sorter_sort(&predictor->found);
  array_each (entry, predictor->found.entries) world_copy_add_shape(&predictor->copy, entry->value);
}

static PredictedPins pins_of(const Predictor *predictor, int verlet) {
  const Prediction *prediction = predictor->prediction;
  for (int i = 0; i < prediction->pins_count; i++)
    if (prediction->pins[i].body.index == verlet) return prediction->pins[i];
  const VerletBody *body = &predictor->source->verlet.items[verlet];
  return (PredictedPins){.items = body->pins.items, .count = body->pins.count};
}

static void copy_start(Predictor *predictor) {
  const Prediction *prediction = predictor->prediction;
  WorldCopy *copy = &predictor->copy;
  world_copy_create(copy, predictor->source);
  IntArray seeds = {0};
  array_push(HEAP, seeds, prediction->body.index);
  array_each (body, predictor->outsiders) array_push(HEAP, seeds, *body);
  array_each (index, predictor->verlets) {
    PredictedPins pins = pins_of(predictor, *index);
    for (int i = 0; i < pins.count; i++)
      if (physics_body_valid(predictor->source, pins.items[i].body)) array_push(HEAP, seeds, pins.items[i].body.index);
  }
  world_copy_add_bodies(copy, &seeds);
  if (predictor->followed.count == 0)
    array_each (body, seeds) array_push(HEAP, predictor->followed, *body);
  array_free(HEAP, seeds);
  array_each (index, predictor->verlets) world_copy_add_verlet(copy, *index, pins_of(predictor, *index));
  if (!isnan(prediction->velocity.x)) physics_body_set_velocity(&copy->world, prediction->body, prediction->velocity);
  if (!isnan(prediction->angular_velocity))
    physics_body_set_angular_velocity(&copy->world, prediction->body, prediction->angular_velocity);
  world_copy_add_edits(copy);
}

static int64_t soft_step_work(const PhysicsWorld *world, const PhysicsStepper *stepper) {
  int64_t work = (int64_t)BODY_WORK * world->graph.awake_bodies.count;
  if (work == 0) return 0;
  array_each (island, stepper->islands.islands) work += (int64_t)island->substeps * island_constraint_count(island);
  return work;
}

static bool run_pass(Predictor *predictor, PhysicsStepper *stepper, Pose *poses) {
  const Prediction *prediction = predictor->prediction;
  PhysicsWorld *world = &predictor->copy.world;
  for (int slice = 0; slice < TIME_SLICES; slice++) predictor->visited[slice] = AABB_EMPTY;
  stepper->work = 0;
  for (int step = 0; step < prediction->steps; step++) {
    copy_surroundings(predictor, step);
    if (stepper->work > WORK_BUDGET) return false;
    if (prediction->before_step) prediction->before_step(prediction->context, world);
    physics_world_step(world, stepper, prediction->dt);
    if (prediction->after_step) prediction->after_step(prediction->context, world);
    stepper->work += soft_step_work(world, stepper);
    poses[step] = physics_body_pose(world, prediction->body);
  }
  return true;
}

// The first slice of time in which something that starts in `start` may be on the path, or NONE. It may bounce in any
// direction, and a slope can turn up to half of its fall sideways.
static int first_meeting(const Predictor *predictor, Aabb start, double speed, Vec2 acceleration) {
  for (int slice = 0; slice < TIME_SLICES; slice++) {
    double time = predictor->prediction->dt * (predictor->prediction->steps * (slice + 1.0) / TIME_SLICES + 1);
    Vec2 fall = vec2_scale(acceleration, time * time / 2);
    float reach = (float)(speed * time), x = reach + (float)fabs(fall.y) / 2, y = reach + (float)fabs(fall.x) / 2;
    Aabb around = {start.min_x - x, start.min_y - y, start.max_x + x, start.max_y + y};
    if (aabb_overlaps(aabb_swept(around, (float)fall.x, (float)fall.y), predictor->visited[slice])) return slice;
  }
  return NONE;
}

static void consider_body(Predictor *predictor, int index, double extra_speed) {
  const PhysicsWorld *source = predictor->source;
  const Body *body = &source->bodies.items[index];
  if (world_copy_has_body(&predictor->copy, index)) return;
  Vec2 acceleration = body->still_time > 0 ? (Vec2){0, 0} : body_total_acceleration(body, source->settings.gravity);
  double spin = body->type == BODY_DYNAMIC ? fabs(body->angular_velocity) * body->max_extent : 0;
  int slice = first_meeting(predictor, body_aabb(source, index, 0), vec2_length(body->velocity) + spin + extra_speed,
                            acceleration);
  if (slice != NONE) sorter_add(&predictor->found, (uint64_t)slice, index);
}

static bool add_outsiders(Predictor *predictor) {
  const PhysicsWorld *source = predictor->source;
  int before = predictor->outsiders.count;
  sorter_clear(&predictor->found);
  array_each (index, source->graph.awake_bodies) consider_body(predictor, *index, 0);
  array_each (move, source->moves) {
    if (!physics_body_valid(source, move->body)) continue;
    double travel = vec2_distance(move->target.position, source->bodies.items[move->body.index].position);
    consider_body(predictor, move->body.index, travel / predictor->prediction->dt);
  }
  sorter_sort(&predictor->found);
  array_each (entry, predictor->found.entries)
    if (predictor->outsiders.count < MAX_OUTSIDERS) array_push(HEAP, predictor->outsiders, entry->value);
  return predictor->outsiders.count > before;
}

static bool verlet_matters(const Predictor *predictor, int index) {
  const PhysicsWorld *copy = &predictor->copy.world;
  const VerletBody *body = &predictor->source->verlet.items[index];
  PredictedPins pins = pins_of(predictor, index);
  for (int i = 0; i < pins.count; i++) {
    BodyId held = pins.items[i].body;
    if (physics_body_valid(copy, held) && copy->bodies.items[held.index].type == BODY_DYNAMIC) return true;
  }
  double speed = 0;
  array_each (particle, body->particles) speed = MAX(speed, vec2_length(particle->velocity));
  return first_meeting(predictor, verlet_aabb(body, 0, 0), speed, predictor->source->settings.gravity) != NONE;
}

static bool add_verlets(Predictor *predictor) {
  int before = predictor->verlets.count;
  for (int index = 0; index < predictor->source->verlet.count; index++) {
    const VerletBody *body = &predictor->source->verlet.items[index];
    int count = body->settings.disabled ? 0 : body->particles.count;
    if (count == 0 || predictor->particle_count + count > MAX_PARTICLES ||
        predictor->copy.world.verlet.items[index].generation != 0 || !verlet_matters(predictor, index))
      continue;
    array_push(HEAP, predictor->verlets, index);
    predictor->particle_count += count;
  }
  return predictor->verlets.count > before;
}

bool physics_predict(const PhysicsWorld *world, PhysicsStepper *stepper, const Prediction *prediction, Pose *poses) {
  body_index(world, prediction->body);
  Predictor predictor = {world, .prediction = prediction};
  bool finished = true;
  for (int pass = 1, is_last = false; finished && !is_last; pass++) {
    copy_start(&predictor);
    finished = run_pass(&predictor, stepper_for_predictions(stepper), poses);
    bool has_more_bodies = pass < MAX_PASSES && add_outsiders(&predictor);
    is_last = pass == MAX_PASSES || !(add_verlets(&predictor) || has_more_bodies);
    world_copy_destroy(&predictor.copy);
  }
  array_free(HEAP, predictor.outsiders);
  array_free(HEAP, predictor.verlets);
  array_free(HEAP, predictor.followed);
  sorter_free(&predictor.found);
  return finished;
}
