// Standard input, output and error.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "os_error.h"

// Call it first. Output is then written as it is, with no change to its line endings, and does not lag behind.
void standard_streams_prepare(void);

// Reads what has already arrived, without waiting, and returns how many bytes that is. Sets `*ended` at the end.
size_t standard_input_read(char *bytes, size_t capacity, bool *ended);
bool standard_input_is_terminal(void);

// These write to stdout, and keep the cause of the first failure, which the C library would forget.
void standard_output_write(const char *bytes, size_t size);
__attribute__((format(printf, 1, 2))) void standard_output_print(const char *format, ...);
// Returns the cause of the first failure since the program began.
OsError standard_output_flush(void);

// Calls the function and returns its result. What it writes to standard error, in any library, is discarded.
bool standard_error_silence(bool (*function)(void *context), void *context);
// Whether such a function is running.
bool standard_error_is_silenced(void);
