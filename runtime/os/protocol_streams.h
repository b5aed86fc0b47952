// Gives standard input and output to a protocol, so that nothing else in the process can read or write them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Receives what is written to `stdout` or `stderr`, at the latest in the next flush or read.
typedef void StreamReceiver(void *context, bool is_error, const char *bytes, size_t size);

// From now on, standard input is empty for everything else, and what a library writes straight to standard output goes
// to standard error. A few seconds after the other side has closed the input, the process is interrupted. Returns false
// if the system cannot do this.
bool protocol_streams_open(StreamReceiver *receive, void *context);
// Gives the receiver all that has been written so far.
void protocol_streams_flush(void);
// Stops calling the receiver.
void protocol_streams_close(void);

// Waits up to that long for input, and returns how many bytes it has read. Sets `*ended` at the end.
size_t protocol_streams_read(char *bytes, size_t capacity, double wait_ms, bool *ended);
// Returns false if the other side has gone.
bool protocol_streams_write(const char *bytes, size_t size);
