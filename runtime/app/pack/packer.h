#pragma once

#include "options.h"

// `perigee pack`. Returns the exit status.
int pack_command(const Options *options);
