// Tracker modules, through libopenmpt.
#include <libopenmpt/libopenmpt.h>

#include "codec.h"

typedef struct Module {
  openmpt_module *song;
  bool has_ended;
} Module;

static const char *open_module(void *state, char *bytes, size_t size, SoundFormat *format) {
  static const openmpt_module_initial_ctl settings[] = {
      {"play.at_end", "continue"}, {"seek.sync_samples", "1"}, {NULL, NULL}};
  openmpt_module *song = ((Module *)state)->song = openmpt_module_create_from_memory2(
      bytes, size, openmpt_log_func_silent, NULL, openmpt_error_func_ignore, NULL, NULL, NULL, settings);
  if (!song) return "it is damaged, or neither WAV, Ogg, MP3, FLAC nor a tracker module";
  double seconds = MIN(openmpt_module_get_duration_seconds(song), MAX_SOUND_SECONDS + 1);
  *format = (SoundFormat){FRAMES_PER_SECOND, 2, (int64_t)(seconds * FRAMES_PER_SECOND), .is_length_estimated = true};
  return NULL;
}

static int read_module(void *state, float *samples, int count) {
  Module *module = state;
  size_t got = openmpt_module_read_interleaved_float_stereo(module->song, FRAMES_PER_SECOND, (size_t)count, samples);
  module->has_ended = got == 0;
  return (int)got;
}

// From its end, a module goes on by itself from its own restart position, with its notes still ringing.
static void seek_module(void *state, int64_t frame) {
  const Module *module = state;
  if (frame > 0 || !module->has_ended)
    openmpt_module_set_position_seconds(module->song, (double)frame / FRAMES_PER_SECOND);
}

static void close_module(void *state) {
  const Module *module = state;
  if (module->song) openmpt_module_destroy(module->song);
}

const SoundCodec module_codec = {sizeof(Module), open_module, read_module, seek_module, close_module};
