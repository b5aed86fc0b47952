#include "desktop.h"

bool desktop_may_exist(void) { return true; }

// The page shows the end of standard error when the program fails.
void desktop_show_failure(const char *message) { (void)message; }
