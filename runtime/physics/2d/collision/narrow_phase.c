#include "2d/collision/narrow_phase.h"

#include "2d/collision/surfaces.h"
#include "2d/stepper/stepper.h"
#include "2d/world/sleep.h"
#include "2d/world/world.h"
#include "core/adaptive_substeps.h"

// Only hulls that spin many times in a step, and just miss each time, need more iterations than this.
enum { MAX_TOI_ITERATIONS = 96, CANDIDATES_PER_BLOCK = 8 * PAIR_BATCH, LOOK_AHEAD = 16, BURST = 4096 };

// Forces are not carried over to a normal that has turned by more than 45 degrees.
#define SAME_NORMAL 0.7F
// Radians in a step, between which two shapes count as rolling on each other.
#define MIN_ROLLING_TURN 1e-5F
#define MAX_ROLLING_TURN 0.3F

void collide_pairs(const Kernels *kernels, const PairInput *inputs, ManifoldResult *results, int count, float dt) {
  int at_start = count;
  while (at_start > 0 && inputs[at_start - 1].time > 0) at_start--;
  kernels->collide(inputs, results, at_start, true, dt);
  if (at_start < count) kernels->collide(inputs + at_start, results + at_start, count - at_start, false, dt);
  PairInput later[PAIR_BATCH];
  ManifoldResult found_later[PAIR_BATCH];
  int open = 0;
  for (int i = 0; i < count; i++) {
    later[open].tag = i;
    open += results[i].next_time >= 0;
  }
  for (int iteration = 1; open > 0 && iteration < MAX_TOI_ITERATIONS; iteration++) {
    for (int i = 0; i < open; i++) {
      int origin = later[i].tag;
      later[i] = inputs[origin];
      later[i].time = results[origin].next_time;
      later[i].tag = origin;
    }
    kernels->collide(later, found_later, open, false, dt);
    int still_open = 0;
    for (int i = 0; i < open; i++) {
      results[later[i].tag] = found_later[i];
      later[still_open].tag = later[i].tag;
      still_open += found_later[i].next_time >= 0;
    }
    open = still_open;
  }
}

// Field by field: built whole, it would pass through the stack, where reading it back stalls.
inline void pair_input_set(PairInput *input, const PhysicsWorld *world, const int shapes[2], int tag) {
  for (int side = 0; side < 2; side++) {
    input->hull[side] = &world->shapes.items[shapes[side]].hull;
    input->pose[side] = &world->poses.items[shapes[side]];
    prefetch_line(input->hull[side]->corners);
    PREFETCH(input->pose[side]);
  }
  input->time = 0;
  input->tag = tag;
}

static bool is_centred_ball(const Hull *hull, const ShapePose *pose) {
  return hull->count == 1 && pose->arm_x == 0 && pose->arm_y == 0;
}

// A manifold is held for a whole step. For a body that rolls or rocks on one point, one from the start of the step
// makes that the explicit Euler method, under which it rocks ever higher. One from the middle does not.
inline float manifold_time(const PairInput *input, bool has_immovable_side, float dt) {
  const ShapePose *a = input->pose[0], *b = input->pose[1];
  if (has_immovable_side && (is_centred_ball(input->hull[0], a) || is_centred_ball(input->hull[1], b))) return 0;
  float angle_delta = (fabsf(a->angular_velocity) + fabsf(b->angular_velocity)) * dt;
  float travel = (fabsf(b->velocity_x - a->velocity_x) + fabsf(b->velocity_y - a->velocity_y)) * dt;
  // The expected motion must not take one shape far into the other.
  bool is_gentle = angle_delta < MAX_ROLLING_TURN && travel < input->hull[0]->inner / 2 + input->hull[1]->inner / 2;
  return is_gentle && angle_delta > MIN_ROLLING_TURN ? dt / 2 : 0;
}

// The velocity of the point of a shape's body that is at a given place, `time` into the step.
static inline Vec2 velocity_at(const PhysicsWorld *world, int shape, Vec2 point, double time, double dt) {
  const Body *body = &world->bodies.items[world->shapes.items[shape].body];
  if (body->awake_index == NONE) return (Vec2){0, 0};
  Vec2 turning = vec2_scale(vec2_left(vec2_sub(point, body_center(body))), body->angular_velocity);
  return vec2_add(body_expected_velocity(body, world->settings.gravity, time < dt ? 2 * time : 0), turning);
}

static void note_approach(const PhysicsWorld *world, Contact *contact, const ManifoldResult *result, double dt) {
  Vec2 point = vec2_add(world->poses.items[contact->shape[1]].center,
                        (Vec2){result->manifold.point_x, result->manifold.point_y});
  Vec2 approach = vec2_sub(velocity_at(world, contact->shape[1], point, result->time_of_impact, dt),
                           velocity_at(world, contact->shape[0], point, result->time_of_impact, dt));
  contact->approach_x = (float)approach.x;
  contact->approach_y = (float)approach.y;
}

inline bool contact_take_result(Contact *contact, const ManifoldResult *result, double dt) {
  const Manifold *fresh = &result->manifold;
  if (contact->manifold.normal_x * fresh->normal_x + contact->manifold.normal_y * fresh->normal_y < SAME_NORMAL)
    contact->force[0] = contact->force[1] = contact->friction_force = 0;
  if (fresh->separation[1] == NO_POINT) {
    contact->force[0] += contact->force[1];
    contact->force[1] = 0;
  }
  contact->manifold = *fresh;
  if (contact->dropping) contact_suspend(contact);
  contact->time_of_impact = result->time_of_impact;
  contact->at_corner = result->at_corner > 0;
  contact->is_speculative = manifold_gap(fresh) > contact->margin;
  // The solver may bring the shapes together sooner than the sweep expects.
  return contact->may_be_seam &&
         (contact->at_corner || (result->time_of_impact > 0 && result->time_of_impact < 2 * dt));
}

static inline void apply_result(PhysicsStepper *stepper, Contact *contact, int index, const ManifoldResult *result,
                                int thread) {
  if (contact_take_result(contact, result, stepper->dt)) array_push(HEAP, stepper->scratch[thread].seams, index);
  if (contact->reported) note_approach(stepper->world, contact, result, stepper->dt);
}

static bool is_recycled(const bool *moved_bodies, const ConstraintEdge *edge) {
  // If one side is NONE, the other is used in its place.
  int a = edge->body[edge->body[0] == NONE], b = edge->body[edge->body[1] != NONE];
  return !(moved_bodies[a] | moved_bodies[b] | (edge->flags & EDGE_KINEMATIC));
}

// Those at the start of the step go first, since the kernel has a quicker path for them. The look-ahead may read up to
// `last`.
static void prepare_inputs(const PhysicsStepper *stepper, const int *indices, int count, const int *last,
                           PairInput *inputs) {
  const Contact *contacts = stepper->world->contacts.items;
  const Shape *shapes = stepper->world->shapes.items;
  const ShapePose *poses = stepper->world->poses.items;
  // The first loop only fetches, so that the second need not wait at each of its branches.
  for (const int *index = indices; index < indices + count; index++) {
    PREFETCH(&contacts[*MIN(index + LOOK_AHEAD, last)]);
    for (int side = 0; side < 2; side++) {
      prefetch_bytes(&shapes[contacts[*index].shape[side]].hull, sizeof(Hull));
      prefetch_line(&poses[contacts[*index].shape[side]]);
    }
  }
  PairInput *front = inputs, *back = inputs + count - 1;
  for (const int *index = indices; index < indices + count; index++) {
    const Contact *contact = &contacts[*index];
    int a = contact->shape[0], b = contact->shape[1];
    PairInput input = {{&shapes[a].hull, &shapes[b].hull}, {&poses[a], &poses[b]}, 0, *index};
    if ((contact->force[0] > 0) != (contact->force[1] > 0)) // It rests on one point.
      input.time = manifold_time(&input, contact->has_immovable_side, (float)stepper->dt);
    bool is_later = input.time > 0;
    PairInput *placed = is_later ? back : front;
    back -= is_later, front += !is_later;
    for (int side = 0; side < 2; side++) placed->hull[side] = input.hull[side], placed->pose[side] = input.pose[side];
    placed->time = input.time;
    placed->tag = input.tag;
  }
}

static void update_contacts(void *context, const int *positions, int count, int thread) {
  PhysicsStepper *stepper = context;
  PhysicsWorld *world = stepper->world;
  const ConstraintEdge *edges = world->graph.edges[KIND_CONTACT].items;
  const bool *moved_bodies = stepper->moved_bodies.items;
  Contact *contacts = world->contacts.items;
  int moved[WORK_ORDER_BLOCK], moved_count = 0;
  for (int i = 0; i < count; i++) {
    moved[moved_count] = edges[positions[i]].constraint;
    moved_count += !is_recycled(moved_bodies, &edges[positions[i]]);
  }
  for (int first = 0; first < moved_count; first += PAIR_BATCH) {
    PairInput inputs[PAIR_BATCH];
    ManifoldResult results[PAIR_BATCH];
    count = MIN(moved_count - first, PAIR_BATCH);
    prepare_inputs(stepper, moved + first, count, moved + moved_count - 1, inputs);
    collide_pairs(stepper->kernels, inputs, results, count, (float)stepper->dt);
    for (int i = 0; i < count; i++) {
      Contact *contact = &contacts[inputs[i].tag];
      if (result_gap(&results[i], contact->force[0] + contact->force[1] > 0) <
              hulls_contact_distance(inputs[i].hull[0], inputs[i].hull[1]) &&
          (!contact->one_way || one_way_blocks(world, contact->shape, &results[i].manifold, !contact->dropping))) {
        apply_result(stepper, contact, inputs[i].tag, &results[i], thread);
      } else {
        array_push(HEAP, stepper->scratch[thread].ended, inputs[i].tag);
      }
    }
  }
}

static void test_candidates(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  PhysicsWorld *world = stepper->world;
  Pair *pairs = world->broad_phase.candidates.items;
  const bool *moved = stepper->moved_shapes.items;
  PairInput inputs[PAIR_BATCH];
  ManifoldResult results[PAIR_BATCH];
  while (begin < end) {
    int near[PAIR_BATCH], near_count = stepper->kernels->filter_candidates(stepper, &begin, end, near), count = 0;
    for (int i = 0; i < near_count; i++)
      PREFETCH(&world->shapes.items[pairs[near[i]].a]), PREFETCH(&world->shapes.items[pairs[near[i]].b]);
    for (int i = 0; i < near_count; i++) {
      int position = near[i];
      Pair *pair = &pairs[position];
      const Shape *a = &world->shapes.items[pair->a], *b = &world->shapes.items[pair->b];
      if (pair_order_swaps(&a->hull, pair->a, &b->hull, pair->b)) *pair = (Pair){pair->b, pair->a};
      if (a->is_trigger || b->is_trigger) {
        array_push(HEAP, stepper->scratch[thread].near_triggers, position);
      } else if (moved[pair->a] || moved[pair->b]) {
        pair_input_set(&inputs[count++], world, (int[2]){pair->a, pair->b}, position);
      }
    }
    collide_pairs(stepper->kernels, inputs, results, count, (float)stepper->dt);
    for (int i = 0; i < count; i++) {
      if (!(results[i].gap < hulls_contact_distance(inputs[i].hull[0], inputs[i].hull[1]))) continue;
      Pair *pair = &pairs[inputs[i].tag];
      if ((world->shapes.items[pair->a].one_way || world->shapes.items[pair->b].one_way) &&
          !one_way_blocks(world, (int[2]){pair->a, pair->b}, &results[i].manifold, false))
        continue;
      array_push(HEAP, stepper->scratch[thread].began, *pair);
      pair->a = NONE;
    }
  }
}

// Which thread found what varies, so both kinds of change are put in order first.
static void destroy_contacts(PhysicsWorld *world, PhysicsStepper *stepper) {
  stepper_gather_sorted(stepper, offsetof(ThreadScratch, ended));
  array_each (entry, stepper->sorter.entries) {
    if (entry + LOOK_AHEAD <= &array_last(stepper->sorter.entries)) {
      PREFETCH(&world->contacts.items[entry[LOOK_AHEAD].value]);
      contact_prefetch_destruction(world, entry[LOOK_AHEAD / 2].value);
    }
    const Contact *contact = &world->contacts.items[entry->value];
    broad_phase_add_candidate(world, (Pair){contact->shape[0], contact->shape[1]});
    contact_destroy(world, entry->value);
  }
}

// A contact stops a body that is `ratio` times heavier than the one that sets its stiffness within a distance that
// grows as speed * sqrt(ratio). Below this ratio the usual substeps do.
#define HIGH_IMPACT_MASS_RATIO 8

// A heavy body that hits a light one would be through it before any error could be measured.
static void anticipate_impact(PhysicsWorld *world, int contact, double dt) {
  const Contact *record = &world->contacts.items[contact];
  const Shape *a = &world->shapes.items[record->shape[0]], *b = &world->shapes.items[record->shape[1]];
  if (!a->dynamic || !b->dynamic) return;
  Body *first = &world->bodies.items[a->body];
  const Body *second = &world->bodies.items[b->body];
  double ratio = MAX(first->inverse_mass, second->inverse_mass) / MIN(first->inverse_mass, second->inverse_mass);
  if (ratio < HIGH_IMPACT_MASS_RATIO) return;
  Vec2 normal = {record->manifold.normal_x, record->manifold.normal_y};
  double speed = vec2_dot(vec2_sub(first->velocity, second->velocity), normal) +
                 fabs(vec2_dot(world->settings.gravity, normal)) * dt;
  double margins = speed * dt / world->settings.substeps / record->margin;
  float constraint_error = (float)MIN(margins * margins * ratio, 1e4);
  if (speed > 0 && constraint_error > ERROR_ONSET)
    first->constraint_error = MAX(first->constraint_error, constraint_error);
}

static void begin_contact(PhysicsWorld *world, PhysicsStepper *stepper, const int shapes[2],
                          const ManifoldResult *result) {
  int index = contact_create(world, shapes[0], shapes[1], &result->manifold);
  apply_result(stepper, &world->contacts.items[index], index, result, 0);
  anticipate_impact(world, index, stepper->dt);
  for (int side = 0; side < 2; side++) {
    const Shape *shape = &world->shapes.items[shapes[side]];
    if (shape->dynamic && shape->tree != TREE_AWAKE) sleep_wake(world, shape->body);
  }
}

// Each entry's value is its first shape. They are collided again, since keeping every result of a scene's first step
// would take nearly as much memory as its contacts.
static void begin_contacts(PhysicsWorld *world, PhysicsStepper *stepper, const Keyed *entries, int count) {
  PairInput inputs[PAIR_BATCH];
  ManifoldResult results[PAIR_BATCH];
  int shapes[PAIR_BATCH][2];
  if (count <= 0) return;
  for (int i = 0; i < count; i++) {
    shapes[i][0] = entries[i].value;
    shapes[i][1] = key_partner(entries[i].key, entries[i].value);
    key_map_prefetch(&world->contact_of_pair, entries[i].key);
    PREFETCH(&world->shapes.items[shapes[i][0]]), PREFETCH(&world->shapes.items[shapes[i][1]]);
  }
  for (int i = 0; i < count; i++) pair_input_set(&inputs[i], world, shapes[i], i);
  collide_pairs(stepper->kernels, inputs, results, count, (float)stepper->dt);
  enum { AHEAD = LOOK_AHEAD / 2 };
  for (int i = 0; i < MIN(count, AHEAD); i++) contact_prefetch_creation(world, shapes[i], i);
  for (int i = 0; i < count; i++) {
    if (i + AHEAD < count) contact_prefetch_creation(world, shapes[i + AHEAD], AHEAD);
    begin_contact(world, stepper, shapes[i], &results[i]);
  }
}

static void create_contacts(PhysicsWorld *world, PhysicsStepper *stepper) {
  sorter_clear(&stepper->sorter);
  for (int thread = 0; thread < stepper->threads; thread++) {
    array_each (pair, stepper->scratch[thread].began)
      sorter_add(&stepper->sorter, key_of_pair(pair->a, pair->b), pair->a);
    stepper->scratch[thread].began.count = 0;
  }
  sorter_sort(&stepper->sorter);
  const KeyedArray *sorted = &stepper->sorter.entries;
  contacts_reserve(world, sorted->count);
  for (int first = 0; first < sorted->count; first += PAIR_BATCH)
    begin_contacts(world, stepper, sorted->items + first, MIN(sorted->count - first, PAIR_BATCH));
}

// Goes through the lists of seams, one for each thread.
static void smooth_seams(void *context, int begin, int end, int thread) {
  (void)thread;
  PhysicsStepper *stepper = context;
  for (; begin < end; begin++) seams_smooth(stepper->world, &stepper->scratch[begin].seams);
}

bool narrow_phase_update(PhysicsWorld *world, PhysicsStepper *stepper) {
  work_order_run(&stepper->islands.contact_order, stepper->workers, world->graph.edges[KIND_CONTACT].count,
                 update_contacts, stepper);
  workers_run(stepper->workers, world->broad_phase.candidates.count, CANDIDATES_PER_BLOCK, test_candidates, stepper);
  destroy_contacts(world, stepper);
  int old_count = pool_size(world->contacts);
  create_contacts(world, stepper);
  int seams = 0;
  for (int thread = 0; thread < stepper->threads; thread++) seams += stepper->scratch[thread].seams.count;
  workers_run(seams > PAIR_BATCH ? stepper->workers : NULL, stepper->threads, 1, smooth_seams, stepper);
  return pool_size(world->contacts) > 2 * old_count + BURST;
}
