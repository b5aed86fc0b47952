#include "input_devices.h"

#include "heap.h"
#include "window_state.h"

enum { USUAL_REFRESH_RATE = 60 };

void input_devices_start(void) {
  window_accept_text(false);
  gamepads_start();
  fingers_start();
}

void input_devices_free(InputDevices *devices) {
  gamepads_free(&devices->gamepads);
  fingers_free(&devices->fingers);
}

static double ui_units_per_point(const Window *window) {
  int height;
  SDL_GetWindowSize(window->handle, NULL, &height);
  return (double)SCREEN_HEIGHT / MAX(height, 1);
}

static double ui_width(const Window *window) {
  int width;
  SDL_GetWindowSize(window->handle, &width, NULL);
  return MAX(width, 1) * ui_units_per_point(window);
}

// A captured mouse points at the centre.
static Vec2 pointer_at(const Window *window, int x, int y) {
  if (SDL_GetRelativeMouseMode()) return (Vec2){ui_width(window) / 2, SCREEN_HEIGHT / 2.0};
  return vec2_scale((Vec2){x, y}, ui_units_per_point(window));
}

static void add_event(WindowEvents *events, WindowEvent event, unsigned modifiers) {
  event.control = modifiers & (KMOD_CTRL | KMOD_GUI);
  event.shift = modifiers & KMOD_SHIFT;
  array_push(HEAP, *events, event);
}

// One key does not tell: Dvorak has punctuation where Hebrew and Greek have it, but has the Latin letters elsewhere.
static bool layout_is_latin(void) {
  int latin = 0;
  for (SDL_Scancode code = SDL_SCANCODE_A; code <= SDL_SCANCODE_Z; code++) {
    SDL_Keycode label = SDL_GetKeyFromScancode(code);
    latin += label >= 'a' && label <= 'z';
  }
  return 2 * latin > SDL_SCANCODE_Z - SDL_SCANCODE_A;
}

static int shortcut_letter(const SDL_Keysym *key) {
  bool is_letter_on_us_layout = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
  return is_letter_on_us_layout && !layout_is_latin() ? 'a' + (int)key->scancode - SDL_SCANCODE_A : key->sym;
}

static void add_key(WindowEvents *events, const SDL_KeyboardEvent *key) {
  int code = key->keysym.scancode;
  if (code == SDL_SCANCODE_UNKNOWN || code >= INPUT_KEY_COUNT) return;
  WindowEvent event = {EVENT_KEY, code, key->state == SDL_PRESSED, key->repeat,
                       .letter = shortcut_letter(&key->keysym)};
  add_event(events, event, key->keysym.mod);
}

static void add_click(const Window *window, WindowEvents *events, const SDL_MouseButtonEvent *click) {
  static const Uint8 in_our_order[INPUT_MOUSE_COUNT] = {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE,
                                                        SDL_BUTTON_X1, SDL_BUTTON_X2};
  Vec2 pointer = pointer_at(window, click->x, click->y);
  for (int i = 0; i < INPUT_MOUSE_COUNT; i++) {
    WindowEvent event = {EVENT_CLICK, INPUT_MOUSE1 + i, click->state == SDL_PRESSED, .pointer = pointer};
    if (click->button == in_our_order[i]) add_event(events, event, window->devices.modifiers);
  }
}

static void add_text(WindowEvents *events, const SDL_TextInputEvent *typed) {
  WindowEvent event = {.kind = EVENT_TEXT};
  SDL_utf8strlcpy(event.text, typed->text, sizeof event.text);
  add_event(events, event, KMOD_NONE);
}

// The mouse and the window's size are both in points, whatever the display's density.
static WindowState measure(const Window *window) {
  int x, y;
  SDL_GetMouseState(&x, &y);
  SDL_DisplayMode mode = {0};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
  return (WindowState){
      .pointer = pointer_at(window, x, y),
      .ui_width = ui_width(window),
      .frame_ms = 1000.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE),
      .pads = gamepads_states(&window->devices.gamepads),
      .visible = !(SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)),
  };
}

// On losing the focus SDL releases every key itself.
WindowState window_poll(Window *window, WindowEvents *events) {
  bool damaged = false, close_requested = false;
  Vec2 motion = {0, 0};
  for (SDL_Event event; SDL_PollEvent(&event);) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      window->devices.modifiers = event.key.keysym.mod;
      add_key(events, &event.key);
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: add_click(window, events, &event.button); break;
    case SDL_TEXTINPUT: add_text(events, &event.text); break;
    case SDL_MOUSEWHEEL:
      add_event(events, (WindowEvent){EVENT_WHEEL, .wheel = event.wheel.y}, window->devices.modifiers);
      break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
      fingers_take_event(&window->devices.fingers, &event.tfinger, (Vec2){ui_width(window), SCREEN_HEIGHT}, events);
      break;
    case SDL_MOUSEMOTION:
      motion = vec2_add(motion, (Vec2){event.motion.xrel, event.motion.yrel});
      damaged = true;
      break;
    case SDL_WINDOWEVENT: damaged = true; break;
    case SDL_QUIT: close_requested = true; break;
    default: gamepads_take_event(&window->devices.gamepads, &event, events);
    }
  }
  WindowState state = measure(window);
  state.motion = vec2_scale(motion, ui_units_per_point(window));
  state.damaged = damaged;
  state.close_requested = close_requested;
  return state;
}

void window_rumble(Window *window, Rumble rumble) { gamepads_rumble(&window->devices.gamepads, rumble); }

void window_accept_text(bool accept) {
  if (accept && !SDL_IsTextInputActive()) SDL_StartTextInput();
  if (!accept && SDL_IsTextInputActive()) SDL_StopTextInput();
}

void window_copy(const char *text) { SDL_SetClipboardText(text); }

char *window_paste(void) {
  char *text = SDL_GetClipboardText(), *copy = heap_format("%s", text ? text : "");
  SDL_free(text);
  return copy;
}
