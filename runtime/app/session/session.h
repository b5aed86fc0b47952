// One game being played: its input, whether an error has paused it, and the saves that change it. It knows nothing of
// real time or of windows.
#pragma once

#include "button_queue.h"
#include "file_watcher.h"
#include "game_edit.h"
#include "project.h"
#include "session/recording/journal.h"
#include "session/stats.h"
#include "session/timeline.h"
#include "session/trace.h"

typedef enum SessionState {
  SESSION_RUNNING,
  SESSION_PAUSED,   // by an error in a tick
  SESSION_UNLOADED, // the scene has not yet loaded without an error
} SessionState;

// The callback that receives an edit's result. It may be zeroed.
typedef struct EditReply {
  void (*receive)(void *context, EditResult result);
  void *context;
} EditReply;

typedef struct QueuedEdit {
  GameEdit edit; // owns its texts
  EditReply reply;
} QueuedEdit;

typedef struct Session Session;

// Called around each step, new or replayed. It may be zeroed.
typedef struct StepObserver {
  void (*before)(void *context, Session *session, const Step *step);
  void (*after)(void *context, const Step *step, StepResult result);
  void *context;
} StepObserver;

struct Session {
  const Project *project;
  GameOptions options;
  Game *game;
  SessionState state;
  Journal *journal; // NULL if none is kept
  bool owns_journal;
  int position;   // in the journal; while a step runs, that step's index
  bool replaying; // ticks come from the journal, and end with it
  bool retracing; // ticks come from the journal, and are new after its end
  bool held;      // no further step is begun, until the debugger lets go
  bool muted;
  StepObserver observer;
  Timeline *timeline; // NULL if no history is kept
  Trace *trace;       // borrowed, or NULL
  FileWatcher *watcher;
  int sources_watched, assets_watched;
  bool save_waiting;       // a save is held back until play resumes from the past
  bool may_have_old_files; // the steps that a branch has dropped may have included a reload
  Input input;
  Input last_input;    // as the latest tick saw it
  InputDemand demand;  // of that tick
  ButtonQueue buttons; // changes that have not yet been applied to `input`
  ARRAY(QueuedEdit) edits;
  RunStats stats;
  int reloads; // how many have been applied
  double simulated_seconds;
  int64_t tick_limit;
  double seconds_limit;
};

typedef struct SessionOptions {
  GameOptions game; // all but the project
  int64_t tick_limit;
  size_t history_bytes;  // for the timeline's keyframes; with 0 there is no timeline
  Journal *journal;      // or NULL. It stays the caller's. One that has steps is replayed.
  StepObserver observer; // with one, the timeline also reaches back to before the first load
  bool is_editable;      // it notes where each object is described, which the editor needs
} SessionOptions;

// Loads the scene. Returns false if its file is unreadable. Close the session either way.
bool session_open(Session *session, const Project *project, SessionOptions options);
void session_close(Session *session);

// For a session with a timeline but no window. Nobody can scrub it or save its own journal, so it does with fewer
// keyframes and no checkpoints.
void session_economize(Session *session);

// Whether it has reached a limit, or a script has quit.
bool session_finished(const Session *session);
// Whether the journal has steps that are still to come.
bool session_in_past(const Session *session);
// Whether an error has paused the game until a save or an edit. An error at a past tick does not count.
bool session_is_stopped(const Session *session);
bool session_can_tick(const Session *session);
// Whether the coming ticks take their input from the journal, as in a replay or a loop.
bool session_repeats_input(const Session *session);
void session_tick(Session *session);

// Applies what has been saved since the last call; a good save resumes the game. Returns whether there was a save.
bool session_apply_saves(Session *session, double now_ms);

// Makes sure that the next such call applies whatever has been saved by now. It may be called during a step.
void session_notice_saves(Session *session);

// Keeps a copy of the edit for session_apply_edits.
void session_queue_edit(Session *session, const GameEdit *edit, EditReply reply);
// Call it between ticks, whether or not the game is paused. A restart ends an error's pause. Returns whether there
// was an edit.
bool session_apply_edits(Session *session);

// Call these from a DebugListener, whose latest event was at `reached`.

// If the step is an old one, makes the rest of it new, and forgets the steps after it.
void session_branch(Session *session, ScriptPosition reached);
// Branches, runs the statement and records it.
void session_run_statement(Session *session, ScriptPosition reached, int frame, const char *text);

// Adds the game's current hashes to the journal, unless the session is in the past.
void session_add_checkpoint(Session *session);

int session_exit_status(const Session *session);

// For the timeline.

// Runs the step: a new one at the journal's end, or the journal's next.
StepResult session_perform(Session *session, const Step *step);
void session_replay_step(Session *session);
// Loads or reloads the files as they are now.
void session_read_files(Session *session);
// Forgets the steps that are still to come.
void session_cut_journal(Session *session);
void session_set_muted(Session *session, bool muted);

// A copy that owns its texts, until edit_free_texts.
GameEdit edit_copy(const GameEdit *edit);
void edit_free_texts(GameEdit *edit);
