// Removing particles through adjacency lists leaves exactly the arrays that scanning leaves.
#include "2d/verlet/verlet2.h"
#include "random.h"
#include "stage.h"

enum { ROUNDS = 6000, SIDE = 50 };

static int pick(Random *random, int count) { return (int)(random_fraction(random) * count); }

static VerletComponent *spawn_cloth(Stage *stage) {
  const Key *keys = KEYS({"columns", NUMBER(SIDE)}, {"rows", NUMBER(SIDE)}, {"layer", STRING("cloth")},
                         {"ignore", {.strings = {(const char *const[]){"cloth"}, 1}}});
  return verlet_at(stage->scene, add(stage, spawn(stage, NO_OBJECT, NULL), &cloth_type, keys));
}

// The generator is passed by value, so that both cloths get the same edit. Appending is common, and the edits that end
// a run of removals are rare.
static void edit_at_random(Scene *scene, VerletComponent *verlet, Random random) {
  VerletParts parts = verlet_parts(scene, verlet);
  int last = parts.particle_count - 1, a = pick(&random, 8) ? pick(&random, last) : last, choice = pick(&random, 200);
  int b = (a + 1 + pick(&random, 4)) % parts.particle_count;
  Vec3 position = vec3_in_plane(parts.particles[a].position);
  if (choice < 80) {
    verlet_remove_particle(scene, verlet, a);
  } else if (choice < 140) {
    verlet_add_particle(scene, verlet, verlet_new_particle(verlet, position));
  } else if (choice < 180) {
    verlet_join(scene, verlet, a, b, PARTICLE_CHAIN);
  } else if (choice < 190) {
    verlet_pin(scene, verlet, a, NO_OBJECT, position);
  } else if (choice < 197) {
    verlet_drag(scene, verlet, a, position);
  } else if (choice == 197) {
    verlet_unpin(verlet, verlet->pins.items[pick(&random, verlet->pins.count)].particle);
  } else {
    const ParticleLink *link = &parts.links[pick(&random, parts.link_count)];
    verlet_unlink(scene, verlet, link->a, link->b);
  }
}

static void assert_same_pins(VerletPins a, VerletPins b) {
  assert_int_equal(a.count, b.count);
  for (int i = 0; i < a.count; i++) assert_int_equal(a.items[i].particle, b.items[i].particle);
}

static void assert_same_parts(const Scene *scene, const VerletComponent *first, const VerletComponent *second) {
  VerletParts a = verlet_parts(scene, first), b = verlet_parts(scene, second);
  assert_int_equal(a.particle_count, b.particle_count);
  assert_int_equal(a.link_count, b.link_count);
  assert_int_equal(a.pin_count, b.pin_count);
  assert_memory_equal(a.links, b.links, (size_t)a.link_count * sizeof *a.links);
  for (int i = 0; i < a.particle_count; i++) assert_true(vec2_equal(a.particles[i].position, b.particles[i].position));
  for (int i = 0; i < a.pin_count; i++) assert_int_equal(a.pins[i].particle, b.pins[i].particle);
  assert_same_pins(first->pins, second->pins);
  assert_same_pins(first->drags, second->drags);
}

SCENE_TEST(adjacency_lists_agree_with_scanning) {
  VerletComponent *indexed = spawn_cloth(stage), *scanned = spawn_cloth(stage);
  int rounds_with_lists = 0;
  for (int round = 0; round < ROUNDS; round++) {
    if (round % 1000 == 0) run_ticks(stage, 1);
    verlet_forget_adjacency(stage->scene, scanned);
    edit_at_random(stage->scene, indexed, random_seeded((uint64_t)round));
    edit_at_random(stage->scene, scanned, random_seeded((uint64_t)round));
    rounds_with_lists += indexed->adjacency[REFS_LINKS].nodes.count > 0;
    if (round % 10 == 9) assert_same_parts(stage->scene, indexed, scanned);
  }
  assert_true(rounds_with_lists > ROUNDS / 4);
}

SCENE_TEST(removing_every_particle_leaves_nothing) {
  VerletComponent *cloth = spawn_cloth(stage);
  run_ticks(stage, 1);
  for (int i = 0; i < SIDE * SIDE; i++) verlet_remove_particle(stage->scene, cloth, 0);
  VerletParts parts = verlet_parts(stage->scene, cloth);
  assert_int_equal(parts.particle_count + parts.link_count + parts.pin_count + cloth->pins.count, 0);
  run_ticks(stage, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(adjacency_lists_agree_with_scanning),
      STAGED(removing_every_particle_leaves_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
