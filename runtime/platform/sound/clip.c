#include "clip.h"

#include <math.h>
#include <stdlib.h>

#include "heap.h"

enum { READ_FRAMES = 4096 };
// Even at the lowest rate, the start of a sound and the smoothing of a join reach less than half this far.
enum { OVERLAP_FRAMES = 2048 };

// It closes the reader.
static StereoFrame *read_up_to(SoundReader *reader, StreamSettings settings, int most, int *count) {
  SoundStream *stream = sound_stream_create(reader, settings);
  StereoFrame *frames = heap_alloc((size_t)most * sizeof *frames);
  *count = sound_stream_read(stream, frames, most);
  sound_stream_destroy(stream);
  return frames;
}

static Clip read_once(SoundReader *reader) {
  SoundFormat format = sound_reader_format(reader);
  int64_t expected = MAX(format.frames, 0) * FRAMES_PER_SECOND / format.rate;
  int64_t margin = format.is_length_estimated ? expected / 16 + FRAMES_PER_SECOND : 1;
  Clip clip = {0};
  clip.frames = read_up_to(reader, (StreamSettings){0}, (int)(expected + margin), &clip.count);
  return clip;
}

static int16_t blend(int from, int to, double fraction) { return (int16_t)lround(from + (to - from) * fraction); }

// A loop is seldom a whole number of the device's frames long, so it is stretched to the nearest. A short one is first
// repeated for a second, which keeps the change of pitch far too small to hear.
static Clip read_loop(SoundReader *reader, int64_t length) {
  long rate = sound_reader_format(reader).rate;
  length *= (rate + length - 1) / length;
  int period = (int)llround((double)length * FRAMES_PER_SECOND / (double)rate);
  StreamSettings settings = {.loops = true, .ratio = period / (double)length};
  int count;
  StereoFrame *frames = read_up_to(reader, settings, period + OVERLAP_FRAMES, &count);
  if (count < period + OVERLAP_FRAMES) return (Clip){frames, count, 0};
  // A module's second pass need not equal its first, so it is faded into that.
  for (int i = OVERLAP_FRAMES / 2; i < OVERLAP_FRAMES; i++) {
    StereoFrame first = frames[i], *second = &frames[period + i];
    double fraction = 2.0 * (i + 1) / OVERLAP_FRAMES - 1;
    *second = (StereoFrame){blend(second->left, first.left, fraction), blend(second->right, first.right, fraction)};
  }
  return (Clip){frames, count, OVERLAP_FRAMES};
}

static int64_t count_frames(const AssetContent *file) {
  SoundReader *reader = sound_reader_open(file, &(const char *){NULL});
  FloatFrame frames[READ_FRAMES];
  int64_t count = 0;
  for (int got; reader && (got = sound_reader_read(reader, frames, READ_FRAMES)) > 0;) count += got;
  sound_reader_close(reader);
  return count;
}

const char *clip_decode(const AssetContent *file, bool loops, Clip *clip) {
  const char *problem;
  SoundReader *reader = sound_reader_open(file, &problem);
  if (!reader) return problem;
  SoundFormat format = sound_reader_format(reader);
  int64_t length = loops && format.is_length_estimated ? count_frames(file) : format.frames;
  *clip = loops && length > 0 ? read_loop(reader, length) : read_once(reader);
  return NULL;
}

void clip_free(Clip *clip) {
  free((void *)clip->frames);
  *clip = (Clip){0};
}
