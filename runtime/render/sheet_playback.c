#include "sheet_playback.h"

static int64_t duration_of(const SpriteSheet *sheet, int frame) {
  return sheet->frames[frame - 1].end - sheet->frames[frame - 1].start;
}
static int64_t whole_pass(const SpriteSheet *sheet, const SheetTag *tag) {
  return sheet->frames[tag->last - 1].end - sheet->frames[tag->first - 1].start;
}
static int opening_frame(const SheetTag *tag) { return tag->is_reversed ? tag->last : tag->first; }
static int turning_frame(const SheetTag *tag) { return tag->is_reversed ? tag->first : tag->last; }
static bool turns(const SheetTag *tag) { return tag->is_ping_pong && tag->first < tag->last; }

int64_t playback_period(const SpriteSheet *sheet, const SheetTag *tag) {
  int64_t pass = whole_pass(sheet, tag);
  return turns(tag) ? 2 * pass - duration_of(sheet, tag->first) - duration_of(sheet, tag->last) : pass;
}

int64_t playback_end(const SpriteSheet *sheet, const SheetTag *tag, bool loops) {
  if (loops && tag->repeats == 0) return INT64_MAX;
  int passes = tag->repeats > 0 ? tag->repeats : turns(tag) ? 2 : 1;
  if (!turns(tag)) return passes * whole_pass(sheet, tag);
  return passes / 2 * playback_period(sheet, tag) +
         (passes % 2 ? whole_pass(sheet, tag) : duration_of(sheet, opening_frame(tag)));
}

// The frame that is `time` into a pass over all of the tag's frames.
static int frame_in_pass(const SpriteSheet *sheet, const SheetTag *tag, bool is_backwards, int64_t time) {
  int64_t moment =
      is_backwards ? sheet->frames[tag->last - 1].end - 1 - time : sheet->frames[tag->first - 1].start + time;
  int low = tag->first, high = tag->last;
  while (low < high) {
    int middle = (low + high) / 2;
    if (moment < sheet->frames[middle - 1].end)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

int playback_frame(const SpriteSheet *sheet, const SheetTag *tag, bool loops, int64_t time) {
  int64_t last_moment = playback_end(sheet, tag, loops) - 1, pass = whole_pass(sheet, tag);
  time = MIN(time, last_moment) % playback_period(sheet, tag);
  if (time < pass) return frame_in_pass(sheet, tag, tag->is_reversed, time);
  return frame_in_pass(sheet, tag, !tag->is_reversed, time - pass + duration_of(sheet, turning_frame(tag)));
}

int64_t playback_time_of(const SpriteSheet *sheet, const SheetTag *tag, int frame) {
  const SheetFrame *frames = sheet->frames;
  return tag->is_reversed ? frames[tag->last - 1].end - frames[frame - 1].end
                          : frames[frame - 1].start - frames[tag->first - 1].start;
}
