#include "2d/collision/triggers.h"

#include "2d/collision/narrow_phase.h"
#include "2d/stepper/stepper.h"
#include "2d/world/world.h"

// Leaves the gap between each pair's shapes, in contact margins, in the stepper's `gaps`.
static void measure_gaps(const PhysicsWorld *world, PhysicsStepper *stepper, const PairArray *pairs) {
  array_resize(HEAP, stepper->gaps, pairs->count);
  for (int first = 0; first < pairs->count; first += PAIR_BATCH) {
    int count = MIN(pairs->count - first, PAIR_BATCH);
    ShapePose poses[PAIR_BATCH][2];
    PairInput inputs[PAIR_BATCH];
    ManifoldResult results[PAIR_BATCH];
    for (int i = 0; i < count; i++) {
      inputs[i] = (PairInput){0};
      for (int side = 0; side < 2; side++) {
        const Shape *shape = &world->shapes.items[side ? pairs->items[first + i].b : pairs->items[first + i].a];
        poses[i][side] = shape_pose(shape, &world->bodies.items[shape->body], world->settings.gravity, 0);
        inputs[i].hull[side] = &shape->hull;
        inputs[i].pose[side] = &poses[i][side];
      }
    }
    stepper->kernels->collide(inputs, results, count, true, 0);
    for (int i = 0; i < count; i++)
      stepper->gaps.items[first + i] = results[i].gap / MIN(inputs[i].hull[0]->margin, inputs[i].hull[1]->margin);
  }
}

static bool neither_is_awake(const PhysicsWorld *world, Pair pair) {
  return world->shapes.items[pair.a].tree != TREE_AWAKE && world->shapes.items[pair.b].tree != TREE_AWAKE;
}

static void update_overlaps(PhysicsWorld *world, PhysicsStepper *stepper, PairArray *pairs) {
  array_each (edge, world->awake_sensors) {
    const Contact *contact = &world->contacts.items[edge->constraint];
    array_push(HEAP, *pairs, (Pair){contact->shape[0], contact->shape[1]});
  }
  measure_gaps(world, stepper, pairs);
  // Iterate backwards, because removing a sensor moves the last one into its place.
  for (int i = pairs->count - 1; i >= 0; i--) {
    int index = world->awake_sensors.items[i].constraint;
    if (stepper->gaps.items[i] > 0) {
      contact_destroy(world, index);
      if (!neither_is_awake(world, pairs->items[i])) broad_phase_add_candidate(world, pairs->items[i]);
    } else if (neither_is_awake(world, pairs->items[i])) {
      contact_set_awake(world, index, false);
    }
  }
  pairs->count = 0;
}

static void begin_overlap(PhysicsWorld *world, Pair pair) {
  int index = contact_create(world, pair.a, pair.b, &(Manifold){0});
  touches_follow(world, &world->contacts.items[index]);
}

static void test_candidates(PhysicsWorld *world, PhysicsStepper *stepper, PairArray *pairs) {
  Pair *candidates = world->broad_phase.candidates.items;
  sorter_clear(&stepper->sorter);
  for (int thread = 0; thread < stepper->threads; thread++) {
    array_each (position, stepper->scratch[thread].near_triggers)
      sorter_add(&stepper->sorter, key_of_pair(candidates[*position].a, candidates[*position].b), *position);
    stepper->scratch[thread].near_triggers.count = 0;
  }
  sorter_sort(&stepper->sorter);
  array_each (entry, stepper->sorter.entries) array_push(HEAP, *pairs, candidates[entry->value]);
  measure_gaps(world, stepper, pairs);
  for (int i = 0; i < pairs->count; i++) {
    bool overlaps = stepper->gaps.items[i] < -TRIGGER_DEPTH;
    if (overlaps) begin_overlap(world, pairs->items[i]);
    if (overlaps || neither_is_awake(world, pairs->items[i]))
      candidates[stepper->sorter.entries.items[i].value].a = NONE;
  }
  pairs->count = 0;
}

// A shape that crossed a trigger within the step counts as overlapping until the next step finds it outside.
static void add_crossings(PhysicsWorld *world, PhysicsStepper *stepper) {
  array_each (pair, stepper->crossings) {
    if (key_map_get(&world->contact_of_pair, key_of_pair(pair->a, pair->b)) != KEY_MAP_ABSENT) continue;
    begin_overlap(world, *pair);
    broad_phase_mark(world,
                     world->shapes.items[pair->a].tree == TREE_AWAKE ? pair->a : pair->b); // it may be a candidate
  }
  stepper->crossings.count = 0;
}

void triggers_update(PhysicsWorld *world, PhysicsStepper *stepper) {
  PairArray *pairs = &stepper->scratch[0].pairs;
  update_overlaps(world, stepper, pairs);
  test_candidates(world, stepper, pairs);
  add_crossings(world, stepper);
}
