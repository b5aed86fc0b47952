// Turning a copy of perigee.exe into the start of a game's own executable.
#pragma once

#include "pack/windows_resources.h"

// Gives it a title and an icon, and no console window. Returns false if it is not an executable as Perigee builds them.
bool windows_executable_customize(ByteArray *executable, const char *title, const Image *icon_or_null);
