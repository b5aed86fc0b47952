#include "music.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "heap.h"

void music_stop(Music *music) {
  if (music->stream) Mix_FreeMusic(music->stream);
  free(music->bytes);
  *music = (Music){0};
}

void music_set_volume(Music *music, double volume) {
  music->play.volume = volume;
  Mix_VolumeMusic((int)lround(volume * MIX_MAX_VOLUME));
}

static void start(Music *music, AudioCommand play) {
  enum { FOR_EVER = -1, ONCE = 1 };
  music_stop(music);
  const AssetContent *file = &play.sound->content;
  music->play = play;
  music->version = play.sound->version;
  music->bytes = memcpy(heap_alloc(file->size), file->bytes, file->size);
  music->stream = Mix_LoadMUS_RW(SDL_RWFromConstMem(music->bytes, (int)file->size), true);
  music_set_volume(music, play.volume);
  if (!music->stream || Mix_PlayMusic(music->stream, play.loop ? FOR_EVER : ONCE) != 0)
    fprintf(stderr, "%s: cannot play it as music: %s\n", play.sound->path, Mix_GetError());
}

static bool is_playing(const Music *music) { return music->stream && Mix_PlayingMusic(); }

void music_play(Music *music, const AudioCommand *play) {
  if (is_playing(music) && music->play.sound == play->sound && music->play.loop == play->loop) {
    music->play = *play;
    music_set_volume(music, play->volume);
  } else {
    start(music, *play);
  }
}

void music_follow_saves(Music *music) {
  if (!is_playing(music)) return;
  int version = music->play.sound->version; // 0 in a past in which the file could not be read
  if (version > 0 && version != music->version) start(music, music->play);
}
