#include "cli/debug_command.h"
#include "cli/options.h"
#include "cli/run.h"
#include "cli/starter.h"
#include "interrupt.h"
#include "pack/pack.h"
#include "pack/packer.h"
#include "project.h"
#include "report.h"
#include "standard_streams.h"

extern const unsigned char license_notices[];

static int check_project(const Options *options) {
  Project project;
  if (!project_locate(&project, options->paths.items[0])) return STATUS_BAD_USAGE;
  GameOptions game = options->game;
  game.project = project.folder;
  int status = game_check(&game, project.scene);
  project_free(&project);
  return status;
}

static int dispatch_command(const Options *options, const char *program) {
  if (options->help && pack_is_present())
    options_print_packed_usage(program);
  else if (options->help)
    options_print_usage(stdout);
  else if (options->version)
    standard_output_print("perigee " PERIGEE_VERSION "\n");
  else if (options->licenses)
    standard_output_print("%s", (const char *)license_notices);
  else if (pack_is_present())
    return run_packed(options);
  else if (options->command == COMMAND_PACK)
    return pack_command(options->paths.items[0], options->pack, options->game);
  else if (options->command == COMMAND_DEBUG)
    return debug_command();
  else if (options->command == COMMAND_TEST)
    return game_run_tests(&options->game, options->paths.items, options->paths.count);
  else if (options->command == COMMAND_CHECK)
    return check_project(options);
  else if (options->command == COMMAND_NEW)
    return starter_write(options->paths.items[0], options->starter_3d);
  else if (options->command == COMMAND_DEFINITIONS)
    starter_print_definitions();
  else
    return run_command(options);
  return STATUS_OK;
}

// Returns false if anything that was written to standard output or standard error has been lost.
static bool finish_output(void) {
  OsError error = standard_output_flush();
  if (error) report("cannot write to standard output: %s", os_error_text(error));
  return !error && !ferror(stderr);
}

int main(int argc, char **argv) {
  standard_streams_prepare();
  interrupt_install();
  Options options;
  bool parsed = (pack_is_present() ? options_parse_packed : options_parse)(&options, argc, argv);
  int status = parsed ? dispatch_command(&options, argv[0]) : STATUS_BAD_USAGE;
  if (!finish_output() && status == STATUS_OK) status = STATUS_BAD_USAGE;
  options_free(&options);
  interrupt_pass_on();
  return status;
}
