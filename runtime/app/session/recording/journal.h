// Every input that a game has received, in order. With its GameOptions, that is enough to reproduce the game. Each
// load, tick, reload or edit is one *step*, numbered from 0. *Position* n is the state after n steps.
#pragma once

#include "game_debug.h"
#include "game_edit.h"
#include "session/recording/disk_log.h"

typedef enum StepKind { STEP_LOAD, STEP_TICK, STEP_RELOAD, STEP_EDIT } StepKind;

// What a kind does not use is zero.
typedef struct Step {
  StepKind kind;
  Input input;   // of a tick
  GameEdit edit; // from journal_step, its texts last as long as the journal, even if the step is cut
} Step;

// What the game returned: only the member for the step's kind is set.
typedef struct StepResult {
  GameStatus status; // of a load or a tick
  ReloadResult reload;
  EditResult edit;
  bool timed_out; // a step that timed out cannot be reproduced
} StepResult;

typedef struct StepFlags {
  bool failed;    // a script's error, in a step of any kind; not an edit that was refused
  bool timed_out; // as in StepResult
} StepFlags;

// A run of identical steps, for run-length encoding. Only ticks have runs longer than one.
typedef struct StepRun {
  int first, ticks_before;
  int detail; // an index in `inputs` or `edits`
  uint8_t kind;
  StepFlags flags;
  Vec2 mouse, pointer; // stored apart from the rest of the input, since they change far more often
} StepRun;

// An Input without the mouse, and without the zeros at its end, which are most of it.
typedef struct KeptInput {
  int first, count; // in `input_words`
} KeptInput;

typedef struct Checkpoint {
  int position;
  GameHashes hashes;
} Checkpoint;

typedef struct Journal Journal;

// Either function may be NULL.
typedef struct JournalListener {
  void (*changed)(void *context, const Journal *journal); // after each step that is performed, and each cut
  void (*replayed)(void *context, Game *game, int index, StepResult result);
  void *context;
} JournalListener;

// Where scripts and assets come from, and whether other files are real.
typedef enum JournalFiles {
  FILES_LIVE,    // a new step reads and writes real files
  FILES_SEALED,  // no step touches a real file: a new one finds what the journal last knew
  FILES_CURRENT, // as sealed, but every step, new or replayed, reads the project's real scripts and assets
} JournalFiles;

struct Journal {
  char *scene; // what a load runs
  JournalFiles files;
  bool drops_writes; // a new step's writes succeed without being made
  int length, ticks; // how many steps, and how many of them are ticks
  ARRAY(StepRun) runs;
  ARRAY(KeptInput) inputs;
  ARRAY(uint64_t) input_words;
  ARRAY(GameEdit) edits;            // their texts are blobs
  ARRAY(DebugStatement) statements; // in order; their texts are blobs
  ARRAY(Checkpoint) checkpoints;
  DiskLog disk_log;
  int checkpoints_to_skip;
  bool omits_checkpoints;
  bool is_replaying; // the step that is running is an old one
  JournalListener listener;
};

Journal *journal_create(const char *scene);
void journal_destroy(Journal *journal);
void journal_set_scene(Journal *journal, const char *scene);

// Runs a step with whatever Disk the game has, and keeps nothing.
StepResult step_run(const Step *step, Game *game, const char *scene);
StepFlags step_flags(StepResult result);

// Runs a new step on a game that is at the journal's end, and appends it with the disk's responses.
StepResult journal_perform(Journal *journal, Game *game, const Step *step);
// Runs step `index` again on a game that is at that position. Reads and writes get their logged responses, and no file
// is written. The caller mutes printing and sound if it needs to.
StepResult journal_replay(Journal *journal, Game *game, int index);
// Forgets everything after a position.
void journal_cut(Journal *journal, int position);
// Forgets the responses and statements of any step after the journal's last.
void journal_drop_unfinished_step(Journal *journal);

// Call it while step `index` is being replayed, and has reached `reached`. The rest of that step runs as a new one
// does, and the later steps are forgotten.
void journal_branch(Journal *journal, int index, ScriptPosition reached);
// Adds a statement to the step that comes after the journal's last, which may be running now.
void journal_add_statement(Journal *journal, DebugStatement statement);

// Appends `count` steps without running them. Only ticks may be more than one.
void journal_append(Journal *journal, const Step *step, StepFlags flags, int count);
// Notes the hashes of a game that is at the journal's end. journal_perform does so about every 60 ticks.
void journal_add_checkpoint(Journal *journal, Game *game);
void journal_tell_listener(const Journal *journal);

Step journal_step(const Journal *journal, int index);
StepFlags journal_flags(const Journal *journal, int index);
// The index in `runs` of the one that holds a step, and the position at which a run ends.
int journal_run_of(const Journal *journal, int index);
int journal_run_end(const Journal *journal, int run);

// How many ticks lie before a position.
int journal_ticks_before(const Journal *journal, int position);
// The last position with at most so many ticks before it: just before the next tick, or the journal's end.
int journal_position_of_tick(const Journal *journal, int ticks);
