// One game being played: its input, whether an error has paused it, and the saves that change it. It knows nothing of
// real time or of windows.
#pragma once

#include "button_queue.h"
#include "file_watcher.h"
#include "game_edit.h"
#include "project.h"
#include "stats.h"
#include "timeline/timeline.h"
#include "trace.h"

typedef enum SessionState {
  SESSION_RUNNING,
  SESSION_PAUSED,   // by an error in a tick
  SESSION_UNLOADED, // the scene has not yet loaded without an error
} SessionState;

// Who is told how an edit went. Zero for nobody.
typedef struct EditReply {
  void (*receive)(void *context, EditResult result);
  void *context;
} EditReply;

typedef struct QueuedEdit {
  GameEdit edit; // owns its texts
  EditReply reply;
} QueuedEdit;

typedef struct Session {
  const Project *project;
  Game *game;
  SessionState state;
  Timeline *timeline; // NULL if no history is kept
  Trace *trace;       // borrowed, or NULL
  FileWatcher *watcher;
  int sources_watched, assets_watched;
  Input input;
  ButtonQueue buttons; // on their way into `input`
  ARRAY(QueuedEdit) edits;
  RunStats stats;
  int reloads; // that were applied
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

// Keeps a copy of the edit for session_apply_edits.
void session_queue_edit(Session *session, const GameEdit *edit, EditReply reply);
// Call it between ticks, whether or not the game is paused. A restart ends an error's pause. Returns whether there
// was an edit.
bool session_apply_edits(Session *session);

int session_exit_status(const Session *session);
