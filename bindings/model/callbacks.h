// The methods that the engine calls on scripts.
#pragma once

// Those up to LAST_LISTED_CALLBACK are called on every script in turn, from a dispatch list.
typedef enum Callback {
  CALLBACK_EARLY_UPDATE,
  CALLBACK_FIXED_UPDATE,
  CALLBACK_LATE_UPDATE,
  CALLBACK_DRAW,
  CALLBACK_DRAW_UI,
  CALLBACK_AWAKE,
  CALLBACK_START,
  CALLBACK_ENABLE,
  CALLBACK_DISABLE,
  CALLBACK_DESTROY,
  CALLBACK_RELOAD,
  CALLBACK_JOINT_BREAK,
  CALLBACK_PRE_COLLISION,
  CALLBACK_COLLISION_ENTER, // these three are in the order of TouchPhase
  CALLBACK_COLLISION_STAY,
  CALLBACK_COLLISION_EXIT,
  CALLBACK_TRIGGER_ENTER, // and so are these
  CALLBACK_TRIGGER_STAY,
  CALLBACK_TRIGGER_EXIT,
  CALLBACK_COUNT,
  LAST_LISTED_CALLBACK = CALLBACK_DRAW_UI,
} Callback;

extern const char *const callback_names[CALLBACK_COUNT];

// The first letter may be a capital. Returns CALLBACK_COUNT for any other name.
Callback callback_named(const char *name);
// The callback that a method's name is probably a misspelling of, or NULL. `callbacks` has a bit for each that its
// class defines.
const char *callback_meant_by(const char *name, unsigned callbacks);
