#pragma once

#include "options.h"

// `perigee run`. Returns the exit status.
int run_command(const Options *options);
