// The debug adapter: serves one client on standard input and output, and controls one run of a game for it.
//
// The game runs on the caller's thread. A stop in a script waits inside Lua's hook, in the middle of a step, and
// answers the client from there. Going back finishes that step unheard, and then simulates the past again from a
// keyframe.
#pragma once

#include "session/session.h"

typedef struct Debugger Debugger;

// Reports why and returns NULL if standard input and output cannot be taken over.
Debugger *debugger_create(void);
// Answers the client until it leaves, and frees the debugger. Returns false if the client broke the protocol.
bool debugger_finish(Debugger *debugger);

typedef struct LaunchRequest {
  const char *program;
  const char *cwd; // or NULL
  ARRAY(const char *) args;
  bool headless, stop_on_entry, no_debug;
} LaunchRequest;

// Returns NULL if the client leaves first. Answer the request with one of the next two.
const LaunchRequest *debugger_wait_for_launch(Debugger *debugger);
// The client is given the last line of standard error as the reason.
void debugger_refuse_launch(Debugger *debugger);
// Waits until the client has set its breakpoints. Returns false if it leaves first.
bool debugger_accept_launch(Debugger *debugger);
void debugger_report_exit(Debugger *debugger, int status);

// For the session's options. It is zeroed if the client asked for no debugging.
StepObserver debugger_observer(Debugger *debugger);
// Call it once the session is open, and with NULL before it is closed.
void debugger_set_session(Debugger *debugger, Session *session);

// What the debugger needs of the main loop. It is zeroed while there is none.
typedef struct DebugHost {
  bool (*hold)(void *context, const char *title); // keeps any window alive; returns false once that has been closed
  void (*show)(void *context);                    // paints the game, between two steps
  bool (*is_running)(void *context);
  void *context;
} DebugHost;

void debugger_set_host(Debugger *debugger, DebugHost host);
// Answers the client, and carries out any stop or journey into the past that is due. Returns false to end the game.
bool debugger_between_frames(Debugger *debugger);
