#include "music.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "heap.h"
#include "sound_check.h"

#define EACH_PIECE(piece, music)                                                                                       \
  for (Piece *piece = (music)->pieces; (piece) < (music)->pieces + PIECE_COUNT; (piece)++)

static void free_piece(Music *music, Piece *piece) {
  mutex_lock(music->lock);
  Piece old = *piece;
  *piece = (Piece){0};
  mutex_unlock(music->lock);
  if (old.stream) Mix_FreeMusic(old.stream);
  if (old.chunk) Mix_FreeChunk(old.chunk);
  free(old.bytes);
  if (music->current == piece) music->current = NULL;
}

void music_free(Music *music) { EACH_PIECE(piece, music) free_piece(music, piece); }

static void free_ended_pieces(Music *music) {
  EACH_PIECE(piece, music) {
    mutex_lock(music->lock);
    bool has_ended = !piece->voice.clip;
    mutex_unlock(music->lock);
    if (has_ended || (piece->stream && !Mix_PlayingMusic())) free_piece(music, piece);
  }
}

static void stop(Music *music, double fade) {
  mutex_lock(music->lock);
  EACH_PIECE(piece, music) voice_stop(&piece->voice, fade);
  mutex_unlock(music->lock);
  music->current = NULL;
}

// If none is free, it frees the one that was started first.
static Piece *choose_piece(Music *music) {
  Piece *oldest = music->pieces;
  EACH_PIECE(piece, music)
  if (piece->voice.play.voice < oldest->voice.play.voice) oldest = piece;
  free_piece(music, oldest);
  return oldest;
}

static Piece load(const Asset *asset, bool is_whole) {
  const AssetContent *file = &asset->content;
  Piece piece = {.version = asset->version};
  if (!is_whole) {
    piece.bytes = memcpy(heap_alloc(file->size), file->bytes, file->size);
    piece.stream = Mix_LoadMUS_RW(SDL_RWFromConstMem(piece.bytes, (int)file->size), true);
    return piece;
  }
  piece.chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(file->bytes, (int)file->size), true);
  if (piece.chunk)
    piece.clip = (Clip){(const StereoFrame *)piece.chunk->abuf, (int)(piece.chunk->alen / sizeof(StereoFrame))};
  return piece;
}

// Resampling blends a clip's last frames with silence, which would click at each repeat. So they are faded into the
// frames that lead up to the loop point.
static void mend_join(const Piece *piece) {
  enum { JOIN_FRAMES = 64 };
  int first = voice_loop_frame(&piece->voice), count = piece->clip.count;
  StereoFrame *frames = (StereoFrame *)piece->chunk->abuf;
  if (first < JOIN_FRAMES || count - first < JOIN_FRAMES) return;
  for (int back = 1; back <= JOIN_FRAMES; back++) {
    StereoFrame end = frames[count - back], lead = frames[first - back];
    double kept = (back - 1.0) / JOIN_FRAMES;
    frames[count - back] = mix_to_frame((Mix){lead.left + (end.left - lead.left) * kept, lead.right + (end.right - lead.right) * kept});
  }
}

static void start(Music *music, AudioCommand play) {
  enum { FOR_EVER = -1, ONCE = 1 };
  bool is_whole = play.loop && play.loop_start > 0;
  EACH_PIECE(piece, music) {
    if (piece->stream && play.fade == 0) free_piece(music, piece);
    is_whole |= piece->stream != NULL;
  }
  Piece loaded = load(play.sound, is_whole);
  stop(music, play.fade);
  Piece *piece = music->current = choose_piece(music);
  loaded.voice = voice_start(&play, &loaded.clip);
  if (loaded.chunk && play.loop && sound_sample_rate(&play.sound->content) != FRAMES_PER_SECOND) mend_join(&loaded);
  loaded.voice.clip = &piece->clip;
  mutex_lock(music->lock);
  *piece = loaded;
  mutex_unlock(music->lock);
  if (!piece->chunk && (!piece->stream || Mix_PlayMusic(piece->stream, play.loop ? FOR_EVER : ONCE) != 0))
    fprintf(stderr, "%s: cannot play it as music: %s\n", play.sound->path, Mix_GetError());
}

static void play_or_continue(Music *music, const AudioCommand *play) {
  AudioCommand *playing = music->current ? &music->current->voice.play : NULL;
  if (!playing || playing->sound != play->sound || playing->loop != play->loop ||
      playing->loop_start != play->loop_start) {
    start(music, *play);
    return;
  }
  mutex_lock(music->lock);
  *playing = *play;
  mutex_unlock(music->lock);
}

void music_command(Music *music, const AudioCommand *command) {
  bool names_music = music->current && command->voice == music->current->voice.play.voice;
  if (command->action == AUDIO_PLAY_MUSIC) play_or_continue(music, command);
  if (command->action == AUDIO_STOP_MUSIC || (command->action == AUDIO_STOP && names_music)) stop(music, command->fade);
  if (command->action != AUDIO_ADJUST || !names_music) return;
  mutex_lock(music->lock);
  voice_adjust(&music->current->voice, command);
  mutex_unlock(music->lock);
}

void music_update(Music *music) {
  free_ended_pieces(music);
  if (!music->current) return;
  AudioCommand play = music->current->voice.play;
  play.fade = 0;
  int version = play.sound->version; // 0 in a past in which the file could not be read
  if (version > 0 && version != music->current->version) start(music, play);
}

void music_mix(Music *music, double volume, StereoFrame *output, int count) {
  for (StereoFrame *frame = output; frame < output + count; frame++) {
    Mix mix = {0};
    EACH_PIECE(piece, music) {
      if (!piece->voice.clip) continue;
      piece->stream ? voice_add(&piece->voice, mix_of(*frame), volume, &mix)
                    : voice_add_next(&piece->voice, volume, &mix);
    }
    *frame = mix_to_frame(mix);
  }
}
