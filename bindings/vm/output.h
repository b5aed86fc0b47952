// All side effects of scripts go through here: printing, warning, writing files, playing sounds and rumbling.
#pragma once

#include "active_loops.h"
#include "effect_queue.h"
#include "project/disk.h"

typedef ARRAY(char) Transcript;

typedef struct Output {
  const ProjectDisk *disk;
  EffectQueue queue;
  bool holding;                            // effects wait in the queue, because what caused them may yet be undone
  bool muted;                              // sounds, rumbles and text are dropped
  bool has_lost_write;                     // a held write failed, when it was too late to tell the script
  bool mid_line;                           // standard output does not end with a newline
  bool transcribing;                       // for tests
  Transcript printed, warned;              // not terminated
  Transcript recent;                       // the end of both together, for the console
  uint64_t bytes_shown;                    // of both, in the whole run
  AudioCommands audio;                     // until the application, or a test, takes them
  ARRAY(Rumble) rumbles;                   // likewise
  ActiveLoops wanted_loops, playing_loops; // what should be playing, and what the commands given so far leave playing
  bool loops_differ;                       // those two may differ
} Output;

void output_free(Output *output);

// Queues an effect and, unless the queue is held, carries it out. `place` is a file's, from DISK_RESOLVE. Returns
// NULL, or why the file could not be written.
const char *output_emit(Output *output, EffectKind kind, const char *place, const char *text, size_t size);

void output_emit_audio(Output *output, AudioCommand command);
void output_emit_rumble(Output *output, Rumble rumble);

// Unless output is muted, starts and stops music and loops so that they match the game after muting or rewinding.
void output_catch_up(Output *output);
// Discards the audio commands from index `first` on. It is for a failed first load, so no earlier loop can be playing.
void output_retract_audio(Output *output, int first);

// Stops holding effects, and carries them out if `keep` is set. Printed text appears either way, since it may explain
// why the rest was undone.
void output_release(Output *output, bool keep);
