// Lists each fluid particle's neighbours, from the three rows of the grid that are near it. Which candidates are near
// is unpredictable, so they are tested a vector at a time and collected without branches.
#include "2d/kernels/declarations.h"

// MAX_CANDIDATES in a row bounds the search where thousands of particles lie on each other.
enum { MAX_CANDIDATES = 128, CHUNK = MAX(LANES, 4) };

typedef RowOffset Offsets4 __attribute__((vector_size(16)));

// The search may write a chunk beyond the end.
typedef struct NeighbourList {
  RowOffset rows[FLUID_MAX_NEIGHBOURS + CHUNK];
} NeighbourList;

// For each set of four candidates: the offsets of its members, and how many they are.
static const Offsets4 members[16] = {{0},      {0},         {16},         {0, 16},        {32},     {0, 32},
                                     {16, 32}, {0, 16, 32}, {48},         {0, 48},        {16, 48}, {0, 16, 48},
                                     {32, 48}, {0, 32, 48}, {16, 32, 48}, {0, 16, 32, 48}};
static const uint8_t member_counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

static int first_at_or_after(const KeyedArray *cells, uint64_t key) {
  int low = 0, high = cells->count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (cells->items[middle].key < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// The same, for one that is seldom more than four after `from`.
SIMD_INLINE int advanced(const Keyed *cells, int from, uint64_t key) {
  from +=
      (cells[from].key < key) + (cells[from + 1].key < key) + (cells[from + 2].key < key) + (cells[from + 3].key < key);
  while (cells[from].key < key) from++;
  return from;
}

SIMD_INLINE unsigned test_chunk(const Liquid *liquid, int particle, int first) {
  const float *x = liquid->x.items, *y = liquid->y.items, radius = FLUID_LIST_RADIUS / FLUID_UNIT;
  unsigned near = 0;
  for (int at = 0; at < CHUNK; at += LANES) {
    Wide2 apart = {wide_integer_difference(wide_load(x + first + at), wide(x[particle])),
                   wide_integer_difference(wide_load(y + first + at), wide(y[particle]))};
    near |= mask_bits(wide_less(wide2_dot(apart, apart), wide(radius * radius))) << at;
  }
  return near;
}

// Returns the new length of the list.
SIMD_INLINE int list_row(const Liquid *liquid, int particle, int first, int end, NeighbourList *list, int count) {
  if (end - first > MAX_CANDIDATES) {
    first = CLAMP(particle - MAX_CANDIDATES / 2, first, end - MAX_CANDIDATES);
    end = first + MAX_CANDIDATES;
  }
  for (int at = first; at < end; at += CHUNK) {
    unsigned near = test_chunk(liquid, particle, at) & ((1U << MIN(end - at, CHUNK)) - 1);
    for (int part = 0; part < CHUNK; part += 4, near >>= 4) {
      Offsets4 offsets = members[near % 16] + (RowOffset)(at + part) * (RowOffset)sizeof(Float4);
      memcpy(list->rows + count, &offsets, sizeof offsets);
      count += member_counts[near % 16];
    }
    count = MIN(count, FLUID_MAX_NEIGHBOURS);
  }
  return count;
}

static void store_lists(NeighbourBlock *block, int first, NeighbourList lists[FLUID_BLOCK],
                        const int counts[FLUID_BLOCK]) {
  int most = 0;
  for (int lane = 0; lane < FLUID_BLOCK; lane++) most = MAX(most, counts[lane]);
  block->count = most;
  for (int lane = 0; lane < FLUID_BLOCK; lane++) {
    Offsets4 own = (Offsets4){0} + (RowOffset)(first + lane) * (RowOffset)sizeof(Float4);
    for (int slot = counts[lane]; slot < most; slot += 4) memcpy(lists[lane].rows + slot, &own, sizeof own);
    block->padding[lane] = (float)(most - counts[lane]);
  }
  for (int slot = 0; slot < most; slot++)
    for (int lane = 0; lane < FLUID_BLOCK; lane++) block->rows[slot][lane] = lists[lane].rows[slot];
}

void KERNEL(list_fluid_neighbours)(Liquid *liquid, int begin, int end) {
  static const uint64_t rows[3] = {0, -FLUID_NEXT_ROW, FLUID_NEXT_ROW};
  const KeyedArray *cells = &liquid->cells.entries;
  int firsts[3], ends[3];
  for (int row = 0; row < 3; row++)
    firsts[row] = ends[row] =
        first_at_or_after(cells, cells->items[(size_t)begin * FLUID_BLOCK].key + rows[row] - FLUID_COLUMNS);
  for (NeighbourBlock *block = liquid->neighbours.items + begin; begin < end; begin++, block++) {
    int counts[FLUID_BLOCK] = {0}, first = begin * FLUID_BLOCK;
    NeighbourList lists[FLUID_BLOCK];
    for (int lane = 0; lane < MIN(FLUID_BLOCK, cells->count - first); lane++) {
      int count = 0;
      for (int row = 0; row < 3; row++) {
        uint64_t key = cells->items[first + lane].key + rows[row];
        firsts[row] = advanced(cells->items, firsts[row], key - FLUID_COLUMNS);
        ends[row] = advanced(cells->items, ends[row], key + FLUID_COLUMNS + 1);
        count = list_row(liquid, first + lane, firsts[row], ends[row], &lists[lane], count);
      }
      counts[lane] = count;
    }
    store_lists(block, first, lists, counts);
  }
}
