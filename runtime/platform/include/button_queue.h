// Key and mouse button changes that no tick has seen yet. A zeroed queue is empty.
#pragma once

#include "array.h"
#include "input.h"

typedef struct ButtonChange {
  int button;
  bool down;
} ButtonChange;

typedef ARRAY(ButtonChange) ButtonQueue;

void button_queue_push(ButtonQueue *queue, int button, bool down);
void button_queue_free(ButtonQueue *queue);

// Applies changes in order, up to one that would press or release a button for the second time in the coming tick.
// So two taps within one slow frame reach two ticks.
void button_queue_feed(ButtonQueue *queue, Input *input);
// Applies them all, for when no tick is coming and taps should not pile up.
void button_queue_drain(ButtonQueue *queue, Input *input);
