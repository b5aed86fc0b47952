#include "array.h"
#include "hash.h"
#include "key_map.h"
#include "sorter.h"
#include "unit.h"
#include "workers.h"

TEST(an_array_on_the_heap_keeps_its_items_and_alignment_as_it_grows_into_huge_pages) {
  enum { ITEMS = 1 << 20 };
  ARRAY(uint64_t) numbers = {0};
  for (uint64_t i = 0; i < ITEMS; i++) array_push(HEAP, numbers, i);
  assert_int_equal((uintptr_t)numbers.items % CACHE_LINE, 0);
  for (int i = 0; i < numbers.capacity; i++) assert_int_equal(numbers.items[i], i < ITEMS ? i : 0);
  array_free(HEAP, numbers);
}

TEST(a_key_map_agrees_with_a_plain_table) {
  enum { KEYS = 500 };
  KeyMap map = {0};
  int table[KEYS];
  for (int key = 0; key < KEYS; key++) table[key] = KEY_MAP_ABSENT;
  for (int round = 0; round < 20000; round++) {
    uint64_t roll = hash_u64(1, (uint64_t)round);
    int key = (int)(roll % KEYS);
    assert_int_equal(key_map_get(&map, key_of_pair(key, KEYS)), table[key]);
    table[key] = roll >> 40 & 1 ? round : KEY_MAP_ABSENT;
    if (table[key] == KEY_MAP_ABSENT) {
      key_map_remove(&map, key_of_pair(KEYS, key));
    } else {
      key_map_set(HEAP, &map, key_of_pair(KEYS, key), round);
    }
  }
  key_map_free(HEAP, &map);
}

TEST(sorting_is_ordered_and_stable_at_any_size) {
  Sorter sorter = {0};
  for (int count = 0; count < 3000; count = count * 2 + 1) {
    sorter_clear(&sorter);
    for (int i = 0; i < count; i++) sorter_add(&sorter, hash_u64(2, (uint64_t)i) & UINT64_C(0xc000030000000401), i);
    sorter_sort(&sorter);
    assert_int_equal(sorter.entries.count, count);
    for (int i = 1; i < count; i++) {
      Keyed before = sorter.entries.items[i - 1], entry = sorter.entries.items[i];
      assert_true(before.key < entry.key || (before.key == entry.key && before.value < entry.value));
    }
  }
  sorter_free(&sorter);
}

static void count_visits(void *context, int begin, int end, int thread) {
  (void)thread;
  for (int *visits = context; begin < end; begin++) visits[begin]++;
}

TEST(workers_do_each_item_once) {
  enum { ITEMS = 1000 };
  int visits[ITEMS] = {0};
  Workers *workers = workers_create(5);
  for (int count = 1; count <= ITEMS; count++) workers_run(workers, count, 1 + count % 13, count_visits, visits);
  workers_destroy(workers);
  for (int item = 0; item < ITEMS; item++) assert_int_equal(visits[item], ITEMS - item);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_array_on_the_heap_keeps_its_items_and_alignment_as_it_grows_into_huge_pages),
      cmocka_unit_test(a_key_map_agrees_with_a_plain_table),
      cmocka_unit_test(sorting_is_ordered_and_stable_at_any_size),
      cmocka_unit_test(workers_do_each_item_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
