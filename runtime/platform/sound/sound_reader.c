#include "sound_reader.h"

#include <SDL.h>
#include <stdlib.h>

#include "heap.h"

enum { READ_FRAMES = 512 };

struct SoundReader {
  const SoundCodec *codec;
  void *state;
  char *bytes;
  SoundFormat format;
  SDL_AudioCVT to_stereo;
  int64_t position; // in frames
  bool has_ended;
};

static bool starts_with_mpeg_frame(const AssetContent *file) {
  enum { SYNC_BITS = 0xe0 }; // in the second byte
  return file->size >= 2 && asset_content_has(file, 0, "\xff") && ((uint8_t)file->bytes[1] & SYNC_BITS) == SYNC_BITS;
}

// Modules come last, because some kinds have no signature.
static const SoundCodec *codec_for(const AssetContent *file) {
  if (asset_content_has(file, 0, "RIFF")) return &wav_codec;
  if (asset_content_has(file, 0, "OggS")) return &ogg_codec;
  if (asset_content_has(file, 0, "fLaC")) return &flac_codec;
  return asset_content_has(file, 0, "ID3") || starts_with_mpeg_frame(file) ? &mp3_codec : &module_codec;
}

// Beyond these limits, converting a small file to the device's format could take gigabytes.
static const char *check_format(SoundFormat format) {
  if (format.rate < 4000 || format.rate > 384000) return "its sample rate is not between 4 and 384 kHz";
  if (format.channels > MAX_SOUND_CHANNELS) return "it has more than 8 channels";
  return format.frames > (int64_t)format.rate * MAX_SOUND_SECONDS ? "it is longer than 20 minutes" : NULL;
}

SoundReader *sound_reader_open(const AssetContent *file, const char **problem) {
  SoundReader *reader = heap_alloc(sizeof *reader);
  reader->codec = codec_for(file);
  reader->state = heap_alloc(reader->codec->state_size);
  reader->bytes = heap_copy(file->bytes, file->size);
  *problem = reader->codec->open(reader->state, reader->bytes, file->size, &reader->format);
  if (!*problem) *problem = check_format(reader->format);
  if (!*problem && SDL_BuildAudioCVT(&reader->to_stereo, AUDIO_F32SYS, (Uint8)reader->format.channels,
                                     FRAMES_PER_SECOND, AUDIO_F32SYS, 2, FRAMES_PER_SECOND) < 0)
    *problem = asset_problem("its %d channels cannot be mixed down to two", reader->format.channels);
  if (!*problem) return reader;
  sound_reader_close(reader);
  return NULL;
}

void sound_reader_close(SoundReader *reader) {
  if (!reader) return;
  reader->codec->close(reader->state);
  free(reader->state);
  free(reader->bytes);
  free(reader);
}

SoundFormat sound_reader_format(const SoundReader *reader) { return reader->format; }

// A file of floats may hold anything.
static float tame(float sample) { return isnan(sample) ? 0 : CLAMP(sample, -4.0F, 4.0F); }

static int read_some(SoundReader *reader, FloatFrame *frames, int count) {
  const SoundFormat *format = &reader->format;
  int64_t end = format->is_length_estimated ? (int64_t)format->rate * MAX_SOUND_SECONDS : format->frames;
  count = (int)MIN(MIN(count, READ_FRAMES), end - reader->position);
  float samples[READ_FRAMES * MAX_SOUND_CHANNELS];
  int got = count > 0 ? reader->codec->read(reader->state, samples, count) : 0;
  if (got <= 0) return 0;
  reader->to_stereo.buf = (Uint8 *)samples;
  reader->to_stereo.len = got * format->channels * (int)sizeof(float);
  SDL_ConvertAudio(&reader->to_stereo);
  reader->to_stereo.buf = NULL;
  for (int i = 0; i < got; i++) frames[i] = (FloatFrame){{tame(samples[2 * i]), tame(samples[2 * i + 1])}};
  reader->position += got;
  return got;
}

int sound_reader_read(SoundReader *reader, FloatFrame *frames, int count) {
  int total = 0;
  while (total < count && !reader->has_ended) {
    int got = read_some(reader, frames + total, count - total);
    reader->has_ended = got == 0;
    total += got;
  }
  return total;
}

void sound_reader_seek(SoundReader *reader, int64_t frame) {
  reader->codec->seek(reader->state, frame);
  reader->position = frame;
  reader->has_ended = false;
}

const char *check_sound(AssetContent *content) {
  const char *problem;
  SoundReader *reader = sound_reader_open(content, &problem);
  if (reader && reader->format.warning) content->warning = heap_format("%s", reader->format.warning);
  sound_reader_close(reader);
  return problem;
}
