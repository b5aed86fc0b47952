// Turns the client's launch request into the command line of `run` or `replay`.
#include "cli/debug_command.h"

#include "cli/run.h"
#include "debugger/debugger.h"
#include "file.h"
#include "folder.h"
#include "report.h"
#include "session/recording/format.h"
#include "session/recording/replay.h"
#include "standard_streams.h"

typedef ARRAY(const char *) Words;

static bool is_recording(const char *path) {
  char start[RECORDING_MAGIC_SIZE];
  FileStatus status;
  FILE *file = file_status(path, &status) == OS_OK && status.type == FILE_TYPE_PLAIN ? fopen(path, "rb") : NULL;
  bool has_magic =
      file && fread(start, 1, sizeof start, file) == sizeof start && memcmp(start, RECORDING_MAGIC, sizeof start) == 0;
  if (file) fclose(file);
  return has_magic;
}

static void write_command_line(const LaunchRequest *launch, Words *words) {
  array_push(HEAP, *words, "perigee");
  array_push(HEAP, *words, is_recording(launch->program) ? "replay" : "run");
  if (launch->headless) array_push(HEAP, *words, "--headless");
  array_each (argument, launch->args) array_push(HEAP, *words, *argument);
  array_push(HEAP, *words, "--");
  array_push(HEAP, *words, launch->program);
  array_push(HEAP, *words, NULL);
}

// Reading the program now lets the launch request fail, which an editor shows more clearly than an early exit.
static bool can_read_program(const Options *options) {
  if (options->command == COMMAND_RUN) {
    Project project;
    bool exists = project_locate(&project, options->paths.items[0]);
    project_free(&project);
    return exists;
  }
  Recording recording;
  bool is_sound = replay_read_recording(&recording, options->paths.items[0]);
  recording_free(&recording);
  return is_sound;
}

// Reports why, and returns false, if the game cannot be launched. Free the words and the options either way.
static bool prepare(const LaunchRequest *launch, Words *words, Options *options) {
  OsError error = launch->cwd ? folder_enter(launch->cwd) : OS_OK;
  if (error) {
    report("cannot go to the folder %s: %s", launch->cwd, os_error_text(error));
    return false;
  }
  write_command_line(launch, words);
  if (!options_parse(options, words->count - 1, (char **)words->items)) return false;
  if (!options->help && !options->version && !options->licenses) return can_read_program(options);
  report("--help, --version and --licenses do not launch a game");
  return false;
}

// Returns false if the request was refused, so that the client may try another.
static bool launch_and_play(Debugger *debugger, const LaunchRequest *launch) {
  Words words = {0};
  Options options = {0};
  bool accepted = prepare(launch, &words, &options);
  if (!accepted) {
    debugger_refuse_launch(debugger);
  } else if (debugger_accept_launch(debugger)) {
    options.debugger = debugger;
    debugger_report_exit(debugger, run_command(&options));
  }
  options_free(&options);
  array_free(HEAP, words);
  return accepted;
}

int debug_command(void) {
  if (standard_input_is_terminal())
    report("waiting for an editor to speak the Debug Adapter Protocol; see docs/debugging.md, or press Ctrl-C");
  Debugger *debugger = debugger_create();
  if (!debugger) return STATUS_BAD_USAGE;
  for (const LaunchRequest *launch; (launch = debugger_wait_for_launch(debugger));)
    if (launch_and_play(debugger, launch)) break;
  return debugger_finish(debugger) ? STATUS_OK : STATUS_BAD_USAGE;
}
