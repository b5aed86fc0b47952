// WAV, FLAC, Ogg Vorbis and Opus, through libsndfile.
#include <sndfile.h>

#include "codec.h"
#include "ogg_links.h"
#include "wav_header.h"

enum { SKIPPED_FRAMES = 512 }; // in one read

// libsndfile reads only the first link of an Ogg file, so it is given each as a file. Other formats are one link.
typedef struct Chain {
  const char *bytes;
  OggLinks links;
  int link;
  MemoryFile file; // the link's bytes
  SNDFILE *handle;
  SF_INFO info;
  bool can_seek;
} Chain;

static sf_count_t on_size(void *file) { return ((MemoryFile *)file)->size; }
static sf_count_t on_seek(sf_count_t offset, int whence, void *file) { return memory_file_seek(file, offset, whence); }
static sf_count_t on_read(void *bytes, sf_count_t size, void *file) { return memory_file_read(file, bytes, size); }
static sf_count_t on_tell(void *file) { return ((MemoryFile *)file)->position; }

static bool open_link(Chain *chain, int link) {
  if (chain->handle) sf_close(chain->handle);
  int start = link > 0 ? chain->links.ends.items[link - 1] : 0;
  chain->link = link;
  chain->file = memory_file(chain->bytes + start, (size_t)(chain->links.ends.items[link] - start));
  chain->info = (SF_INFO){0};
  chain->handle =
      sf_open_virtual(&(SF_VIRTUAL_IO){on_size, on_seek, on_read, NULL, on_tell}, SFM_READ, &chain->info, &chain->file);
  return chain->handle;
}

static void reorder_ogg_channels(float *samples, int count, int channels) {
  // For each channel of a WAV file, the one that has it in Vorbis and Opus.
  static const int sources[MAX_SOUND_CHANNELS + 1][MAX_SOUND_CHANNELS] = {
      [3] = {0, 2, 1},          [4] = {0, 1, 2, 3},          [5] = {0, 2, 1, 3, 4},
      [6] = {0, 2, 1, 5, 3, 4}, [7] = {0, 2, 1, 6, 5, 3, 4}, [8] = {0, 2, 1, 7, 5, 6, 3, 4},
  };
  for (float *frame = samples; frame < samples + count * channels; frame += channels) {
    float stored[MAX_SOUND_CHANNELS];
    memcpy(stored, frame, (size_t)channels * sizeof(float));
    for (int i = 0; i < channels; i++) frame[i] = stored[sources[channels][i]];
  }
}

static int read_chain(void *state, float *samples, int count) {
  Chain *chain = state;
  while (chain->handle) {
    int got = (int)sf_readf_float(chain->handle, samples, count);
    if ((chain->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG && chain->info.channels > 2)
      reorder_ogg_channels(samples, got, chain->info.channels);
    if (got > 0 || chain->link + 1 == chain->links.ends.count) return got;
    open_link(chain, chain->link + 1);
  }
  return 0;
}

// Returns how many frames there were.
static int64_t skip(Chain *chain, int64_t frames) {
  float samples[SKIPPED_FRAMES * MAX_SOUND_CHANNELS];
  int64_t skipped = 0;
  for (int got = 1; got > 0 && skipped < frames; skipped += got)
    got = read_chain(chain, samples, (int)MIN(frames - skipped, SKIPPED_FRAMES));
  return skipped;
}

// The frame to jump to, from which decoding reaches `frame` exactly.
static int64_t landing_before(const Chain *chain, int64_t frame) {
  enum { LARGEST_VORBIS_BLOCK = 8192 };
  int encoding = chain->info.format & SF_FORMAT_SUBMASK;
  // Opus takes a while to settle on the right levels.
  if (encoding == SF_FORMAT_OPUS) return frame - chain->info.samplerate / 4;
  if (encoding != SF_FORMAT_VORBIS) return frame;
  // libsndfile misses a frame that is in the last page.
  int64_t last_page = chain->info.frames - MIN(chain->links.last_page_granules, chain->info.frames);
  return MIN(frame, last_page - LARGEST_VORBIS_BLOCK);
}

static void seek_chain(void *state, int64_t frame) {
  Chain *chain = state;
  int64_t landing = landing_before(chain, frame);
  if (chain->can_seek && landing > 0) {
    sf_seek(chain->handle, landing, SEEK_SET);
    skip(chain, frame - landing);
  } else if (open_link(chain, 0)) {
    skip(chain, frame);
  }
}

static void close_chain(void *state) {
  Chain *chain = state;
  if (chain->handle) sf_close(chain->handle);
  array_free(HEAP, chain->links.ends);
}

static bool is_lossless(int encoding) {
  return encoding == SF_FORMAT_PCM_S8 || encoding == SF_FORMAT_PCM_U8 || encoding == SF_FORMAT_PCM_16 ||
         encoding == SF_FORMAT_PCM_24 || encoding == SF_FORMAT_PCM_32 || encoding == SF_FORMAT_FLOAT ||
         encoding == SF_FORMAT_DOUBLE;
}

static const char *refusal(const char *kind) {
  return asset_problem("it is a damaged %s file, or one in an unknown encoding: %s", kind, sf_strerror(NULL));
}

static const char *open_chain(Chain *chain, const char *bytes, const char *kind, SoundFormat *format) {
  chain->bytes = bytes;
  if (!open_link(chain, 0)) return refusal(kind);
  SF_INFO info = chain->info;
  chain->can_seek = info.seekable && chain->links.ends.count == 1;
  *format = (SoundFormat){info.samplerate, info.channels, info.frames,
                          .is_lossy = !is_lossless(info.format & SF_FORMAT_SUBMASK)};
  return NULL;
}

static const char *open_wav(void *state, char *bytes, size_t size, SoundFormat *format) {
  Chain *chain = state;
  WavSizes sizes = wav_header_settle((uint8_t *)bytes, size);
  if (sizes.is_cut) return asset_problem("it is a damaged WAV file: it is cut short at byte %zu", size);
  array_push(HEAP, chain->links.ends, (int)size);
  const char *problem = open_chain(chain, bytes, "WAV", format);
  if (problem) return problem;
  // ADPCM comes in blocks, and the last is padded. Some programs state a length that is far out, so it may only trim
  // that.
  enum { MAX_BLOCK_FRAMES = 8192 };
  if (format->is_lossy && sizes.stated_frames > MAX(format->frames - MAX_BLOCK_FRAMES, 0))
    format->frames = MIN(format->frames, sizes.stated_frames);
  return NULL;
}

static const char *open_flac(void *state, char *bytes, size_t size, SoundFormat *format) {
  Chain *chain = state;
  array_push(HEAP, chain->links.ends, (int)size);
  const char *problem = open_chain(chain, bytes, "FLAC", format);
  if (problem) return problem;
  bool is_whole;
  if (format->frames == SF_COUNT_MAX) { // it was written to a pipe
    chain->can_seek = false;
    format->frames = skip(chain, (int64_t)format->rate * MAX_SOUND_SECONDS + 1);
    is_whole = format->frames > 0;
  } else {
    is_whole = sf_seek(chain->handle, format->frames - 1, SEEK_SET) >= 0 && skip(chain, 1) == 1;
  }
  seek_chain(chain, 0);
  return is_whole ? NULL : asset_problem("it is a damaged FLAC file: it is cut short at byte %zu", size);
}

static const char *open_ogg(void *state, char *bytes, size_t size, SoundFormat *format) {
  enum { MAX_LINKS = 1000 };
  Chain *chain = state;
  const char *problem = ogg_find_links(bytes, size, &chain->links);
  if (!problem) problem = open_chain(chain, bytes, "Ogg", format);
  if (problem || chain->links.ends.count == 1) return problem;
  if (chain->links.ends.count > MAX_LINKS) return "it chains more than 1000 recordings";
  for (int link = 1; link < chain->links.ends.count; link++) {
    if (!open_link(chain, link) || chain->info.samplerate != format->rate || chain->info.channels != format->channels) {
      chain->links.ends.count = link;
      format->warning = "it chains recordings that differ in format, and is played only up to the first change";
    } else {
      format->frames = CLAMP(format->frames, 0, INT32_MAX) + CLAMP(chain->info.frames, 0, INT32_MAX);
    }
  }
  seek_chain(chain, 0);
  return NULL;
}

const SoundCodec wav_codec = {sizeof(Chain), open_wav, read_chain, seek_chain, close_chain};
const SoundCodec flac_codec = {sizeof(Chain), open_flac, read_chain, seek_chain, close_chain};
const SoundCodec ogg_codec = {sizeof(Chain), open_ogg, read_chain, seek_chain, close_chain};
