#include "stage.h"

#include <stdio.h>

enum { MAX_KEYS = 16 };

static void log_word(Stage *stage, char first, char second) {
  size_t used = strlen(stage->log);
  (void)snprintf(stage->log + used, sizeof stage->log - used, "%s%c%c", used ? " " : "", first, second);
}

static void run_phase(void *context, TickPhase phase) {
  Stage *stage = context;
  static const char letters[] = "STEFLDU";
  if (stage->log_phases) log_word(stage, letters[phase], '.');
  if (stage->on_phase) stage->on_phase(stage, phase);
}

static void deliver_hit(void *context, ComponentId script, const Hit *hit) {
  Stage *stage = context;
  int letter = script_slot(stage->scene, script);
  assert_true(object_exists(stage->scene, hit->other) && component_exists(stage->scene, hit->collider));
  log_word(stage, (char)letter, "+=-"[hit->phase]);
  stage->last_hit[letter] = *hit;
  if (stage->on_hit) stage->on_hit(stage, script, hit);
}

static void script_destroyed(void *context, ComponentId script) {
  Stage *stage = context;
  log_word(stage, (char)script_slot(stage->scene, script), 'x');
}

static void release_component(void *context, ComponentId component) {
  const Stage *stage = context;
  assert_true(object_exists(stage->scene, component_object(stage->scene, component)));
}

static void release_object(void *context, ObjectId object) {
  Stage *stage = context;
  assert_non_null(object_name(stage->scene, object));
  stage->released_objects++;
}

int stage_open(void **state) {
  Stage *stage = test_calloc(1, sizeof *stage);
  stage->arena = arena_create((size_t)1 << 30);
  stage->scene = scene_create(stage->arena);
  stage->stepper = physics_stepper_create(1, SIMD_SCALAR);
  stage->input = input_defaults();
  stage->host =
      (ScriptHost){stage, run_phase, deliver_hit, NULL, script_destroyed, release_component, release_object, NULL};
  *state = stage;
  return 0;
}

int stage_close(void **state) {
  Stage *stage = *state;
  const char *broken = physics_world_validate(scene_world(stage->scene));
  if (broken) fail_msg("%s", broken);
  scene_destroy(stage->scene);
  assert_int_equal(arena_live_bytes(stage->arena), 0);
  physics_stepper_destroy(stage->stepper);
  arena_destroy(stage->arena);
  test_free(stage);
  return 0;
}

static const Property *named(PropertyTable table, const char *name) {
  const Property *property = property_find(table, name);
  if (!property) fail_msg("there is no property called %s", name);
  return property;
}

static Settings settings_of(PropertyTable table, const Key *keys, Setting *items) {
  int count = 0;
  for (; keys && keys[count].name; count++) items[count] = (Setting){named(table, keys[count].name), keys[count].value};
  return (Settings){items, count};
}

bool try_spawn(Stage *stage, ObjectId parent, const Key *keys, ObjectId *spawned) {
  Setting items[MAX_KEYS];
  return object_create(stage->scene, parent, settings_of(object_properties, keys, items), spawned, &stage->problem);
}

bool try_add(Stage *stage, ObjectId object, const ComponentType *type, const Key *keys, ComponentId *added) {
  Setting items[MAX_KEYS];
  return component_add(stage->scene, object, type, settings_of(type->properties, keys, items), added, &stage->problem);
}

bool try_set(Stage *stage, ObjectId object, const char *name, Value value) {
  return object_set(stage->scene, object, named(object_properties, name), value, &stage->problem);
}

bool try_edit(Stage *stage, ComponentId component, const char *name, Value value) {
  const Property *property = named(component_type(stage->scene, component)->properties, name);
  return component_set(stage->scene, component, property, value, &stage->problem);
}

static void expect_accepted(const Stage *stage, bool accepted) {
  if (!accepted) fail_msg("%s", stage->problem.text);
}

ObjectId spawn(Stage *stage, ObjectId parent, const Key *keys) {
  ObjectId spawned = NO_OBJECT;
  expect_accepted(stage, try_spawn(stage, parent, keys, &spawned));
  return spawned;
}

ComponentId add(Stage *stage, ObjectId object, const ComponentType *type, const Key *keys) {
  ComponentId added = NO_COMPONENT;
  expect_accepted(stage, try_add(stage, object, type, keys, &added));
  return added;
}

void set(Stage *stage, ObjectId object, const char *name, Value value) {
  expect_accepted(stage, try_set(stage, object, name, value));
}

void edit(Stage *stage, ComponentId component, const char *name, Value value) {
  expect_accepted(stage, try_edit(stage, component, name, value));
}

Value get(Stage *stage, ObjectId object, const char *name) {
  return object_get(stage->scene, object, named(object_properties, name));
}

Value look(Stage *stage, ComponentId component, const char *name) {
  return component_get(stage->scene, component, named(component_type(stage->scene, component)->properties, name));
}

ObjectId spawn_crate(Stage *stage, ObjectId parent, Vec2 position, const Key *body_keys) {
  ObjectId crate = spawn(stage, parent, AT(position.x, position.y));
  add(stage, crate, &rigidbody_type, body_keys);
  add(stage, crate, &box_collider_type, NULL);
  object_finish_spawn(stage->scene, crate);
  return crate;
}

ObjectId spawn_floor(Stage *stage) {
  ObjectId ground = spawn(stage, NO_OBJECT, AT(0, -1));
  add(stage, ground, &box_collider_type, KEYS({"size", VECTOR(400, 2)}));
  object_finish_spawn(stage->scene, ground);
  return ground;
}

ComponentId add_script(Stage *stage, ObjectId object, char letter, int reports) {
  ComponentId script = add(stage, object, &script_type, NULL);
  script_set_slot(stage->scene, script, letter);
  script_listen(stage->scene, script, reports, reports);
  return script;
}

void turn_gravity_off(Stage *stage) {
  edit(stage, singleton_id(stage->scene, &physics_system_type), "gravity", VECTOR(0, 0));
}

void run_ticks(Stage *stage, int ticks) {
  for (int i = 0; i < ticks; i++) scene_tick(stage->scene, stage->stepper, &stage->input, &stage->host);
}
