#include "random.h"
#include "stable_sort.h"
#include "unit.h"

typedef struct Item {
  int key, position;
} Item;

static int compare_keys(const void *a, const void *b) { return ((const Item *)a)->key - ((const Item *)b)->key; }

TEST(items_are_sorted_and_equal_ones_keep_their_order) {
  static Item items[1500];
  Random random = random_seeded(1);
  for (int count = 0; count <= 1500; count += 1 + count / 8) {
    for (int i = 0; i < count; i++) items[i] = (Item){(int)random_up_to(&random, (uint64_t)count / 4), i};
    stable_sort(items, (size_t)count, sizeof *items, compare_keys);
    for (int i = 1; i < count; i++)
      assert_true(items[i - 1].key < items[i].key ||
                  (items[i - 1].key == items[i].key && items[i - 1].position < items[i].position));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(items_are_sorted_and_equal_ones_keep_their_order)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
