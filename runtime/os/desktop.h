// The user's graphical session.
#pragma once

#include <stdbool.h>

// False if the process is certainly outside any session, as in a container. True does not promise a display.
bool desktop_may_exist(void);
// Shows the message in a box, if the program was started in a way that leaves nobody to read standard error.
void desktop_show_failure(const char *message);
