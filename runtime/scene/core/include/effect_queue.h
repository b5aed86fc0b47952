// A tick's side effects: output, file writes, sound and rumble. The simulation only queues them. The application
// performs them, or drops them when the tick is being simulated again. The queue is outside the arenas, and a zeroed
// one is empty.
#pragma once

#include "audio_command.h"
#include "input.h"

typedef enum EffectKind {
  EFFECT_PRINT,
  EFFECT_WARNING,
  EFFECT_WRITE_FILE,
  EFFECT_APPEND_FILE,
  EFFECT_AUDIO,
  EFFECT_RUMBLE
} EffectKind;

typedef struct Effect {
  EffectKind kind;
  char *path; // of a file; otherwise NULL
  char *text; // `size` bytes, which may include zeros, and then a zero
  size_t size;
  AudioCommand audio; // of an EFFECT_AUDIO, which has no text
  Rumble rumble;      // of an EFFECT_RUMBLE, likewise
} Effect;

typedef ARRAY(Effect) EffectQueue;

// Copies the path and the text.
void effect_queue_push(EffectQueue *queue, EffectKind kind, const char *path, const char *text, size_t size);
void effect_queue_push_audio(EffectQueue *queue, AudioCommand command);
void effect_queue_push_rumble(EffectQueue *queue, Rumble rumble);
void effect_queue_clear(EffectQueue *queue);
void effect_queue_free(EffectQueue *queue);
