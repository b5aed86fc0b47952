// A scene for one test, with a stand-in for the scripts that writes down what it is told.
#pragma once

#include <string.h>

#include "scene.h"
#include "unit.h"

typedef struct Stage Stage;

struct Stage {
  Arena *arena;
  Scene *scene;
  PhysicsStepper *stepper;
  Input input;
  ScriptHost host;
  Problem problem;
  char log[4096]; // a word for each call: a script's letter then + (enter), = (stay), - (exit) or x (destroyed)
  bool log_phases;
  Hit last_hit[128]; // by letter
  int released_objects;
  void (*on_phase)(Stage *stage, TickPhase phase);
  void (*on_hit)(Stage *stage, ComponentId script, const Hit *hit);
};

int stage_open(void **state);
// Also checks that physics is sound and that the scene gives back all its memory.
int stage_close(void **state);

#define SCENE_TEST(name)                                                                                               \
  static void name##_on(Stage *stage);                                                                                 \
  static void name(void **state) { name##_on(*state); }                                                                \
  static void name##_on(Stage *stage)
#define STAGED(name) cmocka_unit_test_setup_teardown(name, stage_open, stage_close)

typedef struct Key {
  const char *name;
  Value value;
} Key;

#define NUMBER(n) ((Value){.number = (n)})
#define VECTOR(x, y) ((Value){.vector = {x, y}})
#define BOOLEAN(b) ((Value){.boolean = (b)})
#define STRING(s) ((Value){.string = (s)})
#define CHOICE(c) ((Value){.choice = (c)})
#define OBJECT(id) ((Value){.object = (id)})
#define NIL ((Value){.is_nil = true})
#define KEYS(...) ((const Key[]){__VA_ARGS__, {0}})
#define AT(x, y) KEYS({"position", VECTOR(x, y)})

// `keys` may be NULL. The try_ forms leave the reason for a refusal in stage->problem; the others fail the test.
bool try_spawn(Stage *stage, ObjectId parent, const Key *keys, ObjectId *spawned);
bool try_add(Stage *stage, ObjectId object, const ComponentType *type, const Key *keys, ComponentId *added);
bool try_set(Stage *stage, ObjectId object, const char *name, Value value);
bool try_edit(Stage *stage, ComponentId component, const char *name, Value value);
ObjectId spawn(Stage *stage, ObjectId parent, const Key *keys);
ComponentId add(Stage *stage, ObjectId object, const ComponentType *type, const Key *keys);
void set(Stage *stage, ObjectId object, const char *name, Value value);
void edit(Stage *stage, ComponentId component, const char *name, Value value);
Value get(Stage *stage, ObjectId object, const char *name);
Value look(Stage *stage, ComponentId component, const char *name);

// A unit box with a Rigidbody2D, which is its first component.
ObjectId spawn_crate(Stage *stage, ObjectId parent, Vec2 position, const Key *body_keys);
// Its top is at y = 0.
ObjectId spawn_floor(Stage *stage);
ComponentId add_script(Stage *stage, ObjectId object, char letter, int reports);
void turn_gravity_off(Stage *stage);
void run_ticks(Stage *stage, int ticks);

#define assert_at(actual, wanted_x, wanted_y, tolerance)                                                               \
  do {                                                                                                                 \
    Vec2 at_ = (actual);                                                                                               \
    if (!(vec2_distance(at_, (Vec2){wanted_x, wanted_y}) <= (tolerance)))                                              \
      fail_msg("%s is (%.9g, %.9g), expected (%s, %s)", #actual, at_.x, at_.y, #wanted_x, #wanted_y);                  \
  } while (0)

#define assert_same(a, b) assert_true(id_equal(a, b))

#define assert_refused(stage, accepted, words)                                                                         \
  do {                                                                                                                 \
    assert_false(accepted);                                                                                            \
    if (!strstr((stage)->problem.text, words)) fail_msg("\"%s\" does not say \"%s\"", (stage)->problem.text, words);   \
  } while (0)

// Compares the log, and empties it.
#define assert_logged(stage, words) (assert_string_equal((stage)->log, words), (void)((stage)->log[0] = '\0'))
