// What the operating system knows and does for us.
#pragma once

#include <stdint.h>

// The cores that this process may run on.
int machine_core_count(void);
uint32_t machine_random_seed(void);
// The processor time that the calling thread has used.
double machine_thread_ms(void);
// A signal may end it early.
void machine_sleep(double milliseconds);
