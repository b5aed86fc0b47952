#include "interrupt.h"
#include "options.h"
#include "pack/pack.h"
#include "pack/packer.h"
#include "project.h"
#include "report.h"
#include "run.h"
#include "starter.h"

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

static int carry_out(const Options *options, const char *program) {
  if (options->help && pack_is_present())
    options_print_packed_usage(program);
  else if (options->help)
    options_print_usage(stdout);
  else if (options->version)
    puts("perigee " PERIGEE_VERSION);
  else if (options->licenses)
    fputs((const char *)license_notices, stdout);
  else if (pack_is_present())
    return run_packed(options);
  else if (options->command == COMMAND_PACK)
    return pack_command(options);
  else if (options->command == COMMAND_TEST)
    return game_run_tests(&options->game, options->paths.items, options->paths.count);
  else if (options->command == COMMAND_CHECK)
    return check_project(options);
  else if (options->command == COMMAND_NEW)
    return starter_write(options->paths.items[0]);
  else if (options->command == COMMAND_DEFINITIONS)
    return starter_print_definitions();
  else
    return run_command(options);
  return STATUS_OK;
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  interrupt_install();
  Options options;
  bool parsed = (pack_is_present() ? options_parse_packed : options_parse)(&options, argc, argv);
  int status = parsed ? carry_out(&options, argv[0]) : STATUS_BAD_USAGE;
  options_free(&options);
  interrupt_pass_on();
  return status;
}
