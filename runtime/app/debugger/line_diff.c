#include "debugger/line_diff.h"

#include <stdlib.h>

#include "hash.h"
#include "heap.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// If the changed parts have more pairs of lines than this, all their lines count as edited.
enum { MAX_COMPARISONS = 1 << 24 };

typedef ARRAY(uint64_t) LineHashes;

static LineHashes hash_lines(const char *text) {
  LineHashes hashes = {0};
  if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) text += strlen(BYTE_ORDER_MARK);
  while (*text) {
    text += strspn(text, " \t");
    size_t length = strcspn(text, "\r\n");
    array_push(HEAP, hashes, hash_bytes(0, text, length));
    text += length;
    text += *text == '\r';
    text += *text == '\n';
  }
  return hashes;
}

bool lines_are_equal(const char *first, const char *second) {
  LineHashes a = hash_lines(first), b = hash_lines(second);
  bool equal = a.count == b.count && (a.count == 0 || memcmp(a.items, b.items, (size_t)a.count * sizeof *a.items) == 0);
  array_free(HEAP, a);
  array_free(HEAP, b);
  return equal;
}

// Pairs the lines from `first` up to the two ends by their longest common subsequence. `matches` gets line numbers.
static void match_middle(const LineHashes *a, const LineHashes *b, int first, int a_end, int b_end, int *matches) {
  int rows = a_end - first, columns = b_end - first;
  if ((int64_t)rows * columns > MAX_COMPARISONS) return;
  size_t stride = (size_t)columns + 1;
  uint16_t *lengths = heap_alloc(((size_t)rows + 1) * stride * sizeof *lengths); // of the subsequence from here on
  for (int i = rows - 1; i >= 0; i--) {
    for (int j = columns - 1; j >= 0; j--) {
      uint16_t *here = lengths + i * stride + j;
      *here =
          (uint16_t)(a->items[first + i] == b->items[first + j] ? here[stride + 1] + 1 : MAX(here[1], here[stride]));
    }
  }
  for (int i = 0, j = 0; i < rows && j < columns;) {
    const uint16_t *here = lengths + i * stride + j;
    bool is_same = a->items[first + i] == b->items[first + j], skips_old = here[stride] >= here[1];
    if (is_same) matches[first + i] = first + j + 1;
    i += is_same || skips_old;
    j += is_same || !skips_old;
  }
  free(lengths);
}

static void match_equal_lines(const LineHashes *a, const LineHashes *b, int *matches) {
  int first = 0, a_end = a->count, b_end = b->count;
  for (; first < MIN(a_end, b_end) && a->items[first] == b->items[first]; first++) matches[first] = first + 1;
  for (; first < MIN(a_end, b_end) && a->items[a_end - 1] == b->items[b_end - 1]; a_end--, b_end--)
    matches[a_end - 1] = b_end;
  match_middle(a, b, first, a_end, b_end, matches);
}

void lines_map(const char *before, const char *after, IntArray *numbers) {
  LineHashes a = hash_lines(before), b = hash_lines(after);
  array_fill_zeros(HEAP, *numbers, a.count + 2);
  int *number = numbers->items;
  match_equal_lines(&a, &b, number + 1);
  number[a.count + 1] = b.count + 1;
  for (int matched = 0, next = 1; next <= a.count + 1; next++) {
    if (!number[next]) continue;
    int last_edited = MAX(number[next] - 1, number[matched] + 1);
    for (int line = matched + 1; line < next; line++) number[line] = MIN(number[matched] + line - matched, last_edited);
    matched = next;
  }
  array_free(HEAP, a);
  array_free(HEAP, b);
}
