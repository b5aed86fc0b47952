#pragma once

// `perigee debug`. Returns the exit status of the adapter; the game's own goes to the client.
int debug_command(void);
