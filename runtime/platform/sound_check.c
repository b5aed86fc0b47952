#include "sound_check.h"

#include <SDL.h>
#include <vorbis/codec.h>

// Beyond these limits, converting a small file to the device's format could take gigabytes.
static const char *check_format(long rate, int channels, int64_t frames) {
  if (rate < 4000 || rate > 384000) return "its sample rate is not between 4 and 384 kHz";
  if (channels > 8) return "it has more than 8 channels";
  return frames > rate * 20 * 60 ? "it is longer than 20 minutes" : NULL;
}

static const char *check_wav(const AssetContent *file, long *rate) {
  SDL_SetHint(SDL_HINT_WAVE_TRUNCATION, "strict"); // otherwise a half-written file would be accepted as a shorter sound
  SDL_AudioSpec format;
  Uint8 *samples;
  Uint32 size;
  if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(file->bytes, (int)file->size), true, &format, &samples, &size))
    return "it is a damaged WAV file, or one in an unknown encoding";
  SDL_FreeWAV(samples);
  *rate = format.freq;
  return check_format(format.freq, format.channels, size / (format.channels * SDL_AUDIO_BITSIZE(format.format) / 8));
}

typedef struct OggReader {
  ogg_sync_state pages;
  ogg_stream_state packets;
  vorbis_info format;
  vorbis_comment comments;
} OggReader;

// Every page has a checksum and the last says that it is the last, so nothing needs decoding to find damage.
static const char *read_ogg_pages(OggReader *reader) {
  enum { VORBIS_HEADERS = 3 };
  int headers = 0;
  for (ogg_page page; ogg_sync_pageout(&reader->pages, &page) == 1;) {
    if (ogg_page_bos(&page)) ogg_stream_reset_serialno(&reader->packets, ogg_page_serialno(&page));
    if (headers < VORBIS_HEADERS) ogg_stream_pagein(&reader->packets, &page);
    for (ogg_packet packet; headers < VORBIS_HEADERS && ogg_stream_packetout(&reader->packets, &packet) == 1; headers++)
      if (vorbis_synthesis_headerin(&reader->format, &reader->comments, &packet) != 0)
        return "it is an Ogg file, but not Vorbis";
    if (ogg_page_eos(&page) && headers == VORBIS_HEADERS)
      return check_format(reader->format.rate, reader->format.channels, ogg_page_granulepos(&page));
  }
  return "it is a damaged Ogg file";
}

static const char *check_ogg(const AssetContent *file, long *rate) {
  OggReader reader;
  ogg_sync_init(&reader.pages);
  char *buffer = ogg_sync_buffer(&reader.pages, (long)file->size);
  if (!buffer) return "there is no memory for it";
  memcpy(buffer, file->bytes, file->size);
  ogg_sync_wrote(&reader.pages, (long)file->size);
  ogg_stream_init(&reader.packets, 0);
  vorbis_info_init(&reader.format);
  vorbis_comment_init(&reader.comments);
  const char *problem = read_ogg_pages(&reader);
  *rate = reader.format.rate;
  vorbis_comment_clear(&reader.comments);
  vorbis_info_clear(&reader.format);
  ogg_stream_clear(&reader.packets);
  ogg_sync_clear(&reader.pages);
  return problem;
}

static bool starts_with(const AssetContent *file, const char *magic) {
  return file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
}

static const char *inspect(const AssetContent *content, long *rate) {
  if (starts_with(content, "RIFF")) return check_wav(content, rate);
  if (starts_with(content, "OggS")) return check_ogg(content, rate);
  return "it is damaged, or neither WAV nor Ogg Vorbis";
}

const char *check_sound(AssetContent *content) { return inspect(content, &(long){0}); }

long sound_sample_rate(const AssetContent *content) {
  long rate = 0;
  inspect(content, &rate);
  return rate;
}
