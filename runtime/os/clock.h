// Clocks, for pacing and statistics only: the simulation never depends on them.
#pragma once

#include <stdint.h>

// Milliseconds on a monotonic clock.
double clock_ms(void);
// The processor time that the calling thread has used, or where the system counts that too coarsely, the same as
// clock_ms.
double clock_thread_ms(void);

// Seconds since 1970 began, in UTC.
int64_t clock_unix_seconds(void);

// Nanoseconds on the clock of FileStatus.changed_ns. A file that changes after this call gets no earlier a time.
int64_t clock_file_ns(void);
