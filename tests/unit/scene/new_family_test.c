// A family that the core has never heard of works through its hooks alone. docs/contributing.md quotes it.
#include "2d/transform/transform.h"
#include "core/fields.h"
#include "stage.h"

// A built-in family gets its index from its line in registry/families.h.
enum { FAMILY_INDEX_spinner = FAMILY_COUNT };

typedef struct Spinner {
  Component base;
  double speed; // radians per second
  bool listed;
  LINK(struct Spinner) link;
} Spinner;

typedef struct SpinnerFamilyState {
  LIST(Spinner) running;
} SpinnerFamilyState;

static void sync_spinner(Scene *scene, Component *component) {
  SpinnerFamilyState *state = FAMILY_STATE(scene, spinner);
  Spinner *spinner = (Spinner *)component;
  if (component->running && !spinner->listed) list_append(state->running, spinner, link);
  if (!component->running && spinner->listed) list_remove(state->running, spinner, link);
  spinner->listed = component->running;
}

static void spin(Scene *scene, double dt) {
  SpinnerFamilyState *state = FAMILY_STATE(scene, spinner);
  list_each (spinner, state->running, link) {
    LocalTransform local = transform_local(scene, spinner->base.object);
    local.pose.rotation += spinner->speed * dt;
    transform_edit(scene, spinner->base.object, local, MOVE_TOP_BODY);
  }
}

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"speed", PROPERTY_NUMBER, .initial = {.number = 1}, .min = -1e3, .max = 1e3, .field = offsetof(Spinner, speed)},
};

static const ComponentType spinner_type = {
    .name = "Spinner",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Spinner), .sync = sync_spinner},
};

const ComponentFamily family_spinner = {
    .types = FAMILY_TYPES(&spinner_type),
    .state_size = sizeof(SpinnerFamilyState),
    .before_step = spin,
};

#define FAMILY_ADDRESS(name) &family_##name,
static const ComponentFamily *const families[] = {BUILTIN_FAMILIES(FAMILY_ADDRESS) FAMILY_ADDRESS(spinner) NULL};

SCENE_TEST(a_spinner_turns_its_object_while_it_runs) {
  scene_destroy(stage->scene);
  stage->scene = scene_create_from(stage->arena, &object_2d_type, NULL, families);
  ObjectId wheel = spawn(stage, NO_OBJECT, NULL);
  ComponentId spinner = add(stage, wheel, &spinner_type, KEYS({"speed", NUMBER(2)}));
  run_ticks(stage, 60);
  assert_near(get(stage, wheel, "rotation").number, 2, 1e-12);
  edit(stage, spinner, "enabled", BOOLEAN(false));
  run_ticks(stage, 30);
  assert_near(get(stage, wheel, "rotation").number, 2, 1e-12);
  edit(stage, spinner, "enabled", BOOLEAN(true));
  edit(stage, spinner, "speed", NUMBER(-2));
  run_ticks(stage, 30);
  assert_near(get(stage, wheel, "rotation").number, 1, 1e-12);
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGED(a_spinner_turns_its_object_while_it_runs)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
