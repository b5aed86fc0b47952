#include "button_queue.h"

#include <string.h>

#include "utf8.h"

void button_queue_push(ButtonQueue *queue, int button, bool down) {
  array_push(HEAP, *queue, (ButtonChange){.button = button, .down = down});
}

void button_queue_push_text(ButtonQueue *queue, const char *text) {
  while (*text) {
    ButtonChange typed = {.button = -1};
    size_t size = 0;
    do {
      typed.text[size++] = *text++;
    } while (utf8_continues(*text) && size < sizeof typed.text - 1);
    array_push(HEAP, *queue, typed);
  }
}

void button_queue_free(ButtonQueue *queue) { array_free(HEAP, *queue); }

// Returns false if the change has to wait for a later tick.
static bool apply(const ButtonChange *change, Input *input) {
  size_t size = strlen(change->text);
  if (size > 0) return input_add_text(input, change->text, size) > 0;
  if (change->down ? input_pressed(input, change->button) : input_released(input, change->button)) return false;
  input_set_button(input, change->button, change->down);
  return true;
}

static bool edits_text(const ButtonChange *change) {
  static const char *const names[] = {"backspace", "delete", "left",  "right",   "up",     "down",  "home",
                                      "end",       "tab",    "enter", "kpenter", "escape", "mouse1"};
  for (size_t i = 0; change->down && i < COUNT_OF(names); i++)
    if (change->button == input_button_named(names[i])) return true;
  return false;
}

void button_queue_feed(ButtonQueue *queue, Input *input, bool typing) {
  int fed = 0;
  for (bool edited = false; !edited && fed < queue->count && apply(&queue->items[fed], input); fed++)
    edited = typing && edits_text(&queue->items[fed]);
  queue->count -= fed;
  if (queue->count > 0) memmove(queue->items, queue->items + fed, (size_t)queue->count * sizeof *queue->items);
}

void button_queue_drain(ButtonQueue *queue, Input *input) {
  array_each (change, *queue) input_set_button(input, change->button, change->down);
  queue->count = 0;
}
