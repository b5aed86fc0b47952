// One game being played: its input, whether an error has paused it, and the saves that change it. It knows nothing of
// real time or of windows.
#pragma once

#include "button_queue.h"
#include "file_watcher.h"
#include "project.h"
#include "stats.h"

typedef enum SessionState {
  SESSION_RUNNING,
  SESSION_PAUSED,   // by an error in a tick
  SESSION_UNLOADED, // the scene has not yet loaded without an error
} SessionState;

typedef struct Session {
  const Project *project;
  Game *game;
  SessionState state;
  FileWatcher *watcher;
  Input input;
  ButtonQueue buttons; // on their way into `input`
  RunStats stats;
  double simulated_seconds;
  int64_t tick_limit;
  double seconds_limit;
} Session;

// Loads the scene. Returns false if its file is unreadable. Close the session either way.
bool session_open(Session *session, const Project *project, GameOptions options, int64_t tick_limit);
void session_close(Session *session);

// Whether it has reached a limit, or a script has quit.
bool session_finished(const Session *session);
bool session_can_tick(const Session *session);
void session_tick(Session *session);

// Applies what has been saved since the last call; a good save resumes the game. Returns whether there was a save.
bool session_apply_saves(Session *session, double now_ms);

int session_exit_status(const Session *session);
