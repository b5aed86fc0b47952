#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "decoders.h"
#include "entropy.h"
#include "file.h"
#include "file_path.h"
#include "heap.h"
#include "report.h"
#include "thread.h"

static const char *const command_names[] = {
    [COMMAND_RUN] = "run", [COMMAND_REPLAY] = "replay",           [COMMAND_TEST] = "test", [COMMAND_CHECK] = "check",
    [COMMAND_NEW] = "new", [COMMAND_DEFINITIONS] = "definitions", [COMMAND_PACK] = "pack", [COMMAND_DEBUG] = "debug"};

enum { DEFAULT_TIMEOUT_SECONDS = 2, PACKED_TIMEOUT_SECONDS = 10, DEFAULT_HISTORY_MB = 256, MAX_HISTORY_MB = 1 << 20 };
enum { FOR_RUN = 1 << COMMAND_RUN, FOR_REPLAY = 1 << COMMAND_REPLAY, FOR_TEST = 1 << COMMAND_TEST };
enum { FOR_CHECK = 1 << COMMAND_CHECK, FOR_NEW = 1 << COMMAND_NEW, FOR_PACK = 1 << COMMAND_PACK };
enum { FOR_DEBUG = 1 << COMMAND_DEBUG };
enum { FOR_PLAY = FOR_RUN | FOR_REPLAY, FOR_ALL = FOR_PLAY | FOR_TEST | FOR_CHECK };

typedef struct Flag {
  const char *name;
  const char *value; // what it takes, as the help shows it; NULL for a switch
  const char *help;
  int commands;
  // Reports a bad value and returns false. With none, the flag sets the bool or string at `field` in Options.
  bool (*parse)(Options *options, const char *value);
  size_t field;
} Flag;

static bool parse_whole_number(const char *text, int64_t low, int64_t high, int64_t *number) {
  char *end;
  errno = 0;
  *number = strtoimax(text, &end, 10);
  return isdigit((unsigned char)text[text[0] == '-']) && *end == '\0' && errno == 0 && *number >= low &&
         *number <= high;
}

static bool parse_ticks(Options *options, const char *value) {
  if (parse_whole_number(value, 0, NO_TICK_LIMIT, &options->ticks)) return true;
  report("--ticks takes a whole number, 0 or more, not '%s'", value);
  return false;
}

static bool parse_seed(Options *options, const char *value) {
  int64_t seed;
  if (strcmp(value, "random") == 0) {
    uint32_t random_seed;
    if (entropy_read(&random_seed, sizeof random_seed) != OS_OK) fatal("the system gave no random seed");
    seed = random_seed;
    report("--seed %" PRId64 " repeats this run", seed);
  } else if (!parse_whole_number(value, INT64_MIN, INT64_MAX, &seed)) {
    report("--seed takes 'random' or a whole number that fits in 64 bits, not '%s'", value);
    return false;
  }
  options->game.seed = (uint64_t)seed;
  return true;
}

static bool parse_param(Options *options, const char *value) {
  if (value[0] == '=' || !strchr(value, '=')) {
    report("--set takes key=value, not '%s'", value);
    return false;
  }
  array_push(HEAP, options->params, value);
  options->game.params = options->params.items;
  options->game.param_count = options->params.count;
  return true;
}

static bool parse_traced(Options *options, const char *value) {
  array_push(HEAP, options->traced, value);
  return true;
}

static bool parse_threads(Options *options, const char *value) {
  int64_t threads;
  if (!parse_whole_number(value, 1, PHYSICS_MAX_THREADS, &threads)) {
    report("--threads takes a whole number from 1 to %d, not '%s'", PHYSICS_MAX_THREADS, value);
    return false;
  }
  options->game.threads = (int)threads;
  return true;
}

static bool parse_timeout(Options *options, const char *value) {
  char *end;
  options->game.timeout = strtod(value, &end);
  if (*end == '\0' && isfinite(options->game.timeout) && options->game.timeout >= 0) return true;
  report("--timeout takes a number of seconds, or 0 for no limit, not '%s'", value);
  return false;
}

static bool parse_megabytes(const char *flag, const char *value, int low, int high, size_t *bytes) {
  int64_t megabytes;
  if (!parse_whole_number(value, low, high, &megabytes)) {
    report("%s takes a whole number of megabytes from %d to %d, not '%s'", flag, low, high, value);
    return false;
  }
  *bytes = (size_t)megabytes << 20;
  return true;
}

static bool parse_history(Options *options, const char *value) {
  return parse_megabytes("--history", value, 0, MAX_HISTORY_MB, &options->history_bytes);
}

static bool parse_memory(Options *options, const char *value) {
  enum { MIN_MB = GAME_MIN_SCRIPT_MEMORY >> 20, MAX_MB = 1 << 16 };
  return parse_megabytes("--memory", value, MIN_MB, MAX_MB, &options->game.script_memory);
}

#define SIMD_NAMES "scalar, sse2, avx2, avx512, neon or wasm"

static bool parse_simd(Options *options, const char *value) {
  for (SimdLevel level = 0; level < SIMD_LEVEL_COUNT; level++) {
    if (strcmp(value, physics_simd_name(level)) != 0) continue;
    options->game.simd = level;
    if (physics_simd_supported(level)) return true;
    report("--simd: this processor does not have %s; its best is %s", value, physics_simd_name(physics_simd_best()));
    return false;
  }
  report("--simd takes " SIMD_NAMES ", not '%s'", value);
  return false;
}

static bool parse_target(Options *options, const char *value) {
  options->pack.target = pack_target_named(value);
  if (!options->pack.target) report("--target takes linux, windows or web, not '%s'", value);
  return options->pack.target != NULL;
}

#define SETS(member) .field = offsetof(Options, member)

static const Flag flags[] = {
    {"--headless", NULL, "no window; runs as fast as it can, and the first error ends it", FOR_PLAY, SETS(headless)},
    {"--watch", NULL, "with --headless: real time, with hot reload, pause on error and a console", FOR_RUN,
     SETS(watch)},
    {"--ticks", "N", "stop after N ticks", FOR_PLAY, .parse = parse_ticks},
    {"--hash", NULL, "print a hash of the final state as the last line", FOR_PLAY, SETS(hash)},
    {"--stats", "FILE", "write timings and memory use as JSON", FOR_PLAY, SETS(stats_path)},
    {"--screenshot", "FILE", "write a PNG of the last tick; works with --headless", FOR_PLAY, SETS(screenshot_path)},
    {"--trace", "FILE", "write a CSV row for each tick; by default the poses of named objects", FOR_PLAY,
     SETS(trace_path)},
    {"--trace-property", "NAME", "trace this instead, as in player/Rigidbody2D.velocity; may be repeated", FOR_PLAY,
     .parse = parse_traced},
    {"--history", "MB", "memory for rewinding in a window; default 256, and 0 for none", FOR_PLAY,
     .parse = parse_history},
    {"--record", "FILE", "write the run, with its scripts, seed and input, for perigee replay", FOR_RUN,
     SETS(record_path)},
    {"--with", "PATH", "run the recorded input against this project's scripts and assets", FOR_REPLAY, SETS(with_path)},
    {"--write-files", NULL, "let tests change the project's files; by default their writes are thrown away", FOR_TEST,
     SETS(game.tests_write_files)},
    {"--seed", "N|random", "for math.random and Noise; 0 if left out", FOR_RUN | FOR_TEST | FOR_CHECK,
     .parse = parse_seed},
    {"--set", "key=value", "put a value into Scene.params; may be repeated", FOR_RUN | FOR_TEST | FOR_CHECK,
     .parse = parse_param},
    {"--threads", "N", "for physics; default: the machine's cores", FOR_ALL, .parse = parse_threads},
    {"--simd", "NAME", SIMD_NAMES "; default: the best available", FOR_ALL, .parse = parse_simd},
    {"--timeout", "SECONDS", "stop a script that runs this long; default 2, and 0 for never", FOR_ALL,
     .parse = parse_timeout},
    {"--memory", "MB", "the most that scripts may hold; default 2048", FOR_ALL, .parse = parse_memory},
    {"--3d", NULL, "start a 3D game", FOR_NEW, SETS(starter_3d)},
    {"--target", "SYSTEM", "linux, windows or web; default: this one", FOR_PACK, .parse = parse_target},
    {"--output", "FILE", "default: NAME.run, NAME.exe or the folder NAME-web; for web, also a .zip", FOR_PACK,
     SETS(pack.output)},
    {"--name", "NAME", "of its window and its folder of saves; default: the project folder's", FOR_PACK,
     SETS(pack.name)},
    {"--stdio", NULL, "be the debug adapter, even beside a game in a folder named debug", FOR_DEBUG, SETS(stdio)},
    {"--licenses", NULL, "show the notices of what is compiled in", FOR_ALL, SETS(licenses)},
    {"--help", NULL, "show this", FOR_ALL, SETS(help)},
    {"--version", NULL, "show the version", FOR_ALL, SETS(version)},
};

static const char *const packed_flags[] = {"--headless", "--ticks", "--hash",     "--screenshot", "--seed",   "--set",
                                           "--threads",  "--simd",  "--licenses", "--help",       "--version"};

static void print_flag(FILE *stream, const Flag *flag) {
  enum { NAME_AND_VALUE_WIDTH = 22 };
  fprintf(stream, "  %s %-*s%s\n", flag->name, NAME_AND_VALUE_WIDTH - (int)strlen(flag->name),
          flag->value ? flag->value : "", flag->help);
}

static void print_flags(FILE *stream, const char *heading, int commands) {
  fprintf(stream, "\n%s:\n", heading);
  for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
    if (flag->commands == commands) print_flag(stream, flag);
}

void options_print_usage(FILE *stream) {
  fputs("usage: perigee [run] PATH [OPTION...]      play a scene file, or a folder with main.lua\n"
        "       perigee edit PATH [OPTION...]       lay out its scene with the mouse; takes the options of run\n"
        "       perigee replay FILE [OPTION...]     play a recording, and check it against its hashes\n"
        "       perigee debug [--stdio]             serve an editor's debugger on standard input and output\n"
        "       perigee test [PATH...] [OPTION...]  run *_test.lua files headless\n"
        "       perigee check PATH [OPTION...]      list a game's mistakes without playing it\n"
        "       perigee new [--3d] DIR              start a game, with a test and completion for editors\n"
        "       perigee pack PATH [OPTION...]       make one runnable file of the runtime and a game\n"
        "       perigee definitions                 print the API's definitions for editors\n",
        stream);
  print_flags(stream, "options for run", FOR_RUN);
  print_flags(stream, "options for replay", FOR_REPLAY);
  print_flags(stream, "options for run and replay", FOR_PLAY);
  print_flags(stream, "options for debug", FOR_DEBUG);
  print_flags(stream, "options for test", FOR_TEST);
  print_flags(stream, "options for run, test and check", FOR_RUN | FOR_TEST | FOR_CHECK);
  print_flags(stream, "options for new", FOR_NEW);
  print_flags(stream, "options for pack", FOR_PACK);
  print_flags(stream, "options for run, replay, test and check", FOR_ALL);
  fputs(
      "\nexit status: 0; 1 for a script error, failed test or diverged replay; 2 for bad usage or an unreadable file\n",
      stream);
}

static const Flag *find_flag(const char *argument) {
  if (strcmp(argument, "-h") == 0) argument = "--help";
  size_t length = strcspn(argument, "=");
  for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
    if (strlen(flag->name) == length && strncmp(argument, flag->name, length) == 0) return flag;
  return NULL;
}

// A value follows an equals sign or is the next argument, unless that is another flag. Returns "" if there is none.
static char *take_value(char ***cursor) {
  char *equals = strchr(**cursor, '='), *next = (*cursor)[1];
  if (equals) return equals + 1;
  return next && strncmp(next, "--", 2) != 0 ? *++*cursor : "";
}

// Leaves the cursor on the last argument that it used.
static bool parse_flag(Options *options, const Flag *flag, char ***cursor) {
  void *field = (char *)options + flag->field;
  if (!flag->value) {
    *(bool *)field = true;
    if (!strchr(**cursor, '=')) return true;
    report("%s takes no value", flag->name);
    return false;
  }
  char *value = take_value(cursor);
  if (!*value) {
    report("%s needs a value: %s %s", flag->name, flag->name, flag->value);
    return false;
  }
  if (flag->parse) return flag->parse(options, value);
  if (strcmp(flag->value, "FILE") == 0 || strcmp(flag->value, "PATH") == 0) path_use_slashes(value);
  *(const char **)field = value;
  return true;
}

static bool parse_command(Options *options, const char *word) {
  options->edit = strcmp(word, "edit") == 0;
  if (options->edit) return true;
  for (size_t command = 0; command < COUNT_OF(command_names); command++) {
    if (strcmp(word, command_names[command]) != 0) continue;
    options->command = (Command)command;
    return true;
  }
  return false;
}

static const char *expected_path(Command command) {
  if (command == COMMAND_NEW) return "a folder for the new game";
  return command == COMMAND_REPLAY ? "a recording" : "a scene file, or a folder with main.lua";
}

static bool check_command(const Options *options, const bool given[COUNT_OF(flags)]) {
  for (size_t i = 0; i < COUNT_OF(flags); i++) {
    if (!given[i] || flags[i].commands & 1 << options->command) continue;
    report("%s is not an option of 'perigee %s'", flags[i].name, command_names[options->command]);
    return false;
  }
  if (options->traced.count > 0 && !options->trace_path) {
    report("--trace-property needs --trace FILE");
    return false;
  }
  if (options->edit && options->headless) {
    report("'perigee edit' needs a window, so it cannot be --headless");
    return false;
  }
  if (options->command == COMMAND_DEFINITIONS) {
    if (options->paths.count > 0) report("'perigee definitions' takes no path; it prints them on standard output");
    return options->paths.count == 0;
  }
  if (options->command == COMMAND_DEBUG) {
    if (options->paths.count > 0) report("'perigee debug' takes no path; the editor's launch request names the game");
    return options->paths.count == 0;
  }
  if (options->command == COMMAND_TEST || options->paths.count == 1) return true;
  if (options->paths.count == 0) {
    report("name %s\n", expected_path(options->command));
    options_print_usage(stderr);
  } else {
    report("one game at a time, but got '%s' and '%s'; see --help", options->paths.items[0], options->paths.items[1]);
  }
  return false;
}

static void set_defaults(Options *options) {
  *options = (Options){.command = COMMAND_RUN, .game = game_defaults(), .ticks = NO_TICK_LIMIT};
  options->pack.target = pack_target_of_this_system();
  options->game.decoders = platform_decoders();
  options->game.timeout = DEFAULT_TIMEOUT_SECONDS;
  options->history_bytes = (size_t)DEFAULT_HISTORY_MB << 20;
  int cores = thread_core_count();
  options->game.threads = MIN(cores, PHYSICS_MAX_THREADS);
}

static bool is_a_game(const char *folder) {
  FileStatus status;
  if (file_status(folder, &status) != OS_OK) return false;
  char *scene = heap_format("%s/" DEFAULT_SCENE, folder);
  bool has_scene = status.type != FILE_TYPE_FOLDER || file_exists(scene);
  free(scene);
  return has_scene;
}

bool options_parse(Options *options, int argc, char **argv) {
  set_defaults(options);
  bool given[COUNT_OF(flags)] = {false}, only_paths = false, command_allowed = true;
  for (char **cursor = argv + 1; cursor < argv + argc; cursor++) {
    const char *argument = *cursor;
    if (only_paths || argument[0] != '-') {
      path_use_slashes(*cursor);
      if (only_paths || !command_allowed || !parse_command(options, argument))
        array_push(HEAP, options->paths, argument);
      command_allowed = false;
    } else if (strcmp(argument, "--") == 0) {
      only_paths = true;
    } else {
      const Flag *flag = find_flag(argument);
      if (!flag) report("unknown option '%s'; see --help", argument);
      if (!flag || !parse_flag(options, flag, &cursor)) return false;
      given[flag - flags] = true;
    }
  }
  // With no path after it, the word names a game's folder, as it did in release 0.1.0.
  if (options->edit && options->paths.count == 0 && file_exists("edit")) {
    options->edit = false;
    array_push(HEAP, options->paths, "edit");
  }
  if (options->command == COMMAND_DEBUG && !options->stdio && options->paths.count == 0 && is_a_game("debug")) {
    options->command = COMMAND_RUN;
    array_push(HEAP, options->paths, "debug");
  }
  if (options->command == COMMAND_RUN && (!options->headless || options->watch))
    options->game.start_time = clock_unix_seconds();
  return options->help || options->version || options->licenses || check_command(options, given);
}

static bool is_for_packed(const Flag *flag) {
  for (size_t i = 0; flag && i < COUNT_OF(packed_flags); i++)
    if (strcmp(flag->name, packed_flags[i]) == 0) return true;
  return false;
}

void options_print_packed_usage(const char *program) {
  printf("usage: %s [OPTION...]    play this game, which was made with Perigee\n\n", program);
  for (size_t i = 0; i < COUNT_OF(packed_flags); i++) print_flag(stdout, find_flag(packed_flags[i]));
}

bool options_parse_packed(Options *options, int argc, char **argv) {
  set_defaults(options);
  options->game.timeout = PACKED_TIMEOUT_SECONDS; // A player's machine may be far slower than the author's.
  options->history_bytes = 0;
  for (char **cursor = argv + 1; cursor < argv + argc; cursor++) {
    const Flag *flag = find_flag(*cursor);
    if (!is_for_packed(flag)) report("a packed game does not take '%s'; see --help", *cursor);
    if (!is_for_packed(flag) || !parse_flag(options, flag, &cursor)) return false;
  }
  if (!options->headless) options->game.start_time = clock_unix_seconds();
  return true;
}

void options_free(Options *options) {
  array_free(HEAP, options->paths);
  array_free(HEAP, options->params);
  array_free(HEAP, options->traced);
}
