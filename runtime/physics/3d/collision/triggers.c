#include "3d/collision/triggers.h"

#include "3d/collision/pair_motion.h"

enum { PAIRS_PER_BLOCK = 128 };

// The paths lead backwards, from where the bodies are to where they were. Something that has just left an overlap is
// not counted again for passing through.
static bool is_triggered(const Stepper3 *stepper, const Pair3 *pair) {
  const World3 *world = stepper->world;
  PairPaths paths;
  pair_paths_begin(&paths, world, pair);
  piece_pack(&paths.pieces[0]);
  Proximity proximity =
      pieces_proximity(stepper->kernels[0], &paths.pieces[0], &paths.pieces[1], paths.margin, INFINITY, (Vec3){0});
  if (proximity.separation.gap < 0) return true;
  ColliderMotion backwards[2];
  const Collider3 *colliders[2];
  for (int side = 0; side < 2; side++) {
    const Body3 *body = pair3_body(world, pair, side);
    colliders[side] = &world->colliders.items[pair->collider[side]];
    paths.paths[side] = (Displacement){vec3_negated(body->moved.shift), vec3_negated(body->moved.turn)};
    collider3_set_motion(colliders[side], &backwards[side], vec3_sub(colliders[side]->center, body->center),
                         paths.paths[side].shift, paths.paths[side].turn);
  }
  RelativeMotion motion = relative_motion_of(colliders[0], colliders[1], &backwards[0], &backwards[1]);
  double arrived = ARRIVED_GAP * paths.margin;
  if (pair->overlaps || proximity.separation.gap <= arrived || motion_travel(&motion) < paths.margin) return false;
  double time = time_of_impact3(stepper->kernels[0], &paths, &motion, arrived, &proximity);
  return time >= 0 && proximity.separation.gap <= arrived;
}

static void judge_triggers(void *context, int begin, int end, int thread) {
  Stepper3 *stepper = context;
  World3 *world = stepper->world;
  for (const int *index = stepper3_pairs(stepper).items + begin; begin < end; begin++, index++) {
    Pair3 *pair = &world->pairs.items[*index];
    if (!pair->is_trigger) continue;
    pair->overlaps = is_triggered(stepper, pair);
    if (!world->colliders.items[pair->collider[0]].is_awake && !world->colliders.items[pair->collider[1]].is_awake)
      stepper3_note(&stepper->scratch[thread], FOUND_IDLE, *index);
  }
}

void triggers3_update(Stepper3 *stepper) {
  World3 *world = stepper->world;
  if (world->trigger_pairs > 0)
    workers_run(stepper->workers, stepper3_pairs(stepper).count, PAIRS_PER_BLOCK, judge_triggers, stepper);
  touches3_report(world, stepper3_pairs(stepper), &stepper->sorter, stepper->ends_step);
  IntArray idle = stepper3_gather(stepper, FOUND_IDLE);
  array_each (index, idle) pair3_deactivate(world, *index);
}
