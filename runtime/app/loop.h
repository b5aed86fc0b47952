// The ways of driving a session. Each returns when it is finished or interrupted.
#pragma once

#include "session.h"
#include "window.h"

// As fast as it can; also returns at the first error.
void loop_flat_out(Session *session);

// In real time, applying saves and waiting for one after an error. With a window, also returns when that is closed.
void loop_real_time(Session *session, Window *window_or_null);
