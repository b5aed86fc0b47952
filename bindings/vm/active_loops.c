#include "active_loops.h"

static bool is_music(const AudioCommand *play) { return play->action == AUDIO_PLAY_MUSIC; }

static bool ends(const AudioCommand *command, const AudioCommand *play) {
  switch (command->action) {
  case AUDIO_PLAY: return audio_replaces_loop(command, play);
  case AUDIO_PLAY_MUSIC:
  case AUDIO_STOP_MUSIC: return is_music(play);
  case AUDIO_STOP: return command->voice == play->voice;
  case AUDIO_END_SCENE: return !is_music(play) && !play->from_file;
  case AUDIO_ADJUST: break;
  }
  return false;
}

void active_loops_apply(ActiveLoops *active, const AudioCommand *command) {
  int kept = 0, loops = 0;
  array_each (play, *active) {
    if (ends(command, play)) continue;
    if (command->action == AUDIO_ADJUST && command->voice == play->voice) {
      play->volume = command->volume;
      play->pitch = command->pitch;
      play->pan = command->pan;
    }
    loops += !is_music(play);
    active->items[kept++] = *play;
  }
  active->count = kept;
  if (is_music(command) || (command->action == AUDIO_PLAY && command->loop && loops < VOICE_COUNT))
    array_push(HEAP, *active, *command);
}

void active_loops_copy(ActiveLoops *to, const ActiveLoops *from) {
  to->count = 0;
  array_each (play, *from) array_push(HEAP, *to, *play);
}

static bool has(const ActiveLoops *active, const AudioCommand *play) {
  array_each (other, *active) {
    if (other->action == play->action && other->voice == play->voice && other->sound == play->sound &&
        other->loop == play->loop && other->loop_start == play->loop_start && other->from_file == play->from_file)
      return true;
  }
  return false;
}

void active_loops_diff(const ActiveLoops *from, const ActiveLoops *to, AudioCommands *commands) {
  array_each (play, *from)
    if (!has(to, play)) array_push(HEAP, *commands, {AUDIO_STOP, .voice = play->voice});
  array_each (play, *to) {
    if (has(from, play)) {
      array_push(HEAP, *commands,
                 {AUDIO_ADJUST, play->voice, .volume = play->volume, .pitch = play->pitch, .pan = play->pan});
    } else if (play->loop) {
      array_push(HEAP, *commands, *play);
      array_last(*commands).fade = 0; // it began in the past
    }
  }
}
