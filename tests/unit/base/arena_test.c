#include <string.h>

#include "arena.h"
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
      cmocka_unit_test(freed_neighbours_merge),
      cmocka_unit_test(the_limit_refuses_only_those_who_can_take_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
