#include "music.h"

#include <stdio.h>

#define EACH_PIECE(piece, music)                                                                                       \
  for (Piece *piece = (music)->pieces; (piece) < (music)->pieces + PIECE_COUNT; (piece)++)

static void free_piece(Music *music, Piece *piece) {
  mutex_lock(music->lock);
  SoundStream *stream = piece->stream;
  *piece = (Piece){0};
  mutex_unlock(music->lock);
  sound_stream_destroy(stream);
  if (music->current == piece) music->current = NULL;
}

void music_free(Music *music) { EACH_PIECE(piece, music) free_piece(music, piece); }

static void free_ended_pieces(Music *music) {
  EACH_PIECE(piece, music) {
    mutex_lock(music->lock);
    bool has_ended = !piece->voice.clip;
    mutex_unlock(music->lock);
    if (has_ended) free_piece(music, piece);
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

static void start(Music *music, AudioCommand play) {
  const char *problem;
  SoundReader *reader = sound_reader_open(&play.sound->content, &problem);
  if (!reader) {
    stop(music, play.fade);
    fprintf(stderr, "%s: cannot play it as music: %s\n", play.sound->path, problem);
    return;
  }
  SoundStream *stream =
      sound_stream_create(reader, (StreamSettings){.loops = play.loop, .loop_start = play.loop_start});
  Piece *piece = music->current = choose_piece(music);
  // Both halves of a crossfade begin under one lock, and so in the same frame.
  mutex_lock(music->lock);
  EACH_PIECE(old, music) voice_stop(&old->voice, play.fade);
  *piece = (Piece){.voice = voice_start(&play, &piece->clip),
                   .stream = stream,
                   .clip.frames = piece->buffer,
                   .version = play.sound->version};
  mutex_unlock(music->lock);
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

static void add_next(Piece *piece, double volume, Mix *mix) {
  if (piece->taken == piece->clip.count) {
    piece->clip.count = sound_stream_read(piece->stream, piece->buffer, PIECE_BUFFER_FRAMES);
    piece->taken = 0;
  }
  if (piece->clip.count > 0)
    voice_add(&piece->voice, mix_of(piece->buffer[piece->taken++]), volume, mix);
  else
    piece->voice.clip = NULL;
}

void music_mix(Music *music, double volume, StereoFrame *output, int count) {
  for (StereoFrame *frame = output; frame < output + count; frame++) {
    Mix mix = {0};
    EACH_PIECE(piece, music) {
      if (piece->voice.clip) add_next(piece, volume, &mix);
    }
    *frame = mix_to_frame(mix);
  }
}
