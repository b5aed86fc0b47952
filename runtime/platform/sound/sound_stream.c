#include "sound_stream.h"

#include <math.h>
#include <samplerate.h>
#include <stdlib.h>

#include "heap.h"
#include "loop_join.h"

enum { BLOCK_FRAMES = 1024 };

struct SoundStream {
  SoundReader *reader;
  bool loops;
  int64_t loop_frame;
  SRC_STATE *resampler; // NULL at the device's own rate
  double ratio;

  // At the file's rate. The frames that follow the block are held back, in case a join comes after them.
  FloatFrame block[JOIN_FRAMES + BLOCK_FRAMES];
  int block_count, block_taken, held_count;
  // A loop that is shorter than a block is kept, so that it does not seek thousands of times a second.
  FloatFrame short_loop[BLOCK_FRAMES];
  int short_loop_count;
};

static int read_from_loop_start(SoundStream *stream, FloatFrame *frames) {
  int count = stream->short_loop_count;
  if (count == 0) {
    sound_reader_seek(stream->reader, stream->loop_frame);
    count = sound_reader_read(stream->reader, stream->short_loop, BLOCK_FRAMES);
    stream->short_loop_count = count < BLOCK_FRAMES ? count : 0;
  }
  memcpy(frames, stream->short_loop, (size_t)count * sizeof *frames);
  return count;
}

// Returns its length, which is 0 at the end.
static int next_block(SoundStream *stream) {
  int got;
  do {
    memmove(stream->block, stream->block + stream->block_count, (size_t)stream->held_count * sizeof(FloatFrame));
    FloatFrame *next = stream->block + stream->held_count;
    got = sound_reader_read(stream->reader, next, BLOCK_FRAMES);
    if (got == 0 && stream->loops) {
      got = read_from_loop_start(stream, next);
      if (MIN(stream->held_count, got) == JOIN_FRAMES && sound_reader_format(stream->reader).is_lossy)
        loop_join_smooth(next);
    }
    int total = stream->held_count + got;
    stream->held_count = got > 0 ? MIN(total, JOIN_FRAMES) : 0;
    stream->block_count = total - stream->held_count;
  } while (stream->block_count == 0 && got > 0);
  stream->block_taken = 0;
  return stream->block_count;
}

static long feed_resampler(void *context, float **samples) {
  SoundStream *stream = context;
  *samples = (float *)stream->block;
  return next_block(stream);
}

SoundStream *sound_stream_create(SoundReader *reader, StreamSettings settings) {
  SoundFormat format = sound_reader_format(reader);
  double loop_frame = round(settings.loop_start * (double)format.rate);
  SoundStream *stream = heap_alloc(sizeof *stream);
  stream->reader = reader;
  stream->loops = settings.loops;
  stream->loop_frame = loop_frame < (double)format.frames ? (int64_t)loop_frame : 0;
  stream->ratio = settings.ratio > 0 ? settings.ratio : FRAMES_PER_SECOND / (double)format.rate;
  if (format.rate == FRAMES_PER_SECOND) return stream;
  stream->resampler = src_callback_new(feed_resampler, SRC_SINC_FASTEST, 2, &(int){0}, stream);
  if (!stream->resampler) fatal("out of memory");
  return stream;
}

void sound_stream_destroy(SoundStream *stream) {
  if (!stream) return;
  if (stream->resampler) src_delete(stream->resampler);
  sound_reader_close(stream->reader);
  free(stream);
}

static int16_t to_integer(float sample) { return (int16_t)lrintf(CLAMP(sample * -INT16_MIN, INT16_MIN, INT16_MAX)); }

static int read_some(SoundStream *stream, StereoFrame *frames, int count) {
  FloatFrame resampled[BLOCK_FRAMES];
  const FloatFrame *source = resampled;
  if (stream->resampler) {
    count = (int)src_callback_read(stream->resampler, stream->ratio, MIN(count, BLOCK_FRAMES), (float *)resampled);
  } else {
    if (stream->block_taken == stream->block_count) next_block(stream);
    count = MIN(count, stream->block_count - stream->block_taken);
    source = stream->block + stream->block_taken;
    stream->block_taken += count;
  }
  for (int i = 0; i < count; i++)
    frames[i] = (StereoFrame){to_integer(source[i].sides[0]), to_integer(source[i].sides[1])};
  return count;
}

int sound_stream_read(SoundStream *stream, StereoFrame *frames, int count) {
  int total = 0;
  for (int got = 1; got > 0 && total < count; total += got) got = read_some(stream, frames + total, count - total);
  return total;
}
