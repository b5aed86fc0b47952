#include "interrupt.h"
#include "options.h"
#include "pack/pack.h"
#include "pack/packer.h"
#include "report.h"
#include "run.h"

extern const unsigned char license_notices[];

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
