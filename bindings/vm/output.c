#include "output.h"

#include <stdio.h>
#include <string.h>

#include "standard_streams.h"

enum {
  TRANSCRIPT_LIMIT = 64 << 20,
  RECENT_BYTES = 64 << 10,
  AUDIO_BACKLOG_LIMIT = 1 << 20,
  RUMBLE_BACKLOG_LIMIT = 1 << 16
};

void output_free(Output *output) {
  effect_queue_free(&output->queue);
  array_free(HEAP, output->printed);
  array_free(HEAP, output->warned);
  array_free(HEAP, output->recent);
  array_free(HEAP, output->audio);
  array_free(HEAP, output->rumbles);
  array_free(HEAP, output->wanted_loops);
  array_free(HEAP, output->playing_loops);
}

static void transcribe(Transcript *transcript, const Effect *effect) {
  int start = transcript->count, size = (int)MIN(effect->size, (size_t)(TRANSCRIPT_LIMIT - start));
  if (size == 0) return;
  array_resize(HEAP, *transcript, start + size);
  memcpy(transcript->items + start, effect->text, (size_t)size);
}

static void keep_recent(Output *output, const Effect *effect) {
  Transcript *recent = &output->recent;
  output->bytes_shown += effect->size;
  Effect tail = {.size = MIN(effect->size, (size_t)RECENT_BYTES)};
  tail.text = effect->text + (effect->size - tail.size);
  transcribe(recent, &tail);
  if (recent->count <= 2 * RECENT_BYTES) return;
  memmove(recent->items, recent->items + recent->count - RECENT_BYTES, RECENT_BYTES);
  recent->count = RECENT_BYTES;
}

static void sound(Output *output, const AudioCommand *command) {
  active_loops_apply(&output->wanted_loops, command);
  if (output->muted || output->audio.count >= AUDIO_BACKLOG_LIMIT) {
    output->loops_differ = true;
    return;
  }
  active_loops_apply(&output->playing_loops, command);
  array_push(HEAP, output->audio, *command);
}

void output_catch_up(Output *output) {
  if (!output->loops_differ || output->muted || output->audio.count >= AUDIO_BACKLOG_LIMIT) return;
  active_loops_diff(&output->playing_loops, &output->wanted_loops, &output->audio);
  active_loops_copy(&output->playing_loops, &output->wanted_loops);
  output->loops_differ = false;
}

void output_retract_audio(Output *output, int first) {
  output->audio.count = first;
  output->wanted_loops.count = 0;
  if (!output->muted) output->playing_loops.count = 0;
}

static const char *carry_out(Output *output, const Effect *effect) {
  if (effect->kind == EFFECT_AUDIO) {
    sound(output, &effect->audio);
    return NULL;
  }
  if (effect->kind == EFFECT_WRITE_FILE)
    return disk_write(output->disk, DISK_WRITE, effect->path, effect->text, effect->size);
  if (effect->kind == EFFECT_APPEND_FILE)
    return disk_write(output->disk, DISK_APPEND, effect->path, effect->text, effect->size);
  if (output->muted) return NULL;
  if (effect->kind == EFFECT_RUMBLE) {
    if (output->rumbles.count < RUMBLE_BACKLOG_LIMIT) array_push(HEAP, output->rumbles, effect->rumble);
    return NULL;
  }
  bool is_print = effect->kind == EFFECT_PRINT;
  if (is_print)
    standard_output_write(effect->text, effect->size);
  else
    fwrite(effect->text, 1, effect->size, stderr);
  if (is_print && memchr(effect->text, '\n', effect->size)) standard_output_flush();
  if (is_print && effect->size > 0) output->mid_line = effect->text[effect->size - 1] != '\n';
  keep_recent(output, effect);
  if (output->transcribing) transcribe(is_print ? &output->printed : &output->warned, effect);
  return NULL;
}

static const char *carry_out_unless_held(Output *output) {
  if (output->holding) return NULL;
  const char *problem = carry_out(output, &array_last(output->queue));
  effect_queue_clear(&output->queue);
  return problem;
}

const char *output_emit(Output *output, EffectKind kind, const char *place, const char *text, size_t size) {
  effect_queue_push(&output->queue, kind, place, text, size);
  return carry_out_unless_held(output);
}

void output_emit_audio(Output *output, AudioCommand command) {
  effect_queue_push_audio(&output->queue, command);
  carry_out_unless_held(output);
}

void output_emit_rumble(Output *output, Rumble rumble) {
  effect_queue_push_rumble(&output->queue, rumble);
  carry_out_unless_held(output);
}

void output_release(Output *output, bool keep) {
  array_each (effect, output->queue) {
    const char *problem = keep || effect->kind == EFFECT_PRINT ? carry_out(output, effect) : NULL;
    if (problem) fprintf(stderr, "%s: cannot write it: %s\n", effect->path, problem);
    output->has_lost_write |= problem != NULL;
  }
  effect_queue_clear(&output->queue);
  output->holding = false;
}
