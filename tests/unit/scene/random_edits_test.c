// Thousands of random edits, also from inside callbacks, after which the books must still balance.
#include "hash.h"
#include "stage.h"

enum { OBJECT_COUNT = 40, EDIT_KINDS = 10, TICKS = 600 };

typedef struct Storm {
  Stage stage; // first, so that callbacks can find the rest
  uint64_t seed;
  ObjectId objects[OBJECT_COUNT];
  int open_touches[TICKS * OBJECT_COUNT]; // by the serial of the script's object
  int enters;
  bool calm;
} Storm;

static int roll(Storm *storm, int sides) {
  storm->seed = hash_u64(storm->seed, 1);
  return (int)(storm->seed % (uint64_t)sides);
}

static ObjectId spawn_piece(Storm *storm) {
  Stage *stage = &storm->stage;
  double x = roll(storm, 12), y = 0.5 + roll(storm, 4);
  ObjectId piece = spawn_crate(stage, NO_OBJECT, (Vec2){x, y}, NULL);
  add_script(stage, piece, 's', REPORT_ENTER | REPORT_EXIT);
  return piece;
}

static void edit_component(Storm *storm, ComponentId component) {
  Stage *stage = &storm->stage;
  if (id_is_none(component)) return;
  if (roll(storm, 8) == 0) {
    component_destroy(stage->scene, component);
  } else if (component_is(stage->scene, component, &rigidbody_type) && roll(storm, 2)) {
    edit(stage, component, "type", CHOICE(roll(storm, 3)));
  } else {
    edit(stage, component, "enabled", BOOLEAN(roll(storm, 3) > 0));
  }
}

static void edit_at_random(Storm *storm) {
  Stage *stage = &storm->stage;
  ObjectId *slot = &storm->objects[roll(storm, OBJECT_COUNT)];
  ObjectId other = storm->objects[roll(storm, OBJECT_COUNT)];
  if (!object_alive(stage->scene, *slot)) *slot = spawn_piece(storm);
  ComponentId first = component_first(stage->scene, *slot);
  double amount = roll(storm, 4) - 1.5;
  switch (roll(storm, EDIT_KINDS)) {
  case 0: object_destroy(stage->scene, *slot); break;
  case 1: set(stage, *slot, "active", BOOLEAN(roll(storm, 3) > 0)); break;
  case 2: (void)try_set(stage, *slot, "parent", OBJECT(other)); break;
  case 3: set(stage, *slot, "parent", NIL); break;
  case 4: (void)try_set(stage, *slot, "scale", VECTOR(amount, 1)); break;
  case 5: set(stage, *slot, "rotation", NUMBER(amount)); break;
  case 6: set(stage, *slot, "worldPosition", VECTOR(6 + 3 * amount, 1)); break;
  case 7: edit_component(storm, id_is_none(first) ? first : component_next(stage->scene, first)); break;
  default: edit_component(storm, first); break;
  }
}

static void count_hit(Stage *stage, ComponentId script, const Hit *hit) {
  Storm *storm = (Storm *)stage;
  int *open = &storm->open_touches[object_serial(stage->scene, component_object(stage->scene, script))];
  *open += hit->phase == TOUCH_ENTER ? 1 : -1;
  assert_true(*open >= 0);
  storm->enters += hit->phase == TOUCH_ENTER;
  if (!storm->calm && roll(storm, 4) == 0) edit_at_random(storm);
}

static void edit_in_phase(Stage *stage, TickPhase phase) {
  (void)phase;
  edit_at_random((Storm *)stage);
}

// Every box has a density of 1, so a body's mass is the area of its running boxes as the hierarchy places them.
static double area_on(Stage *stage, ComponentId body) {
  const Scene *scene = stage->scene;
  double area = 0;
  for (ComponentId box = component_next_created(scene, NO_COMPONENT); !id_is_none(box);
       box = component_next_created(scene, box)) {
    if (!component_is(scene, box, &collider_family) || !component_running(scene, box)) continue;
    Value owner = look(stage, box, "body");
    if (owner.is_nil || !id_equal(owner.component, body)) continue;
    double scale = 1;
    for (ObjectId above = component_object(scene, box); !id_is_none(above); above = object_parent(scene, above)) {
      scale *= get(stage, above, "scale").vector.x * get(stage, above, "scale").vector.y;
    }
    area += fabs(scale);
  }
  return area;
}

static void check_masses(Stage *stage) {
  const Scene *scene = stage->scene;
  for (ComponentId body = component_next_created(scene, NO_COMPONENT); !id_is_none(body);
       body = component_next_created(scene, body)) {
    if (!component_is(scene, body, &rigidbody_type) || !component_running(scene, body)) continue;
    if (look(stage, body, "type").choice != BODY_DYNAMIC) continue;
    double area = area_on(stage, body);
    assert_near(look(stage, body, "mass").number, area > 0 ? area : 1, 1e-4 * area);
  }
}

SCENE_TEST(every_enter_gets_one_exit_and_masses_stay_right) {
  Storm *storm = test_calloc(1, sizeof *storm);
  storm->stage = *stage;
  Stage *stormy = &storm->stage;
  stormy->host.context = stormy;
  stormy->on_hit = count_hit;
  stormy->on_phase = edit_in_phase;
  add_script(stormy, spawn_floor(stormy), 's', REPORT_ENTER | REPORT_EXIT);
  for (int tick = 0; tick < TICKS; tick++) {
    run_ticks(stormy, 1);
    check_masses(stormy);
    const char *broken = physics_world_validate(scene_world(stage->scene));
    if (broken) fail_msg("tick %d: %s", tick, broken);
  }
  storm->calm = true;
  scene_clear(stage->scene, &stormy->host);
  assert_true(storm->enters > 1000);
  for (size_t i = 0; i < COUNT_OF(storm->open_touches); i++) assert_int_equal(storm->open_touches[i], 0);
  test_free(storm);
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGED(every_enter_gets_one_exit_and_masses_stay_right)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
