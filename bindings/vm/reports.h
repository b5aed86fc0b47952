// The record of errors and warnings. It is outside the arenas, so it survives the undoing of a failed reload.
#pragma once

#include "array.h"
#include "errors.h"
#include "game.h"
#include "notice.h"

enum { MESSAGE_MAX = 4096, TRACEBACK_MAX = 8192 };

// The limits for which Lua's own message needs an explanation.
typedef enum FailureCause { CAUSE_OTHER, CAUSE_MEMORY, CAUSE_NESTING } FailureCause;

typedef struct Failure {
  ScriptPlace place;
  FailureCause cause;
  char message[MESSAGE_MAX], object[256], traceback[TRACEBACK_MAX];
} Failure;

typedef ARRAY(uint64_t) SeenTexts;

// A callback for every error and warning.
typedef struct MistakeListener {
  void (*hear)(void *context, const ScriptPlace *place, const char *message, bool is_advice);
  void *context;
} MistakeListener;

typedef struct Reports {
  Failure caught; // the stack of the error that is now unwinding
  bool rethrown;  // the error was rethrown, so `caught` already holds its original stack
  Failure first;
  GameError error; // points into `first`; its message is NULL while there is none
  bool failed;     // in the current call
  bool quiet;      // errors are kept but not printed
  SeenTexts errors_printed, warnings_given;
  Notice notice;            // of the latest reload
  MistakeListener listener; // set only by `perigee check`
  bool is_advice_muted;
} Reports;

void reports_free(Reports *reports);

// Starts a load, tick or reload.
void reports_begin(Reports *reports);
// Makes it the error that is shown.
void reports_keep(Reports *reports, const Failure *failure);
void reports_forget(Reports *reports);

// Pops an error and fails the current call, like vm_report_error but with the stack already in `caught`.
void reports_add(lua_State *L, const char *object);

// Fills in the place and the traceback. It does not allocate.
void failure_take_stack(Failure *failure, lua_State *L);
void failure_print(const GameError *error);
