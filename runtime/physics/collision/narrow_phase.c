#include "collision/narrow_phase.h"

#include "collision/surfaces.h"
#include "dynamics/effort.h"
#include "dynamics/sleep.h"
#include "stepper.h"
#include "world.h"

// Only hulls that spin many times in a step, and just miss each time, need more looks than this.
enum { MAX_LOOKS = 96, PAIRS_PER_BLOCK = 4 * PROBE_BATCH, LOOK_AHEAD = 24 };

// Forces are not carried over to a normal that has turned by more than 45 degrees.
#define SAME_NORMAL 0.7F

void probes_resolve(const Kernels *kernels, const Probe *probes, Finding *findings, int count, float dt) {
  kernels->collide(probes, findings, count, true, dt);
  Probe later[PROBE_BATCH];
  Finding found_later[PROBE_BATCH];
  int open = 0;
  for (int i = 0; i < count; i++) {
    later[open].tag = i;
    open += findings[i].next_time >= 0;
  }
  for (int look = 1; open > 0 && look < MAX_LOOKS; look++) {
    for (int i = 0; i < open; i++) {
      int origin = later[i].tag;
      later[i] = probes[origin];
      later[i].time = findings[origin].next_time;
      later[i].tag = origin;
    }
    kernels->collide(later, found_later, open, false, dt);
    int still_open = 0;
    for (int i = 0; i < open; i++) {
      findings[later[i].tag] = found_later[i];
      later[still_open].tag = later[i].tag;
      still_open += found_later[i].next_time >= 0;
    }
    open = still_open;
  }
}

static inline Probe make_probe(const PhysicsWorld *world, int a, int b, int tag) {
  __builtin_prefetch(world->shapes.items[a].hull.corners);
  __builtin_prefetch(world->shapes.items[b].hull.corners);
  PREFETCH(&world->poses.items[a]);
  PREFETCH(&world->poses.items[b]);
  return (Probe){.hull = {&world->shapes.items[a].hull, &world->shapes.items[b].hull},
                 .pose = {&world->poses.items[a], &world->poses.items[b]},
                 .tag = tag};
}

// The velocity of a shape's matter at a point, `time` into the step.
static Vec2 velocity_at(const PhysicsWorld *world, int shape, Vec2 point, double time, double dt) {
  const Body *body = &world->bodies.items[world->shapes.items[shape].body];
  Vec2 turning = vec2_scale(vec2_left(vec2_sub(point, body_center(body))), body->spin);
  if (body->awake_index == NONE) return (Vec2){0, 0};
  return vec2_add(body_expected_velocity(body, world->settings.gravity, time < dt ? 2 * time : 0), turning);
}

static void note_approach(const PhysicsWorld *world, Contact *contact, const Finding *finding, double dt) {
  Vec2 point = vec2_add(world->poses.items[contact->shape[1]].center,
                        (Vec2){finding->manifold.point_x, finding->manifold.point_y});
  Vec2 approach = vec2_sub(velocity_at(world, contact->shape[1], point, finding->hit_time, dt),
                           velocity_at(world, contact->shape[0], point, finding->hit_time, dt));
  contact->approach_x = (float)approach.x;
  contact->approach_y = (float)approach.y;
}

// What a new contact and a renewed one both take from their finding.
static inline void take_up(PhysicsStepper *stepper, int index, const Finding *finding, int thread) {
  Contact *contact = &stepper->world->contacts.items[index];
  contact->hit_time = finding->hit_time;
  contact->at_corner = finding->at_corner > 0;
  if (contact->reported) note_approach(stepper->world, contact, finding, stepper->dt);
  contact->is_distant = manifold_gap(&finding->manifold) > contact->margin;
  if (contact->may_be_seam && (contact->at_corner || (finding->hit_time > 0 && finding->hit_time < stepper->dt)))
    array_push(HEAP, stepper->scratch[thread].seams, index);
}

static void renew(Contact *contact, const Manifold *fresh) {
  if (contact->manifold.normal_x * fresh->normal_x + contact->manifold.normal_y * fresh->normal_y < SAME_NORMAL)
    contact->force[0] = contact->force[1] = contact->friction_force = 0;
  if (fresh->separation[1] == NO_POINT) {
    contact->force[0] += contact->force[1];
    contact->force[1] = 0;
  }
  contact->manifold = *fresh;
  if (contact->dropping) contact_suspend(contact);
}

static void renew_contacts(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  PhysicsWorld *world = stepper->world;
  Probe probes[PROBE_BATCH];
  Finding findings[PROBE_BATCH];
  for (; begin < end; begin += PROBE_BATCH) {
    int count = MIN(end - begin, PROBE_BATCH);
    for (int i = 0; i < count; i++) {
      int index = world->awake_contacts.items[begin + i].constraint;
      const Contact *contact = &world->contacts.items[index];
      if (begin + i + LOOK_AHEAD < end)
        PREFETCH(&world->contacts.items[world->awake_contacts.items[begin + i + LOOK_AHEAD].constraint]);
      probes[i] = make_probe(world, contact->shape[0], contact->shape[1], index);
    }
    probes_resolve(stepper->kernels, probes, findings, count, (float)stepper->dt);
    for (int i = 0; i < count; i++) {
      Contact *contact = &world->contacts.items[probes[i].tag];
      if (findings[i].gap < contact->margin &&
          (!contact->one_way || one_way_blocks(world, contact->shape, &findings[i].manifold, !contact->dropping))) {
        renew(contact, &findings[i].manifold);
        take_up(stepper, probes[i].tag, &findings[i], thread);
      } else {
        array_push(HEAP, stepper->scratch[thread].departures, probes[i].tag);
      }
    }
  }
}

// By relative motion, so that a crowd that rushes along together costs no more than one at rest.
static bool may_meet(const ShapePose *a, const ShapePose *b, float dt) {
  return box_overlaps(a->box,
                      box_swept(b->box, (b->velocity_x - a->velocity_x) * dt, (b->velocity_y - a->velocity_y) * dt));
}

static void test_candidates(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  PhysicsWorld *world = stepper->world;
  Pair *pairs = world->broad_phase.candidates.items;
  Probe probes[PROBE_BATCH];
  Finding findings[PROBE_BATCH];
  while (begin < end) {
    int count = 0;
    for (; begin < end && count < PROBE_BATCH; begin++) {
      if (pairs[begin].a == NONE) continue;
      probes[count].tag = begin;
      count += may_meet(&world->poses.items[pairs[begin].a], &world->poses.items[pairs[begin].b], (float)stepper->dt);
    }
    int near = count;
    count = 0;
    for (int i = 0; i < near; i++) {
      int position = probes[i].tag;
      Pair *pair = &pairs[position];
      const Shape *a = &world->shapes.items[pair->a], *b = &world->shapes.items[pair->b];
      if (probe_order_swaps(&a->hull, pair->a, &b->hull, pair->b)) *pair = (Pair){pair->b, pair->a};
      if (a->is_trigger || b->is_trigger) {
        array_push(HEAP, stepper->scratch[thread].near_triggers, position);
      } else {
        probes[count++] = make_probe(world, pair->a, pair->b, position);
      }
    }
    probes_resolve(stepper->kernels, probes, findings, count, (float)stepper->dt);
    for (int i = 0; i < count; i++) {
      if (!(findings[i].gap < MIN(probes[i].hull[0]->margin, probes[i].hull[1]->margin))) continue;
      Pair *pair = &pairs[probes[i].tag];
      Arrival arrival = {findings[i], {pair->a, pair->b}};
      if ((world->shapes.items[pair->a].one_way || world->shapes.items[pair->b].one_way) &&
          !one_way_blocks(world, arrival.shape, &arrival.finding.manifold, false))
        continue;
      array_push(HEAP, stepper->scratch[thread].arrivals, arrival);
      pair->a = NONE;
    }
  }
}

// Which thread found what varies, so both kinds of change are put in order first.
static void apply_departures(PhysicsWorld *world, PhysicsStepper *stepper) {
  stepper_gather_sorted(stepper, offsetof(ThreadScratch, departures));
  array_each (entry, stepper->sorter.entries) {
    const Contact *contact = &world->contacts.items[entry->value];
    array_push(world->arena, world->broad_phase.candidates, (Pair){contact->shape[0], contact->shape[1]});
    contact_destroy(world, entry->value);
  }
}

static void apply_arrivals(PhysicsWorld *world, PhysicsStepper *stepper) {
  ArrivalArray *arrivals = &stepper->scratch[0].arrivals;
  for (int thread = 1; thread < stepper->threads; thread++) {
    array_each (arrival, stepper->scratch[thread].arrivals) array_push(HEAP, *arrivals, *arrival);
    stepper->scratch[thread].arrivals.count = 0;
  }
  sorter_clear(&stepper->sorter);
  array_each (arrival, *arrivals)
    sorter_add(&stepper->sorter, key_of_pair(arrival->shape[0], arrival->shape[1]), (int)(arrival - arrivals->items));
  sorter_sort(&stepper->sorter);
  array_each (entry, stepper->sorter.entries) {
    const Arrival *arrival = &arrivals->items[entry->value];
    int index = contact_create(world, arrival->shape[0], arrival->shape[1], &arrival->finding.manifold);
    take_up(stepper, index, &arrival->finding, 0);
    effort_foresee_impact(world, index, stepper->dt);
    for (int side = 0; side < 2; side++) {
      const Shape *shape = &world->shapes.items[arrival->shape[side]];
      if (shape->dynamic && shape->tree != TREE_AWAKE) sleep_wake(world, shape->body);
    }
  }
  arrivals->count = 0;
}

void narrow_phase_update(PhysicsWorld *world, PhysicsStepper *stepper) {
  workers_run(stepper->workers, world->awake_contacts.count, PAIRS_PER_BLOCK, renew_contacts, stepper);
  workers_run(stepper->workers, world->broad_phase.candidates.count, 2 * PAIRS_PER_BLOCK, test_candidates, stepper);
  apply_departures(world, stepper);
  apply_arrivals(world, stepper);
  for (int thread = 0; thread < stepper->threads; thread++) {
    array_each (index, stepper->scratch[thread].seams) seam_smooth(world, *index);
    stepper->scratch[thread].seams.count = 0;
  }
}
