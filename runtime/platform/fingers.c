#include "fingers.h"

void fingers_start(void) { SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "1"); }

void fingers_free(Fingers *fingers) { array_free(HEAP, fingers->down); }

// A laptop's touchpad reports fingers too, but they are not on the picture.
static bool is_on_screen(const SDL_TouchFingerEvent *touch) {
  SDL_TouchDeviceType type = SDL_GetTouchDeviceType(touch->touchId);
  return touch->touchId != SDL_MOUSE_TOUCHID && type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE &&
         type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

static Finger *find_finger(const Fingers *fingers, const SDL_TouchFingerEvent *touch) {
  array_each (finger, fingers->down)
    if (finger->screen == touch->touchId && finger->system_id == touch->fingerId) return finger;
  return NULL;
}

void fingers_take_event(Fingers *fingers, const SDL_TouchFingerEvent *touch, Vec2 size, WindowEvents *events) {
  bool lands = touch->type == SDL_FINGERDOWN && !find_finger(fingers, touch) && is_on_screen(touch);
  if (lands) array_push(HEAP, fingers->down, (Finger){touch->touchId, touch->fingerId, ++fingers->last_id});
  Finger *finger = find_finger(fingers, touch);
  if (!finger) return;
  WindowEvent event = {EVENT_FINGER, .down = touch->type != SDL_FINGERUP, .finger = finger->id,
                       .pointer = {touch->x * size.x, touch->y * size.y}};
  event.repeat = event.down && !lands;
  array_push(HEAP, *events, event);
  if (!event.down) *finger = array_pop(fingers->down);
}
