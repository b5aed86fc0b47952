#include <stdio.h>
#include <stdlib.h>

#include "hash.h"
#include "heap.h"
#include "sheet_playback.h"
#include "unit.h"

enum { TEXT_CAPACITY = 4096 };

static uint64_t seed;

static size_t random_below(size_t limit) {
  seed = hash_u64(seed, 1);
  return (size_t)(seed >> 16) % limit;
}

// Replaces a number or a word with something else, or changes or removes some bytes.
static void mutate(char *text) {
  static const char *const values[] = {"0",   "-1",   "1",    "3",    "8192", "65535", "-65535", "1e99",
                                       "0.5", "null", "true", "\"\"", "[]",   "{}",    "[[1]]"};
  size_t length = strlen(text), at = random_below(length);
  if (random_below(8) == 0) {
    text[at] = (char)(1 + random_below(UINT8_MAX));
    return;
  }
  char *colon = strchr(text + at, ':');
  if (!colon || colon[1] != ' ' || colon[2] == '{' || colon[2] == '[') return;
  char *rest = heap_format("%s", colon + strcspn(colon, ",}\n"));
  snprintf(colon, TEXT_CAPACITY - (size_t)(colon - text), ": %s%s", values[random_below(COUNT_OF(values))], rest);
  free(rest);
}

static void assert_usable(const SpriteSheet *sheet) {
  for (const SheetFrame *frame = sheet->frames; frame < sheet->frames + sheet->frame_count; frame++) {
    PixelRect pixels = frame->pixels;
    assert_true(frame->end > frame->start && frame->canvas_width > 0 && frame->canvas_height > 0);
    assert_true(pixels.x >= 0 && pixels.y >= 0 && (pixels.width > 0) == (pixels.height > 0));
    assert_true(pixels.x + pixels.width <= IMAGE_MAX_SIDE && pixels.y + pixels.height <= IMAGE_MAX_SIDE);
    assert_true(pixels.width == 0 || frame->left + pixels.width <= frame->canvas_width);
  }
  for (const SheetTag *tag = sheet->tags; tag < sheet->tags + sheet->tag_count; tag++) {
    assert_in_range(tag->last, tag->first, sheet->frame_count);
    assert_in_range(playback_frame(sheet, tag, random_below(2), (int64_t)random_below(1 << 20)), tag->first, tag->last);
    for (int frame = tag->first; frame <= tag->last; frame++)
      assert_int_equal(playback_frame(sheet, tag, true, playback_time_of(sheet, tag, frame)), frame);
  }
}

// The copy ends with the zero that follows every file, so that the sanitizers see a read past it.
static bool is_accepted(const char *text, size_t size) {
  AssetContent content = {.bytes = heap_format("%.*s", (int)size, text), .size = size};
  const char *problem = aseprite_json_decode(&content);
  if (!problem) assert_usable(content.decoded);
  free(content.bytes);
  free(content.decoded);
  free(content.warning);
  return !problem;
}

static void read_sample(char text[TEXT_CAPACITY]) {
  FILE *file = fopen("tests/lua/fixtures/hero.json", "rb");
  assert_non_null(file);
  text[fread(text, 1, TEXT_CAPACITY - 1, file)] = '\0';
  fclose(file);
}

TEST(a_file_that_is_cut_anywhere_is_refused) {
  char text[TEXT_CAPACITY];
  read_sample(text);
  size_t whole = (size_t)(strrchr(text, '}') + 1 - text);
  assert_true(is_accepted(text, whole));
  for (size_t size = 1; size < whole; size++) assert_false(is_accepted(text, size));
}

TEST(a_random_mistake_is_refused_or_leaves_a_usable_sheet) {
  enum { ROUNDS = 20000 };
  char sample[TEXT_CAPACITY], text[TEXT_CAPACITY];
  read_sample(sample);
  int accepted = 0;
  for (int round = 0; round < ROUNDS; round++) {
    memcpy(text, sample, sizeof text);
    for (size_t changes = 1 + random_below(4); changes > 0; changes--) mutate(text);
    accepted += is_accepted(text, strlen(text));
  }
  assert_in_range(accepted, ROUNDS / 10, ROUNDS * 9 / 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
      cmocka_unit_test(a_random_mistake_is_refused_or_leaves_a_usable_sheet),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
