#include "callbacks.h"

#include <ctype.h>

#include "vm/suggest.h"

const char *const callback_names[CALLBACK_COUNT] = {
    "earlyUpdate",     "fixedUpdate",
    "lateUpdate",      "draw",
    "drawUI",          "awake",
    "start",           "onEnable",
    "onDisable",       "onDestroy",
    "onReload",        "onJointBreak",
    "onPreCollision",  "onCollisionEnter",
    "onCollisionStay", "onCollisionExit",
    "onTriggerEnter",  "onTriggerStay",
    "onTriggerExit",
};

Callback callback_named(const char *name) {
  Callback callback = 0;
  while (callback < CALLBACK_COUNT && (tolower((unsigned char)name[0]) != callback_names[callback][0] ||
                                       strcmp(name + 1, callback_names[callback] + 1) != 0))
    callback++;
  return callback;
}

enum { LONG_NAME = 11 };

// A quick filter before the edit distance, which is slow and would run for every method of every class. An abbreviation
// counts as two typing errors, so only a long name may be much shorter than the callback's.
static bool is_near_in_length(const char *name, const char *callback) {
  size_t length = strlen(name), other = strlen(callback);
  return length <= other + 2 && (other <= length + 2 || length >= LONG_NAME);
}

// Short names are allowed fewer typing errors, or `reload` and `stars` would be taken for mistakes.
const char *callback_meant_by(const char *name, unsigned callbacks) {
  const unsigned updates = 1U << CALLBACK_EARLY_UPDATE | 1U << CALLBACK_FIXED_UPDATE | 1U << CALLBACK_LATE_UPDATE;
  if (strcmp(name, "update") == 0 || strcmp(name, "Update") == 0) return callbacks & updates ? NULL : "fixedUpdate";
  Suggestion suggestion = suggestion_for(name);
  for (Callback callback = 0; callback < CALLBACK_COUNT; callback++)
    if (is_near_in_length(name, callback_names[callback])) suggestion_offer(&suggestion, callback_names[callback]);
  if (!suggestion.nearest) return NULL;
  size_t length = MIN(strlen(name), strlen(suggestion.nearest));
  return suggestion.distance <= (length >= LONG_NAME ? 2 : length >= 7 ? 1 : 0) ? suggestion.nearest : NULL;
}
