// Button changes and typed text that no tick has seen yet. A zeroed queue is empty.
#pragma once

#include "array.h"
#include "input.h"

typedef struct ButtonChange {
  int button;
  bool down;
  char text[5]; // a typed character, or "" if this is a button
} ButtonChange;

typedef ARRAY(ButtonChange) ButtonQueue;

void button_queue_push(ButtonQueue *queue, int button, bool down);
void button_queue_push_text(ButtonQueue *queue, const char *text);
void button_queue_free(ButtonQueue *queue);

// Applies changes in order, up to one that would press or release a button for the second time in the coming tick.
// So two taps within one slow frame reach two ticks. While the player is `typing`, it also stops after a key that edits
// text, so a game that takes a tick's text before its keys gets them all in order.
void button_queue_feed(ButtonQueue *queue, Input *input, bool typing);
// Applies all of the buttons and drops the text, for when no tick is coming and taps should not pile up.
void button_queue_drain(ButtonQueue *queue, Input *input);
