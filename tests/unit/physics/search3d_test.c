// The kernel that searches a 3D tree, against a look at every AABB.
#include "3d/stepper/kernel_table.h"
#include "core/tree_walk3.h"
#include "random.h"
#include "unit.h"

extern const Kernels3 kernels3_scalar;

enum { MOST_ITEMS = 5000 };

static Aabb3 random_aabb(Random *random, double size) {
  double numbers[6];
  for (size_t i = 0; i < COUNT_OF(numbers); i++) numbers[i] = random_fraction(random);
  return aabb3_of(bounds3_around((Vec3){numbers[0], numbers[1], numbers[2]},
                                 vec3_scale((Vec3){numbers[3], numbers[4], numbers[5]}, size)));
}

TEST(a_search_appends_each_item_that_overlaps_once) {
  static const int counts[] = {0, 1, 16, 17, 256, 257, MOST_ITEMS};
  static Aabb3 aabbs[MOST_ITEMS];
  Random random = random_seeded(1);
  for (const int *count = counts; count < counts + COUNT_OF(counts); count++) {
    Tree tree = {0};
    for (int i = 0; i < *count; i++) tree_insert3(HEAP, &tree, i, aabbs[i] = random_aabb(&random, 0.05));
    for (int i = 3; i < *count; i += 7) tree_remove(&tree, i), aabbs[i] = AABB3_EMPTY;
    for (int search = 0; search < 50; search++) {
      Aabb3 within = random_aabb(&random, search * 0.05);
      IntArray list = {0};
      array_push(HEAP, list, NONE);
      int found = kernels3_scalar.search_tree(&tree, &within, &list), times[MOST_ITEMS] = {0};
      assert_int_equal(list.count, found + 1);
      assert_int_equal(list.items[0], NONE);
      for (int i = 1; i < list.count; i++) times[list.items[i]]++;
      for (int i = 0; i < *count; i++) assert_int_equal(times[i], aabb3_overlaps(aabbs[i], within));
      array_free(HEAP, list);
    }
    tree_free(HEAP, &tree);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_search_appends_each_item_that_overlaps_once)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
