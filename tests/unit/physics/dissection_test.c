// How a large island is cut up, and the orders in which threads then go through it.
#include "core/dissection.h"

#include <stdatomic.h>

#include "core/work_order.h"
#include "random.h"
#include "unit.h"

enum { BODIES = 3000, LEAF_SIZE = 100, DEPTH = 5, NODES = 2 << DEPTH };

static Vec3 position_in_array(const void *positions, int body) { return ((const Vec3 *)positions)[body]; }

static void assert_cut_evenly(const Vec3 *positions) {
  int bodies[BODIES], degrees[BODIES] = {0}, counts[NODES] = {0};
  for (int i = 0; i < BODIES; i++) bodies[i] = i;
  Dissection state = {0};
  uint64_t layout = 0;
  Dissector dissector = {&state, HEAP, &layout, 0, LEAF_SIZE, position_in_array, positions};
  assert_int_equal(dissection_depth(&dissector, BODIES), DEPTH);
  assert_true(dissection_misses(&state, bodies, BODIES));
  dissection_begin(&dissector, BODIES);
  dissection_cut(&dissector, bodies, BODIES, degrees);
  assert_false(dissection_misses(&state, bodies, BODIES));
  for (int i = 0; i < BODIES; i++) counts[dissection_leaf(&state, i, DEPTH)]++;
  for (int leaf = NODES / 2; leaf < NODES; leaf++) assert_in_range(counts[leaf], LEAF_SIZE / 2, 2 * LEAF_SIZE);
  array_free(HEAP, state.paths);
}

TEST(leaves_are_of_similar_size_however_the_bodies_lie) {
  static Vec3 positions[BODIES];
  assert_cut_evenly(positions);
  Random random = random_seeded(1);
  for (int i = 0; i < BODIES; i++)
    positions[i] = (Vec3){1e6 + (double)random_up_to(&random, 300), (double)random_up_to(&random, 40), i * 0.01};
  assert_cut_evenly(positions);
  positions[7].y = 1e7;
  assert_cut_evenly(positions);
}

TEST(a_separator_is_the_nearest_common_ancestor) {
  for (int leaf = NODES / 2; leaf < NODES; leaf++) {
    for (int other = NODES / 2; other < leaf; other++) {
      int a = leaf, b = other;
      while (a != b) a /= 2, b /= 2;
      assert_int_equal(dissection_separator(leaf, other), a);
    }
  }
}

typedef struct VisitLog {
  atomic_int clock;
  int before[NODES], after[NODES];
} VisitLog;

static void note_before(void *context, int node, Workers *workers, int thread) {
  (void)workers, (void)thread;
  VisitLog *log = context;
  log->before[node] = ++log->clock;
}

static void note_after(void *context, int node, Workers *workers, int thread) {
  (void)workers, (void)thread;
  VisitLog *log = context;
  log->after[node] = ++log->clock;
}

TEST(each_node_is_visited_once_before_its_children_and_once_after_them) {
  for (int threads = 1; threads <= 5; threads++) {
    Workers *workers = workers_create(threads);
    for (int depth = 0; depth <= DEPTH; depth++) {
      VisitLog log = {0};
      dissection_visit(workers, 0, depth, note_before, note_after, &log);
      assert_int_equal(log.clock, 2 * subdomain_count(depth));
      for (int node = 1; node <= subdomain_count(depth); node++) {
        assert_in_range(log.before[node], log.before[node / 2] + 1, log.after[node] - 1);
        if (node > 1) assert_true(log.after[node] < log.after[node / 2]);
      }
    }
    workers_destroy(workers);
  }
}

static void count_visits(void *context, const int *positions, int count, int thread) {
  (void)thread;
  for (int i = 0; i < count; i++) ((int *)context)[positions[i]]++;
}

TEST(an_outdated_work_order_still_visits_each_item_once) {
  Random random = random_seeded(2);
  Workers *workers = workers_create(3);
  for (int round = 0; round < 50; round++) {
    int known = (int)random_up_to(&random, BODIES), length = (int)random_up_to(&random, BODIES), visits[BODIES] = {0};
    WorkOrder order = {.first = (int)random_up_to(&random, (uint64_t)known)};
    order.count = (int)random_up_to(&random, (uint64_t)(known - order.first));
    array_resize(HEAP, order.positions, known);
    for (int i = 0; i < known; i++) {
      int other = (int)random_up_to(&random, (uint64_t)i);
      order.positions.items[i] = other < i ? order.positions.items[other] : i;
      order.positions.items[other] = i;
    }
    work_order_run(&order, workers, length, count_visits, visits);
    for (int i = 0; i < BODIES; i++) assert_int_equal(visits[i], i < length);
    array_free(HEAP, order.positions);
  }
  workers_destroy(workers);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(leaves_are_of_similar_size_however_the_bodies_lie),
      cmocka_unit_test(a_separator_is_the_nearest_common_ancestor),
      cmocka_unit_test(each_node_is_visited_once_before_its_children_and_once_after_them),
      cmocka_unit_test(an_outdated_work_order_still_visits_each_item_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
