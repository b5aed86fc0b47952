#include <string.h>

#include "arena_series.h"
#include "hash.h"
#include "unit.h"

typedef struct Block {
  unsigned char *bytes;
  size_t size;
} Block;

enum { BLOCKS = 200 };

static void check_filled(const Block *block, size_t size, int index) {
  for (size_t at = 0; at < size; at += 7) assert_int_equal(block->bytes[at], index);
}

// Each block is filled with its own index, so any overlap shows.
static void churn(Arena *arena, Block blocks[BLOCKS], uint64_t seed) {
  for (int round = 0; round < 3000; round++) {
    uint64_t roll = hash_u64(seed, (uint64_t)round);
    int index = (int)(roll % BLOCKS);
    Block *block = &blocks[index];
    size_t old_size = block->size;
    block->size = (roll >> 16) % ((size_t)1 << (roll >> 8) % 16);
    block->bytes = arena_try_resize(arena, block->bytes, old_size, block->size);
    if (block->size == 0) continue;
    assert_int_equal((uintptr_t)block->bytes % (block->size > ARENA_SMALL_MAX ? 64 : 16), 0);
    check_filled(block, MIN(old_size, block->size), index);
    memset(block->bytes, index, block->size);
  }
}

TEST(blocks_keep_their_bytes_and_a_snapshot_brings_all_back) {
  Arena *arena = arena_create(1 << 26);
  assert_int_equal((uint32_t)(uintptr_t)arena, 0);
  Block blocks[BLOCKS] = {0}, again[BLOCKS];
  churn(arena, blocks, 1);
  ArenaSnapshot snapshot = {0};
  assert_true(arena_snapshot_take(arena, &snapshot));
  memcpy(again, blocks, sizeof blocks);
  churn(arena, blocks, 2);
  arena_snapshot_restore(arena, &snapshot);
  churn(arena, again, 2);
  assert_memory_equal(blocks, again, sizeof blocks);
  for (int i = 0; i < BLOCKS; i++) arena_free(arena, again[i].bytes, again[i].size);
  assert_int_equal(arena_live_bytes(arena), 0);
  arena_snapshot_free(&snapshot);
  arena_destroy(arena);
}

static void check_versions(size_t ballast) {
  enum { VERSIONS = 16 };
  static Block then[VERSIONS + 1][BLOCKS];
  Arena *arena = arena_create(1 << 26);
  ArenaSeries series = {0};
  ArenaVersion versions[VERSIONS] = {0};
  Block blocks[BLOCKS] = {0};
  for (int i = 0; i < VERSIONS; i++) {
    if (i == VERSIONS / 2) arena_alloc(arena, ballast);
    size_t most = arena_series_bytes(&series) + arena_version_bytes_needed(arena, &versions[i]);
    assert_true(arena_version_take(arena, &series, &versions[i]));
    assert_in_range(arena_series_bytes(&series) + arena_version_bytes(&versions[i]), 1, most);
    memcpy(then[i], blocks, sizeof blocks);
    churn(arena, blocks, (uint64_t)i);
  }
  memcpy(then[VERSIONS], blocks, sizeof blocks);
  for (int round = 0; round < VERSIONS; round++) {
    int i = round * 7 % VERSIONS;
    arena_version_restore(arena, &versions[i]);
    arena_version_free(&versions[i]);
    memcpy(blocks, then[i], sizeof blocks);
    churn(arena, blocks, (uint64_t)i);
    assert_memory_equal(blocks, then[i + 1], sizeof blocks);
  }
  assert_int_equal(arena_series_bytes(&series), 0);
  arena_destroy(arena);
}

TEST(versions_come_back_and_are_dropped_in_any_order) {
  check_versions(1000);
  check_versions(8 << 20);
}

TEST(a_version_holds_only_what_has_changed_and_is_in_use) {
  enum { SIZE = 1 << 18 };
  Arena *arena = arena_create(1 << 26);
  char *garbage = arena_alloc(arena, SIZE), *kept = arena_alloc(arena, SIZE);
  ArenaSeries series = {0};
  ArenaVersion first = {0}, second = {0};
  assert_true(arena_version_take(arena, &series, &first));
  arena_free(arena, memset(garbage, 1, SIZE), SIZE);
  kept[SIZE - 1] = kept[1000] = 2;
  assert_true(arena_version_take(arena, &series, &second));
  assert_in_range(arena_version_bytes(&second), 1, 1000);
  arena_version_restore(arena, &first);
  assert_int_equal(garbage[1000] + kept[1000] + kept[SIZE - 1], 0);
  arena_version_restore(arena, &second);
  assert_int_equal(kept[1000] + kept[SIZE - 1], 4);
  arena_version_free(&first);
  arena_version_free(&second);
  arena_destroy(arena);
}

TEST(versions_of_a_large_arena_share_the_pages_that_have_not_changed) {
  enum { SIZE = 8 << 20, FEW_PAGES = 40000 };
  Arena *arena = arena_create(1 << 26);
  char *bytes = arena_alloc(arena, SIZE);
  ArenaSeries series = {0};
  ArenaVersion first = {0}, rewritten = {0}, branch = {0};
  assert_false(arena_version_prepare(arena, &series, &first, SIZE / 2));
  assert_true(arena_version_prepare(arena, &series, &first, SIZE));
  assert_true(arena_version_take(arena, &series, &first));
  memset(bytes, 1, SIZE);
  assert_true(arena_version_take(arena, &series, &rewritten));
  size_t before = arena_series_bytes(&series);
  assert_in_range(before, 2 * SIZE, 2 * (SIZE + FEW_PAGES));

  arena_version_restore(arena, &first);
  bytes[SIZE - 1] = bytes[1000] = 2;
  assert_true(arena_version_take(arena, &series, &branch));
  assert_in_range(arena_series_bytes(&series) + arena_version_bytes(&branch) - before, 1, FEW_PAGES);
  arena_version_free(&first);
  arena_version_restore(arena, &rewritten);
  assert_int_equal(bytes[1000] + bytes[SIZE / 2] + bytes[SIZE - 1], 3);
  arena_version_restore(arena, &branch);
  assert_int_equal(bytes[1000] + bytes[SIZE / 2] + bytes[SIZE - 1], 4);
  arena_version_free(&branch);
  arena_version_free(&rewritten);
  assert_int_equal(arena_series_bytes(&series), 0);
  arena_destroy(arena);
}

TEST(freed_neighbours_merge) {
  Arena *arena = arena_create(1 << 26);
  void *blocks[4];
  for (int i = 0; i < 4; i++) blocks[i] = arena_alloc(arena, 10000);
  for (int i = 0; i < 3; i++) arena_free(arena, blocks[i * 2 % 3], 10000);
  assert_ptr_equal(arena_alloc(arena, 30000), blocks[0]);
  arena_destroy(arena);
}

TEST(the_limit_refuses_only_those_who_can_take_it) {
  Arena *arena = arena_create(1 << 20);
  assert_null(arena_try_resize(arena, NULL, 0, (1 << 20) + 1));
  assert_null(arena_try_resize(arena, NULL, 0, SIZE_MAX));
  assert_false(arena_exhausted(arena));
  assert_non_null(arena_alloc(arena, 1 << 21));
  assert_true(arena_exhausted(arena));
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_keep_their_bytes_and_a_snapshot_brings_all_back),
      cmocka_unit_test(versions_come_back_and_are_dropped_in_any_order),
      cmocka_unit_test(a_version_holds_only_what_has_changed_and_is_in_use),
      cmocka_unit_test(versions_of_a_large_arena_share_the_pages_that_have_not_changed),
      cmocka_unit_test(freed_neighbours_merge),
      cmocka_unit_test(the_limit_refuses_only_those_who_can_take_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
