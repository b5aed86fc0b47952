#include "button_queue.h"

#include <string.h>

void button_queue_push(ButtonQueue *queue, int button, bool down) {
  array_push(HEAP, *queue, (ButtonChange){button, down});
}

void button_queue_free(ButtonQueue *queue) { array_free(HEAP, *queue); }

void button_queue_feed(ButtonQueue *queue, Input *input) {
  int fed = 0;
  for (; fed < queue->count; fed++) {
    ButtonChange change = queue->items[fed];
    if (change.down ? input_pressed(input, change.button) : input_released(input, change.button)) break;
    input_set_button(input, change.button, change.down);
  }
  queue->count -= fed;
  if (queue->count > 0) memmove(queue->items, queue->items + fed, (size_t)queue->count * sizeof *queue->items);
}

void button_queue_drain(ButtonQueue *queue, Input *input) {
  array_each (change, *queue) input_set_button(input, change->button, change->down);
  queue->count = 0;
}
