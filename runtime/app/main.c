#include "interrupt.h"
#include "options.h"
#include "report.h"
#include "run.h"

static int carry_out(const Options *options) {
  if (options->help)
    options_print_usage(stdout);
  else if (options->version)
    puts("perigee " PERIGEE_VERSION);
  else if (options->command == COMMAND_TEST)
    return game_run_tests(&options->game, options->paths.items, options->paths.count);
  else
    return run_command(options);
  return STATUS_OK;
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  interrupt_install();
  Options options;
  int status = options_parse(&options, argc, argv) ? carry_out(&options) : STATUS_BAD_USAGE;
  options_free(&options);
  interrupt_pass_on();
  return status;
}
