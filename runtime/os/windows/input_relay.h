// Reading a stream without waiting. Windows cannot do that for every kind, so a thread waits for the stream instead and
// hands its bytes over through a pipe.
#pragma once

#include "system.h"

typedef struct InputRelay {
  HANDLE source, reader, writer;
  HANDLE thread; // it ends when the source does
} InputRelay;

// The relay must stay where it is for as long as the process runs.
bool input_relay_start(InputRelay *relay, HANDLE source);
// Gives what has already arrived.
size_t input_relay_read(InputRelay *relay, char *bytes, size_t capacity, bool *ended);
