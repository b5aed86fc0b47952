// MP3, through libmpg123. It drops the encoder's padding from both ends, if the file says how long that is.
#include <mpg123.h>

#include "codec.h"

typedef struct Mp3 {
  MemoryFile file;
  mpg123_handle *handle;
  int channels;
} Mp3;

static ssize_t on_read(void *file, void *bytes, size_t size) {
  return (ssize_t)memory_file_read(file, bytes, (int64_t)size);
}
static off_t on_seek(void *file, off_t offset, int whence) { return (off_t)memory_file_seek(file, offset, whence); }

static void ask_for_floats(mpg123_handle *handle) {
  const long *rates;
  size_t count;
  mpg123_rates(&rates, &count);
  mpg123_format_none(handle);
  for (size_t i = 0; i < count; i++) mpg123_format(handle, rates[i], MPG123_MONO | MPG123_STEREO, MPG123_ENC_FLOAT_32);
}

static const char *open_mp3(void *state, char *bytes, size_t size, SoundFormat *format) {
  // A frame may keep its bits in those before it, which must be decoded again after a seek.
  enum { FRAMES_BEFORE_SEEK = 32 };
  Mp3 *mp3 = state;
  mp3->file = memory_file(bytes, size);
  mpg123_handle *handle = mp3->handle = mpg123_new(NULL, NULL);
  if (!handle) return "there is no memory for it";
  mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_SKIP_ID3V2, 0);
  mpg123_param(handle, MPG123_PREFRAMES, FRAMES_BEFORE_SEEK, 0);
  ask_for_floats(handle);
  mpg123_replace_reader_handle(handle, on_read, on_seek, NULL);
  if (mpg123_open_handle(handle, &mp3->file) != MPG123_OK ||
      mpg123_getformat(handle, &format->rate, &format->channels, &(int){0}) != MPG123_OK)
    return "it is a damaged MP3 file: it has no whole frame of sound";
  // Fixing the format makes the library convert any later frames that differ.
  mp3->channels = format->channels;
  mpg123_format_none(handle);
  mpg123_format(handle, format->rate, format->channels, MPG123_ENC_FLOAT_32);
  // Without the file's size to guess from, the length is the one that the header states, if it states one.
  mpg123_set_filesize(handle, 0);
  int64_t stated_mpeg_frames = mpg123_framelength(handle);
  mpg123_set_filesize(handle, (off_t)size);
  if (mpg123_scan(handle) != MPG123_OK) return asset_problem("it is a damaged MP3 file: %s", mpg123_strerror(handle));
  format->frames = mpg123_length(handle);
  format->is_lossy = true;
  // Encoders differ on whether the header's own frame counts.
  bool is_cut = mpg123_framelength(handle) + 1 < stated_mpeg_frames;
  return is_cut ? asset_problem("it is a damaged MP3 file: it is cut short at byte %zu", size) : NULL;
}

static int read_mp3(void *state, float *samples, int count) {
  const Mp3 *mp3 = state;
  size_t frame_size = (size_t)mp3->channels * sizeof(float), size = 0;
  while (mpg123_read(mp3->handle, samples, (size_t)count * frame_size, &size) == MPG123_NEW_FORMAT && size == 0)
    continue;
  return (int)(size / frame_size);
}

static void seek_mp3(void *state, int64_t frame) { mpg123_seek(((Mp3 *)state)->handle, (off_t)frame, SEEK_SET); }
static void close_mp3(void *state) { mpg123_delete(((Mp3 *)state)->handle); }

const SoundCodec mp3_codec = {sizeof(Mp3), open_mp3, read_mp3, seek_mp3, close_mp3};
