// usage: physics_fuzzer [FIRST COUNT]
// Plays the random scenes of COUNT seeds from FIRST. Each that breaks a law is shrunk, and written to the standard
// output as a Lua scene. Without arguments it plays the first seeds and `hard_seeds`.
#include <stdlib.h>
#include <string.h>

#include "random_scene.h"

#ifdef PERIGEE_SANITIZED
enum { DEFAULT_COUNT = 200 };
#else
enum { DEFAULT_COUNT = 2000 };
#endif
enum { FAULT_SIZE = 200 };

static SceneExtras extras_of(unsigned long long seed) {
  return (SceneExtras){.machines = seed % 3 == 0, .liquid = seed % 7 == 0, .touch_rule = seed % 11 == 0};
}

// Scenes that take the direct solver to its limits, such as small machines that strong motors jam.
static const unsigned hard_seeds[] = {9877,  12980, 27947, 28923, 31092, 49689,
                                      76189, 76719, 79780, 88322, 93895, 141961};

// A heavy liquid throws light bodies about, presses them into walls, or wets a jammed machine.
static const unsigned hard_liquid_seeds[] = {12873, 15841, 19103, 19957, 37149, 50694, 56343};

// A fault begins with the name of its law, and a colon.
static bool keep_if_it_fails(RandomScene *scene, const RandomScene *smaller, PhysicsStepper *stepper, char *fault) {
  char found[FAULT_SIZE];
  if (scene_obeys_laws(smaller, stepper, found, sizeof found) || strncmp(found, fault, strcspn(fault, ":") + 1) != 0)
    return false;
  *scene = *smaller;
  memcpy(fault, found, sizeof found);
  return true;
}

// Takes out bodies, joints and colliders one at a time, until the law holds without any one of those that are left.
static void shrink(RandomScene *scene, PhysicsStepper *stepper, char *fault) {
  for (bool shrank = true; shrank;) {
    shrank = false;
    for (int i = scene->body_count - 1; i >= 0; i--) {
      for (int edit = 0; edit < 4 && !scene->bodies[i].is_removed; edit++) {
        RandomScene smaller = *scene;
        BodySpec *body = &smaller.bodies[i];
        if ((edit == 1 && !body->has_joint) || (edit == 2 && body->collider_count == 1) ||
            (edit == 3 && !body->has_coupling))
          continue;
        body->is_removed = edit == 0;
        body->has_joint &= edit != 1;
        body->collider_count -= edit == 2;
        body->has_coupling &= edit != 3;
        shrank |= keep_if_it_fails(scene, &smaller, stepper, fault);
      }
    }
  }
}

// Returns whether the seed's scene obeys the laws, and prints it if not.
static bool try_seed(unsigned long long seed, SceneExtras extras, PhysicsStepper *stepper) {
  RandomScene scene = scene_generate(seed, extras);
  char fault[FAULT_SIZE];
  if (scene_obeys_laws(&scene, stepper, fault, sizeof fault)) return true;
  shrink(&scene, stepper, fault);
  int bodies = 0;
  for (int i = 0; i < scene.body_count; i++) bodies += !scene.bodies[i].is_removed;
  printf("-- Seed %llu, shrunk to %d bodies of %.2g m at %d Hz. %s\n", seed, bodies, scene.size, scene.tick_rate,
         fault);
  scene_print(&scene, stdout);
  fflush(stdout);
  return false;
}

int main(int argc, char **argv) {
  unsigned long long first = argc > 2 ? strtoull(argv[1], NULL, 10) : 0;
  unsigned long long count = argc > 2 ? strtoull(argv[2], NULL, 10) : DEFAULT_COUNT, failed = 0;
  PhysicsStepper *stepper = physics_stepper_create(1, physics_simd_best());
  for (unsigned long long seed = first; seed < first + count; seed++)
    failed += !try_seed(seed, extras_of(seed), stepper);
  printf("-- Seeds %llu to %llu: %llu of %llu scenes broke a law.\n", first, first + count - 1, failed, count);
  for (size_t i = 0; argc <= 2 && i < COUNT_OF(hard_seeds); i++)
    failed += !try_seed(hard_seeds[i], (SceneExtras){0}, stepper);
  for (size_t i = 0; argc <= 2 && i < COUNT_OF(hard_liquid_seeds); i++)
    failed += !try_seed(hard_liquid_seeds[i], extras_of(hard_liquid_seeds[i]), stepper);
  physics_stepper_destroy(stepper);
  return failed > 0;
}
