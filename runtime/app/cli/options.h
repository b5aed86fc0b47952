// The command line, parsed and checked. Its strings are argv's.
#pragma once

#include <stdio.h>

#include "array.h"
#include "game.h"
#include "pack/packer.h"

typedef enum Command {
  COMMAND_RUN,
  COMMAND_REPLAY,
  COMMAND_TEST,
  COMMAND_CHECK,
  COMMAND_NEW,
  COMMAND_DEFINITIONS,
  COMMAND_PACK,
  COMMAND_DEBUG
} Command;

#define NO_TICK_LIMIT INT64_MAX

typedef struct Options {
  Command command;
  bool help, version, licenses;
  ARRAY(const char *) paths;
  ARRAY(const char *) params;
  ARRAY(const char *) traced;
  GameOptions game; // all but the project
  bool edit;        // `perigee edit`, which is `run` with the editor open
  bool headless, watch, hash, starter_3d;
  bool stdio;                // `perigee debug --stdio`, which is never taken for a game's folder
  struct Debugger *debugger; // that has launched the game, or NULL
  int64_t ticks;
  size_t history_bytes;                                  // in a window
  const char *stats_path, *screenshot_path, *trace_path; // or NULL
  const char *record_path, *with_path;                   // or NULL
  PackOptions pack;
} Options;

// Reports the first mistake and returns false. Free the options either way.
bool options_parse(Options *options, int argc, char **argv);
// The same for a packed game, which takes no command and no path, and only the options that are not for developing.
bool options_parse_packed(Options *options, int argc, char **argv);
void options_free(Options *options);
void options_print_usage(FILE *stream);
void options_print_packed_usage(const char *program);
