// A scene of tests/determinism, as something to rewind, save changes to and inspect.
#pragma once

#include "sandbox.h"

// The text lasts until the next call.
const char *sample_text(const char *name);
// Saves the scene with the first `old` replaced.
void sample_save_with(Sandbox *box, const char *name, const char *old, const char *new);
void sample_assert_same_from_any_snapshot_and_on_two_threads(Sandbox *box, const char *name, int ticks);
// The list ends with NULL.
void assert_inspector_lists(Sandbox *box, const char *const *labels);
