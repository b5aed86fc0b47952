#include "2d/effectors/effector.h"
#include "2d/transform/transform.h"
#include "2d/verlet/verlet2.h"
#include "scene_prediction.h"

typedef struct Influences {
  const Scene *scene;
  double dt;
  BodyIds bodies;
} Influences;

static void begin_influences(void *context, PhysicsWorld *copy) {
  Influences *influences = context;
  effectors_influence_copy(influences->scene, copy, influences->dt, &influences->bodies);
}

static void end_influences(void *context, PhysicsWorld *copy) {
  Influences *influences = context;
  array_each (body, influences->bodies) physics_body_end_influence(copy, *body);
  influences->bodies.count = 0;
}

bool object_can_be_predicted(const Scene *scene, ObjectId id) {
  return transform_of(object_at(scene, id))->attached_body != NULL;
}

bool scene_predict(const Scene *scene, PhysicsStepper *stepper, ObjectId id, Prediction request, Pose *poses) {
  const Object *object = object_at(scene, id);
  Influences influences = {scene, .dt = scene_time(scene).step_dt};
  request.body = transform_of(object)->attached_body->body;
  request.dt = influences.dt;
  request.before_step = begin_influences;
  request.after_step = end_influences;
  request.context = &influences;
  ChangedPins changed = {0};
  verlets_list_changed_pins(scene, &changed);
  request.pins = changed.items;
  request.pins_count = changed.count;
  bool finished = physics_predict(world_of(scene), stepper, &request, poses);
  array_each (pins, changed) array_release(HEAP, (void *)pins->items, 0);
  array_free(HEAP, changed);
  array_free(HEAP, influences.bodies);
  for (int i = 0; finished && i < request.steps; i++) poses[i] = transform_pose_on(object, poses[i]);
  return finished;
}
