#include "effect_queue.h"

#include <stdlib.h>
#include <string.h>

#include "heap.h"

static char *copy_text(const char *text, size_t size) { return memcpy(heap_alloc(size + 1), text, size); }

void effect_queue_push(EffectQueue *queue, EffectKind kind, const char *path, const char *text, size_t size) {
  array_push(HEAP, *queue, {kind, path ? copy_text(path, strlen(path)) : NULL, copy_text(text, size), .size = size});
}

void effect_queue_push_audio(EffectQueue *queue, AudioCommand command) {
  array_push(HEAP, *queue, {EFFECT_AUDIO, .audio = command});
}

void effect_queue_push_rumble(EffectQueue *queue, Rumble rumble) {
  array_push(HEAP, *queue, {EFFECT_RUMBLE, .rumble = rumble});
}

void effect_queue_clear(EffectQueue *queue) {
  array_each (effect, *queue) {
    free(effect->path);
    free(effect->text);
  }
  queue->count = 0;
}

void effect_queue_free(EffectQueue *queue) {
  effect_queue_clear(queue);
  array_free(HEAP, *queue);
}
